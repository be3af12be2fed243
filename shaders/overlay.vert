// Takes: one quad an instance, in pixels from the top left; the vertex number picks a corner.
// Gives: that corner in clip space, and where it lies on the screen and in the quad's own, unturned space.

layout(location = 0) in vec4 box;     // x, y, width, height
layout(location = 1) in vec4 detail;  // depends on the shape: see Shape in engine/scene/overlay.py
layout(location = 2) in vec4 colour_display;
layout(location = 3) in vec4 form;    // shape, rounding, outline, angle
layout(location = 4) in vec4 clip;    // left, top, right, bottom; all 0 for none

uniform vec2 pixel_size;  // in clip space

out vec2 from_centre;
out vec2 on_screen;
flat out vec2 half_size;
flat out vec4 details;
flat out vec4 paint;
flat out int shape;
flat out vec2 edge;  // rounding, outline
flat out vec4 window;

void main() {
    shape = int(form.x);
    half_size = box.zw * 0.5;
    details = detail;
    paint = colour_display;
    edge = form.yz;
    window = clip == vec4(0.0) ? vec4(-1e6, -1e6, 1e6, 1e6) : clip;

    // A smooth edge spills past its box. A glyph has its soft edge inside.
    float spill = shape == GLYPH || shape == WASH ? 0.0 : shape == BOX ? 1.0 + detail.x : 1.0;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    from_centre = corner * (half_size + spill);
    float c = cos(form.w), s = sin(form.w);
    on_screen = box.xy + half_size + (form.w == 0.0 ? from_centre : mat2(c, s, -s, c) * from_centre);
    gl_Position = vec4((on_screen * pixel_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
