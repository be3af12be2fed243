// Takes: a pixel of a glyph or a filled box, from overlay.vert.
// Gives: display colour, multiplied by its opacity.

uniform sampler2D atlas;

in vec2 from_box_centre;
in vec2 atlas_pixel;
flat in vec4 paint;
flat in vec3 outline;
flat in int is_glyph;

out vec4 display_out;

// How much of this pixel a box with rounded corners covers, from the distance to its edge.
float box_coverage() {
    vec2 past_corner = abs(from_box_centre) - outline.xy + outline.z;
    float outside = length(max(past_corner, 0.0)) + min(max(past_corner.x, past_corner.y), 0.0) - outline.z;
    return clamp(0.5 - outside, 0.0, 1.0);
}

void main() {
    float opacity = paint.a * (is_glyph == 1 ? texelFetch(atlas, ivec2(atlas_pixel), 0).r : box_coverage());
    display_out = vec4(paint.rgb * opacity, opacity);
}
