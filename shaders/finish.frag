// Takes: the scene and its bloom, in linear light, at the render scale.
// Gives: display colour at the window's size.

#include "lib/frame.glsl"
#include "lib/colour.glsl"
#include "lib/noise.glsl"

uniform sampler2D source;
uniform sampler2D bloom;
uniform float bloom_share;

in vec2 screen_uv;

out vec4 display_out;

// Less than one step of 8-bit colour, to break up bands in dark fog.
float dither() {
    return (pixel_noise() - 0.5) / 255.0;
}

void main() {
    vec3 light = mix(texture(source, screen_uv).rgb, texture(bloom, screen_uv).rgb, bloom_share);
    vec2 from_centre = screen_uv * 2.0 - 1.0;
    light *= 1.0 - 0.5 * vignette * dot(from_centre, from_centre);
    display_out = vec4(develop(light) + dither(), 1.0);
}
