// Takes: a point on the sun's or the moon's square, from -1 to 1, from orb.vert.
// Gives: light to add to the sky, which is in front of both.

#include "lib/frame.glsl"
#include "lib/colour.glsl"
#include "lib/air.glsl"
#include "lib/sky.glsl"

in vec2 corner;
in vec3 ray_world;
flat in mat3 orb_to_world;
flat in int is_moon;

out vec4 light_out;

// The moon is a ball lit by the sun, which is all there is to its phases. Its dust throws light back so well that
// the lit side is almost evenly bright.
vec3 moon_light(float off_centre) {
    vec3 normal_world = orb_to_world * vec3(corner, sqrt(max(1.0 - off_centre * off_centre, 0.0)));
    float lit = smoothstep(-0.03, 0.25, dot(normal_world, to_sun_world));
    float seas = smoothstep(0.38, 0.62, textureLod(cloud_map, corner * 0.16 + 0.3, 0.0).r);
    return vec3(0.62, 0.62, 0.58) * mix(0.42, 1.0, seas) * (lit + 0.012 * starriness);
}

void main() {
    float off_centre = length(corner);
    vec3 reddening = exp(-vec3(0.045, 0.11, 0.26) / (max(ray_world.y, 0.0) + 0.045));
    vec3 light = is_moon == 1
        ? moon_light(off_centre) * (1.0 - smoothstep(0.93, 1.0, off_centre))
        : vec3(40.0) * pow(1.0 - smoothstep(0.45, 1.0, off_centre), 3.0);
    float clear = 1.0 - 0.97 * cloud_cover(cloud_depth(cloud_uv(ray_world)), ray_world);
    light *= reddening * (clear * smoothstep(-0.012, 0.004, ray_world.y));
    light_out = vec4(HIGH_DYNAMIC_RANGE ? light : develop(light), 0.0);
}
