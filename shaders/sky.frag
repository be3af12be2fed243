// Takes: a ray from the eye, in world space, from sky.vert.
// Gives: the light of the sky dome that way; or where no finish pass follows, its display colour.
// The map is stereographic: the zenith is its middle, north its top, and the horizon the circle that touches its edges.

#include "lib/frame.glsl"
#include "lib/colour.glsl"
#include "lib/material.glsl"

in vec3 ray_world;

out vec4 light_out;

void main() {
    vec3 ray = normalize(ray_world);
    vec2 map_uv = 0.5 + 0.5 * vec2(ray.x, -ray.z) / (1.0 + abs(ray.y));
    vec3 sky = material_glow * to_linear(texture(colour_map, map_uv).rgb);
    vec3 light = mix(fog_colour, sky, smoothstep(0.03, 0.16, ray.y));  // far walls vanish into the same fog
    light_out = vec4(HIGH_DYNAMIC_RANGE ? light : develop(light), 1.0);
}
