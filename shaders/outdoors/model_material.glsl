// What a model's material gains outdoors. Each copy may have three dyes of its own, and a map says where each is.

#include "lib/material.glsl"
#include "lib/special.glsl"

uniform sampler2D dye_map;  // each channel is one dye's share

const float MODEL_OPENNESS = 0.85;  // about what a street leaves of the sky

// `dye_shifts` are the dyes less 1, so that a model that has none, and so reads zeros, keeps its colour.
vec3 dye_term(mat3 dye_shifts, vec2 map_uv) {
    return 1.0 + dye_shifts * texture(dye_map, map_uv).rgb;
}

// What is both glossy and seen through is glass.
float glassiness() {
    return SPECIAL && blending ? smoothstep(0.6, 0.9, material_gloss) : 0.0;
}
