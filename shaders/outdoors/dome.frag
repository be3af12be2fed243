// Takes: a ray from the eye, in world space, from sky.vert.
// Gives: the light of the sky and its clouds that way; or where no finish pass follows, its display colour.

#include "lib/frame.glsl"
#include "lib/colour.glsl"
#include "lib/air.glsl"
#include "lib/sky.glsl"

in vec3 ray_world;

out vec4 light_out;

const vec3 GALACTIC_POLE_EQUATORIAL = vec3(-0.868, -0.198, 0.456);

// A mottled band round the galaxy's equator.
vec3 milky_way(vec3 ray) {
    vec3 ray_equatorial = ray * mat3(equatorial_to_world);
    float latitude = dot(ray_equatorial, GALACTIC_POLE_EQUATORIAL);
    float mottle = textureLod(cloud_map, ray_equatorial.xz * 0.7 + ray_equatorial.y * 0.4, 0.0).r;
    return vec3(0.03, 0.03, 0.036) * (mottle * mottle * exp(-45.0 * latitude * latitude) * max(ray.y, 0.0));
}

// A cloud is bright where it is thin, or thins toward the light, and has the sky's own colour in its shade.
vec3 cloud_light(vec3 ray, float depth, float moonglow) {
    float toward_light = HIGH_DYNAMIC_RANGE ? cloud_depth(cloud_uv(ray) + to_key_world.xz * 0.012) : depth;
    float shade = max(toward_light * 4.5 - depth * 1.5, 0.0);
    shade /= 0.8 + shade;
    float sunward = max(dot(ray, to_sun_world), 0.0);
    vec3 lit = cloud_colour + glow_colour * (0.6 * sunward * sunward) + 2.0 * moonglow;
    return mix(lit, 0.45 * (fog_colour + ambient_above) + 0.06 * cloud_colour, shade);
}

void main() {
    vec3 ray = normalize(ray_world);
    float moonglow = starriness * key_colour.b * 0.0016 / (1.006 - dot(ray, to_moon_world));
    vec3 light = sky_light(ray) + vec3(0.55, 0.72, 1.0) * moonglow;
    if (HIGH_DYNAMIC_RANGE) light += milky_way(ray) * starriness;

    float depth = cloud_depth(cloud_uv(ray));
    light = mix(light, cloud_light(ray, depth, moonglow), cloud_cover(depth, ray));
    light_out = vec4(HIGH_DYNAMIC_RANGE ? light : develop(light), 1.0);
}
