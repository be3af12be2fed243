// The low preset's pixel shader for scenery with sharp lamps: one texture, and Phong shading for the tile's
// lamps and the first moving light.
// Takes: a point on a surface, in world space, and its tile's lamps, from surface_sharp.vert.
// Gives: its finished display colour.

#include "lib/lighting.glsl"
#include "lib/material.glsl"
#include "lib/special.glsl"
#include "lib/terms.glsl"

in vec3 position_world;
in vec3 normal_world;
in vec2 map_uv;
in vec3 tint;
flat in vec4 lamp_spheres[LAMPS_PER_TILE];
flat in vec4 lamp_colours[LAMPS_PER_TILE];

out vec4 display_out;

void main() {
    vec4 colour_texel = texture(colour_map, map_uv);
    vec4 special = SPECIAL ? emission_and_opacity(map_uv) : vec4(0.0, 0.0, 0.0, 1.0);
    if (SPECIAL && !is_drawn_now(special.a)) discard;
    vec3 facing_world = normalize(SPECIAL && !gl_FrontFacing ? -normal_world : normal_world);
    Surface surface = Surface(position_world, facing_world, normalize(eye_world - position_world), material_gloss);

    Reflection total = Reflection(ambient_term(facing_world) + material_glow * colour_texel.a, vec3(0.0));
    add_moving_light(total, surface, facing_world, 0);
    for (int slot = 0; slot < LAMPS_PER_TILE; slot++) {
        int lamp = int(lamp_colours[slot].w);
        if (lamp >= 0) add_lamp(total, surface, facing_world, lamp, lamp_spheres[slot], lamp_colours[slot].rgb);
    }

    vec3 albedo = tint * to_linear(colour_texel.rgb);
    vec3 light = albedo * total.diffuse + total.specular + special.rgb;
    display_out = vec4(develop(mix(fog_colour, light, clearness(position_world))), 1.0) * coverage(special.a);
    if (SHOWN_TERM != 0) display_out = vec4(shown_term(surface, albedo, total), 1.0) * coverage(special.a);
}
