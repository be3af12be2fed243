// The low preset's vertex shader for models under the sky.
// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex in clip space, and its light as low_vertex.glsl lists it.

#include "lib/daylight.glsl"
#include "lib/placement.glsl"
#include "outdoors/model_material.glsl"
#include "outdoors/low_vertex.glsl"

out vec2 map_uv;
flat out mat3 dye_shifts;

void main() {
    mat4 to_world = model_to_world();
    vec3 position_world = (to_world * vec4(position_model, 1.0)).xyz;
    vec3 normal_world = normalize(mat3(to_world) * normal_model);
    vec3 to_eye_world = normalize(eye_world - position_world);
    if (SPECIAL && dot(normal_world, to_eye_world) < 0.0) normal_world = -normal_world;  // the back of a two-sided face

    vec3 tint = instance_tint.rgb * vertex_colour.rgb * material_colour;
    vec3 emission = vec3(0.0);
    if (SKINNED) emission = rim_colour * 1.5 * edge_term(normal_world, to_eye_world) + FLASH_COLOUR * instance_tint.a;
    light_vertex(position_world, normal_world, tint, MODEL_OPENNESS, emission, glassiness());
    map_uv = uv;
    dye_shifts = instance_dye_shifts;
}
