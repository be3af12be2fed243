// The low preset's vertex shader, for machines with no GPU, where each pixel is dear.
// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex in clip and world space, and all the light that changes slowly across a triangle:
//        ambient, lamps, further moving lights and fog are worked out here and interpolated (Gouraud, 1971).

#include "lib/lighting.glsl"
#include "lib/placement.glsl"
#include "lib/material.glsl"

out vec3 position_world;
out vec3 normal_world;
out vec2 map_uv;
out vec3 tint;
out vec3 steady_light;
out vec3 steady_light_behind;  // on the back of a two-sided face
out float fogginess;

vec3 steady_light_on(vec3 facing_world) {
    vec3 to_eye_world = normalize(eye_world - position_world);
    Reflection total = Reflection(ambient_term(facing_world), vec3(0.0));
    Surface surface = Surface(position_world, facing_world, to_eye_world, 0.0);
    add_lamps(total, surface, facing_world);
    for (int light = 1; light < light_count; light++) {
        add_moving_light(total, surface, facing_world, light);
    }
    if (SKINNED) {
        add_beam(total, surface, facing_world, 0);  // the nearest; floors get theirs from patch.frag
        total.diffuse += rim_colour * 2.0 * edge_term(facing_world, to_eye_world) + FLASH_COLOUR * instance_tint.a;
    }
    return total.diffuse;
}

void main() {
    mat4 to_world = model_to_world();
    position_world = (to_world * vec4(position_model, 1.0)).xyz;
    normal_world = normalize(mat3(to_world) * normal_model);
    map_uv = uv;
    gl_Position = world_to_clip * vec4(position_world, 1.0);

    steady_light = steady_light_on(normal_world);
    if (SPECIAL) steady_light_behind = steady_light_on(-normal_world);

    fogginess = 1.0 - clearness(position_world);
    tint = instance_tint.rgb * vertex_colour.rgb * material_colour;
}
