// Takes: a point on a sprite's square, from -1 to 1, from sprite.vert or dust.vert.
// Gives: light to add, and in alpha how much of what is behind to hide.

#include "lib/frame.glsl"
#include "lib/colour.glsl"
#include "lib/sprite_shapes.glsl"

in vec2 corner;
flat in vec4 paint;
flat in int shape;

out vec4 light_out;

float coverage() {
    // A flame is a disc that narrows toward its tip.
    vec2 point = shape == FLAME ? vec2(corner.x / (0.62 - 0.38 * corner.y), corner.y) : corner;
    float inside = max(1.0 - dot(point, point), 0.0);
    if (shape == SPECK) return min(inside * 2.5, 1.0);
    if (shape == HALO) return inside * inside / (1.0 + 9.0 * (1.0 - inside));
    return inside * inside;
}

void main() {
    float covered = coverage();
    light_out = vec4(glow_output(paint.rgb * covered), paint.a * covered);
}
