// Takes: linear light from flat.geom or gouraud.vert, blended between the triangle's corners.
// Gives: its display colour.

#include "lib/frame.glsl"
#include "lib/colour.glsl"

in vec3 light;

out vec4 display_out;

void main() {
    display_out = vec4(to_display(light), 1.0);
}
