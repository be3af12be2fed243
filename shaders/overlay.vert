// Takes: one quad an instance, in pixels from the top left; the vertex number picks a corner.
// Gives: that corner in clip space, and where it lies in its box and in the glyph atlas.

layout(location = 0) in vec4 box;    // x, y, width, height
layout(location = 1) in vec4 glyph;  // the same, in the atlas; no width for a filled box
layout(location = 2) in vec4 colour_display;
layout(location = 3) in float rounding;

uniform vec2 pixel_size;  // in clip space

out vec2 from_box_centre;
out vec2 atlas_pixel;
flat out vec4 paint;
flat out vec3 outline;  // half width, half height, rounding
flat out int is_glyph;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    from_box_centre = (corner - 0.5) * box.zw;
    atlas_pixel = glyph.xy + corner * glyph.zw;
    paint = colour_display;
    outline = vec3(box.zw * 0.5, rounding);
    is_glyph = int(glyph.z > 0.0);
    gl_Position = vec4(((box.xy + corner * box.zw) * pixel_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
