// Takes: a chunk's vertex, in world space.
// Gives: the vertex in the space of a shadow map, and its place in the layers for chunk_dappling.frag.

layout(location = 0) in vec3 position_world;
layout(location = 1) in vec2 uv;
layout(location = 3) in float layer_number;

uniform mat4 world_to_map;

out vec2 map_uv;
flat out float layer;

void main() {
    map_uv = uv;
    layer = layer_number;
    gl_Position = world_to_map * vec4(position_world, 1.0);
}
