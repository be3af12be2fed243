// Takes: a place in a flat picture, from backdrop.vert.
// Gives: the picture's own light, with none of the scene's; or where no finish pass follows, its display colour.

#include "lib/frame.glsl"
#include "lib/colour.glsl"
#include "lib/material.glsl"

uniform vec3 backdrop_light;
uniform float falloff;

in vec2 map_uv;

out vec4 light_out;

void main() {
    vec2 from_middle = 2.0 * map_uv - 1.0;
    vec3 light = backdrop_light * to_linear(texture(colour_map, map_uv).rgb);
    light /= 1.0 + falloff * dot(from_middle, from_middle);
    light_out = vec4(HIGH_DYNAMIC_RANGE ? light : develop(light), 1.0);
}
