// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex in the space of a shadow map.

#include "lib/placement.glsl"

uniform mat4 world_to_map;

void main() {
    gl_Position = world_to_map * (model_to_world() * vec4(position_model, 1.0));
}
