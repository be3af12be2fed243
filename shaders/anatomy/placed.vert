// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex and its normal in world space, for a geometry shader to project.

#include "lib/placement.glsl"

out vec3 normal_world;

void main() {
    mat4 to_world = model_to_world();
    normal_world = normalize(mat3(to_world) * normal_model);
    gl_Position = to_world * vec4(position_model, 1.0);
}
