// The low preset's vertex shader for chunks.
// Takes: a chunk's vertex, in world space.
// Gives: the vertex in clip space, and its light as low_vertex.glsl lists it.

#include "lib/daylight.glsl"
#include "outdoors/chunk_vertex.glsl"
#include "outdoors/low_vertex.glsl"

out vec2 map_uv;
flat out float layer;

void main() {
    map_uv = uv;
    layer = layer_number;
    light_vertex(swayed_position_world(), normalize(rest_normal_world), vertex_tint(), tint_and_openness.a,
                 vertex_emission(), glow_shine_mirror_sway.z);
}
