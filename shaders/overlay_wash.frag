// Takes: a pixel of a wash, from overlay.vert: a plain box with hard edges, whose opacity may vary across it.
// Gives: display colour, multiplied by its opacity.
//
// With no graphics card every pixel pays for every branch of overlay.frag, and a wash may cover the screen.

in vec2 from_centre;
flat in vec2 half_size;
flat in vec4 details;
flat in vec4 paint;

out vec4 display_out;

void main() {
    float opacity = paint.a * mix(details.x, details.y, smoothstep(-half_size.x, half_size.x, from_centre.x));
    display_out = vec4(paint.rgb * opacity, opacity);
}
