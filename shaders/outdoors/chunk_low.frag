// The low preset's pixel shader for chunks.
// Takes: a point on a chunk, already mostly lit, from chunk_low.vert.
// Gives: its finished display colour.

#include "lib/daylight.glsl"
#include "lib/noise.glsl"
#include "outdoors/cut_out.glsl"
#include "outdoors/fade.glsl"
#include "outdoors/low_pixel.glsl"

uniform sampler2DArray layer_colours;

in vec2 map_uv;
flat in float layer;

out vec4 display_out;

void main() {
    vec4 colour_texel = texture(layer_colours, vec3(map_uv, layer));
    display_out = vec4(develop(light_pixel(to_linear(colour_texel.rgb)) + veil), 1.0);
    if (is_faded() || is_cut_out(colour_texel.a)) discard;
}
