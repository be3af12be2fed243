// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex in world space, for shadow.geom to project.

#include "lib/placement.glsl"

void main() {
    gl_Position = model_to_world() * vec4(position_model, 1.0);
}
