// Takes: nothing. Gives: one display colour, wherever the stencil test lets it through.

uniform vec3 paint_display;

out vec4 display_out;

void main() {
    display_out = vec4(paint_display, 1.0);
}
