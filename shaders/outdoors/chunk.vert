// Takes: a chunk's vertex, in world space.
// Gives: the vertex in clip space; and in world space, what chunk.frag needs to light it.

#include "lib/frame.glsl"
#include "outdoors/chunk_vertex.glsl"

// Centroid sampling keeps values in range at the multisampled edges of thin triangles.
centroid out vec3 face_normal_world;
centroid out vec4 tint;  // a: openness to the sky
centroid out vec3 emission;
out vec3 position_world;
out vec2 map_uv;
flat out vec3 layer_gloss_mirror;

void main() {
    position_world = swayed_position_world();
    face_normal_world = rest_normal_world;
    tint = vec4(vertex_tint(), tint_and_openness.a);
    emission = vertex_emission();
    map_uv = uv;
    layer_gloss_mirror = vec3(layer_number, layer_factors[int(layer_number)].a, glow_shine_mirror_sway.z);
    gl_Position = world_to_clip * vec4(position_world, 1.0);
}
