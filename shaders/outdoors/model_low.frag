// The low preset's pixel shader for models under the sky.
// Takes: a point on a model, already mostly lit, from model_low.vert.
// Gives: its finished display colour; and in alpha, how much of what is behind it hides.

#include "lib/daylight.glsl"
#include "outdoors/model_material.glsl"
#include "outdoors/low_pixel.glsl"

in vec2 map_uv;
flat in mat3 dye_shifts;

out vec4 display_out;

void main() {
    vec4 colour_texel = texture(colour_map, map_uv);
    vec3 paint = to_linear(colour_texel.rgb) * dye_term(dye_shifts, map_uv);
    vec4 special = SPECIAL ? emission_and_opacity(map_uv) : vec4(0.0, 0.0, 0.0, 1.0);
    if (SPECIAL && !is_drawn_now(special.a)) discard;

    vec3 light = light_pixel(paint) + paint * material_colour * (material_glow * colour_texel.a) + special.rgb;
    float covered = mix(coverage(special.a), 1.0, 0.15 * glassiness());  // what glass reflects, it does not let through
    display_out = vec4(develop(light + veil / max(covered, 0.01)), 1.0) * covered;
}
