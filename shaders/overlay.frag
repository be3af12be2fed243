// Takes: a pixel of a glyph or a filled box, from overlay.vert.
// Gives: display colour, multiplied by its opacity.

uniform sampler2D atlas;

in vec2 from_box_centre;
in vec2 atlas_pixel;
flat in vec4 paint;
flat in vec4 outline;
flat in int is_glyph;

out vec4 display_out;

// The distance inside a box with rounded corners, as a share of its soft edge.
float box_coverage() {
    vec2 past_corner = abs(from_box_centre) - outline.xy + outline.z;
    float outside = length(max(past_corner, 0.0)) + min(max(past_corner.x, past_corner.y), 0.0) - outline.z;
    return smoothstep(0.0, 1.0, (0.5 - outside) / (1.0 + outline.w));
}

void main() {
    float opacity = paint.a * (is_glyph == 1 ? texelFetch(atlas, ivec2(atlas_pixel), 0).r : box_coverage());
    display_out = vec4(paint.rgb * opacity, opacity);
}
