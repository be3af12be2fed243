// Takes: a point on a surface, in world space, from surface.vert.
// Gives: the linear light that it sends to the eye, Phong shaded per pixel by every kind of light;
//        and in alpha, how much of what is behind it hides.

#include "lib/lighting.glsl"
#include "lib/material.glsl"
#include "lib/special.glsl"
#include "lib/terms.glsl"

centroid in vec3 position_world;
centroid in vec3 face_normal_world;
centroid in mat3 map_to_world;
centroid in vec4 tint;
in vec2 map_uv;

out vec4 light_out;

void main() {
    vec4 colour_texel = texture(colour_map, map_uv);
    vec4 surface_texel = texture(surface_map, map_uv);
    vec4 special = SPECIAL ? emission_and_opacity(map_uv) : vec4(0.0, 0.0, 0.0, 1.0);
    if (SPECIAL && !is_drawn_now(special.a)) discard;
    vec3 albedo = to_linear(colour_texel.rgb) * tint.rgb;

    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 smooth_normal_world = side * normalize(face_normal_world);
    vec3 normal_world = side * normalize(map_to_world * (surface_texel.rgb * 255.0 - 128.0));
    vec3 to_eye_world = normalize(eye_world - position_world);
    Surface surface = Surface(position_world, normal_world, to_eye_world, material_gloss * surface_texel.a);

    Reflection total = Reflection(ambient_term(normal_world), vec3(0.0));
    for (int light = 0; light < light_count; light++) {
        add_moving_light(total, surface, smooth_normal_world, light);
    }
    add_lamps(total, surface, smooth_normal_world);
    for (int beam = 0; beam < beam_count; beam++) {
        add_beam(total, surface, smooth_normal_world, beam);
    }

    vec3 light = albedo * (total.diffuse + material_glow * colour_texel.a) + total.specular + special.rgb;
    if (SKINNED) {
        float edge = edge_term(normal_world, to_eye_world);
        light += rim_colour * edge * (0.3 + albedo) + FLASH_COLOUR * tint.a * (albedo + edge);
    }
    light_out = vec4(mix(fog_colour, light, clearness(position_world)), 1.0) * coverage(special.a);
    if (SHOWN_TERM != 0) light_out = vec4(shown_term(surface, albedo, total), 1.0) * coverage(special.a);
}
