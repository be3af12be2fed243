// Takes: a point on a chunk, in the space of a shadow map, from chunk_depth.vert.
// Gives: nothing but its depth, and not even that between leaves.

#include "outdoors/cut_out.glsl"

uniform sampler2DArray layer_colours;

in vec2 map_uv;
flat in float layer;

void main() {
    if (texture(layer_colours, vec3(map_uv, layer)).a < THINNEST) discard;
}
