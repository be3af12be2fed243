// Takes: a chunk's vertex, in world space.
// Gives: the vertex in the space of a shadow map.

layout(location = 0) in vec3 position_world;

uniform mat4 world_to_map;

void main() {
    gl_Position = world_to_map * vec4(position_world, 1.0);
}
