// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex in clip space; and in world space, with its normal, for a later stage to light.

#include "lib/frame.glsl"
#include "lib/placement.glsl"

out vec3 position_world;
out vec3 normal_world;

void main() {
    mat4 to_world = model_to_world();
    position_world = (to_world * vec4(position_model, 1.0)).xyz;
    normal_world = normalize(mat3(to_world) * normal_model);
    gl_Position = world_to_clip * vec4(position_world, 1.0);
}
