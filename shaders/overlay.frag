// Takes: a pixel of a glyph or a shape, from overlay.vert.
// Gives: display colour, multiplied by its opacity.
//
// Each shape is a distance function: how far a point is outside it, negative inside. A pixel is covered by as
// much as its centre is within half a pixel of the edge, so shapes are smooth at any size and angle.

uniform sampler2D atlas;

in vec2 from_centre;
in vec2 on_screen;
flat in vec2 half_size;
flat in vec4 details;
flat in vec4 paint;
flat in int shape;
flat in vec2 edge;  // rounding, outline
flat in vec4 window;

out vec4 display_out;

float outside_box(vec2 point, vec2 reach, float rounding) {
    vec2 past_corner = abs(point) - reach + rounding;
    return length(max(past_corner, 0.0)) + min(max(past_corner.x, past_corner.y), 0.0) - rounding;
}

float from_segment(vec2 point, vec2 start, vec2 end) {
    vec2 along = end - start;
    return length(point - start - along * clamp(dot(point - start, along) / dot(along, along), 0.0, 1.0));
}

// How far a point is to the left of a line, walking from start to end with y downward.
float past_side(vec2 point, vec2 start, vec2 end) {
    return dot(point - start, normalize(end - start).yx * vec2(1.0, -1.0));
}

// A sign in a square from -1 to 1. Most are symmetrical, so only their right half is described.
float outside_sign(vec2 point) {
    const float STROKE = 0.17;
    vec2 folded = vec2(abs(point.x), point.y);
    if (shape == TRIANGLE) return max(past_side(folded, vec2(0.0, -1.0), vec2(0.87, 0.5)), point.y - 0.5);
    if (shape == DIAMOND) return (folded.x + abs(point.y) - 1.0) * 0.7071;
    if (shape == CROSS) return from_segment(abs(point), vec2(0.0), vec2(0.65)) - STROKE;
    if (shape == CHEVRON) return from_segment(folded, vec2(0.0, -0.4), vec2(0.8, 0.4)) - STROKE;
    if (shape == ARROW) {
        float head = max(past_side(folded, vec2(0.0, -1.0), vec2(0.8, 0.1)), point.y - 0.1);
        return min(head, outside_box(point - vec2(0.0, 0.4), vec2(0.24, 0.55), 0.0));
    }
    if (shape == TICK) {
        const vec2 FOOT = vec2(-0.25, 0.55);
        return min(from_segment(point, FOOT, vec2(-0.8, 0.0)), from_segment(point, FOOT, vec2(0.8, -0.55))) - STROKE;
    }
    // A star: mirror the point into the tenth of a turn beside the top spike.
    const vec2 MIRROR = vec2(0.809, 0.5878), NEXT_MIRROR = vec2(-0.809, 0.5878);
    folded -= 2.0 * max(dot(folded, MIRROR), 0.0) * MIRROR;
    folded -= 2.0 * max(dot(folded, NEXT_MIRROR), 0.0) * NEXT_MIRROR;
    return past_side(vec2(abs(folded.x), folded.y), vec2(0.0, -1.0), vec2(0.265, -0.364));
}

float coverage() {
    if (shape == GLYPH) return texelFetch(atlas, ivec2(details.xy + from_centre + half_size), 0).r;

    float radius = min(half_size.x, half_size.y);
    float outside = shape <= ARC
        ? outside_box(from_centre, half_size, shape >= DISC ? radius : min(edge.x, radius))
        : outside_sign(from_centre / radius) * radius;
    if (edge.y > 0.0) outside = max(outside, -outside - edge.y);
    if (shape == ARC && details.x < 3.1415) {
        vec2 folded = vec2(abs(from_centre.x), from_centre.y);
        outside = max(outside, dot(folded, vec2(cos(details.x), sin(details.x))));
    }
    if (shape == BOX && details.x > 0.0) return 1.0 - smoothstep(-details.x, details.x, outside);

    float covered = clamp(0.5 - outside, 0.0, min(2.0 * radius, 1.0));  // what is thinner than a pixel is faint
    if (shape != GRADIENT) return covered;
    vec2 across = from_centre / half_size;
    return covered * mix(details.x, details.y, smoothstep(-1.0, 1.0, mix(across.x, across.y, details.z)));
}

void main() {
    vec2 inside = step(window.xy, on_screen) * step(on_screen, window.zw);
    float opacity = paint.a * coverage() * inside.x * inside.y;
    display_out = vec4(paint.rgb * opacity, opacity);
}
