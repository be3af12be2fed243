// A colour that closes in from the edges of the picture, and covers the centre last.
// Takes: the colour, in display space, and in alpha how far it has come, from 0 to 1.
// Gives: display colour, multiplied by its opacity.

uniform vec4 wash_display;

in vec2 screen_uv;

out vec4 display_out;

void main() {
    vec2 from_centre = screen_uv * 2.0 - 1.0;
    float opacity = min(wash_display.a * (wash_display.a + 0.8 * dot(from_centre, from_centre)), 1.0);
    display_out = vec4(wash_display.rgb * opacity, opacity);
}
