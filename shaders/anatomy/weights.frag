// Takes: the mixed paints of the joints that carry this point.
// Gives: that colour, shaded a little for its form, with a contour at each quarter of the chosen joint's weight.

#include "anatomy/ink.glsl"

centroid in vec4 paint;
centroid in float facing;

out vec4 ink_out;

float contour(float weight) {
    float nearest = clamp(round(weight * 4.0) / 4.0, 0.25, 0.75);
    float pixels_away = abs(weight - nearest) / max(fwidth(weight), 1e-6);
    return 1.0 - smoothstep(0.3, 1.2, pixels_away);
}

void main() {
    ink_out = ink(paint.rgb * (0.5 + 0.5 * facing) * (1.0 - 0.7 * contour(paint.a)), 1.0);
}
