// The low preset's pixel shader: one texture, and Phong shading for the first moving light only.
// It has no loop: when a processor stands in for the GPU, even an empty one costs more than all the rest.
// Takes: a point on a surface, in world space, from surface_low.vert.
// Gives: its finished display colour, so that no further pass has to touch the pixel.

#include "lib/lighting.glsl"
#include "lib/material.glsl"
#include "lib/special.glsl"
#include "lib/terms.glsl"

in vec3 position_world;
in vec3 normal_world;
in vec2 map_uv;
in vec3 tint;
in vec3 steady_light;
in vec3 steady_light_behind;
in float fogginess;

out vec4 display_out;

void main() {
    vec4 colour_texel = texture(colour_map, map_uv);
    vec4 special = SPECIAL ? emission_and_opacity(map_uv) : vec4(0.0, 0.0, 0.0, 1.0);
    if (SPECIAL && !is_drawn_now(special.a)) discard;
    bool behind = SPECIAL && !gl_FrontFacing;
    vec3 facing_world = normalize(behind ? -normal_world : normal_world);
    Surface surface = Surface(position_world, facing_world, normalize(eye_world - position_world), material_gloss);

    vec3 steady = behind ? steady_light_behind : steady_light;
    Reflection total = Reflection(steady + material_glow * colour_texel.a, vec3(0.0));
    add_moving_light(total, surface, surface.normal_world, 0);

    vec3 albedo = tint * to_linear(colour_texel.rgb);
    vec3 light = albedo * total.diffuse + total.specular + special.rgb;
    display_out = vec4(develop(mix(light, fog_colour, fogginess)), 1.0) * coverage(special.a);
    if (SHOWN_TERM != 0) display_out = vec4(shown_term(surface, albedo, total), 1.0) * coverage(special.a);
}
