// Takes: a point on a normal's line. Gives: its colour.

#include "anatomy/ink.glsl"

in vec3 line_display;

out vec4 ink_out;

void main() {
    ink_out = ink(line_display, 1.0);
}
