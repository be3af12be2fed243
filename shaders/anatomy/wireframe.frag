// Takes: a point of a triangle, as shares of its three corners.
// Gives: a bright line along the edges, over a veil that dims the rest so that the line shows on any colour.

#include "anatomy/ink.glsl"

const vec3 LINE_DISPLAY = vec3(0.45, 0.86, 1.0);
const float VEIL = 0.45;

in vec3 barycentric;

out vec4 ink_out;

void main() {
    // fwidth is how much a value changes from one pixel to the next, so this is in pixels.
    vec3 to_edges = barycentric / fwidth(barycentric);
    float line = 1.0 - smoothstep(0.0, 0.9, min(to_edges.x, min(to_edges.y, to_edges.z)));
    ink_out = mix(ink(vec3(0.0), VEIL), ink(LINE_DISPLAY, 1.0), 0.65 * line);
}
