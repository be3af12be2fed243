// Takes: a point on a model under the sky, in world space, from surface.vert.
// Gives: the linear light that it sends to the eye; and in alpha, how much of what is behind it hides.

#include "lib/daylight.glsl"
#include "outdoors/model_material.glsl"

centroid in vec3 face_normal_world;
centroid in mat3 map_to_world;
centroid in vec4 tint;
in vec3 pixel_world;
in vec2 map_uv;
flat in mat3 dye_shifts;

out vec4 light_out;

void main() {
    vec4 colour_texel = texture(colour_map, map_uv);
    vec4 surface_texel = texture(surface_map, map_uv);
    vec3 albedo = to_linear(colour_texel.rgb) * tint.rgb * dye_term(dye_shifts, map_uv);
    vec4 special = SPECIAL ? emission_and_opacity(map_uv) : vec4(0.0, 0.0, 0.0, 1.0);
    if (SPECIAL && !is_drawn_now(special.a)) discard;

    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal_world = side * normalize(map_to_world * (surface_texel.rgb * 255.0 - 128.0));
    vec3 to_eye_world = normalize(eye_world - pixel_world);
    Surface surface = Surface(pixel_world, normal_world, to_eye_world, material_gloss * surface_texel.a);

    vec3 light = outdoor_light(surface, side * normalize(face_normal_world), albedo, MODEL_OPENNESS);
    light += albedo * material_glow * colour_texel.a + special.rgb;
    if (SKINNED) {
        float edge = edge_term(normal_world, to_eye_world);
        light += rim_colour * edge * (0.15 + albedo) + FLASH_COLOUR * tint.a * (albedo + edge);
    }
    vec4 air = haze(pixel_world);
    vec4 own = vec4(light * air.a + air.rgb, 1.0) * coverage(special.a);
    vec4 mirrored = vec4(surroundings(reflect(-to_eye_world, normal_world)), 1.0);
    light_out = mix(own, mirrored, glassiness() * fresnel_term(normal_world, to_eye_world));
}
