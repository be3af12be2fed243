// Takes: a point of a mark, in metres across (x) and along (y) its strip, from mark.vert.
// Gives: light to add, and in alpha how much of the floor to hide, so that marks show on a bright one too.
// Each shape returns its "ink": the distance to its nearest stroke, and how strongly the point is filled.

#include "lib/frame.glsl"
#include "lib/colour.glsl"

// As in engine/scene/marks.py, which says what each makes of `values`.
const int TRAIL = 0, WIRE = 1, LANE = 2, RING = 3, CROSS = 4, POINTER = 5, FAN = 6, CONTOURS = 7;
const float STROKE = 0.012;  // metres to either side of a line
const float GAIN = HIGH_DYNAMIC_RANGE ? 1.0 : 1.7;  // makes up for having no bloom

in vec2 point_strip;
in float strength;
flat in float half_width;
flat in vec3 light;
flat in int shape;
flat in vec4 values;

out vec4 light_out;

float to_nearest_multiple(float value, float spacing) {
    return abs(fract(value / spacing + 0.5) - 0.5) * spacing;
}

vec2 trail(vec2 point) {
    // Arrowheads are long, since the floor is seen at a slant.
    float onward = (fract((point.y - 0.5 * time) / 0.9) - 0.5) * 0.9;
    float arrowhead = max(abs(point.x) + 0.4 * onward - 0.06, -0.6 * abs(point.x) - onward - 0.08);
    return vec2(min(abs(point.x) - 0.006, max(arrowhead, onward - 0.2)), 0.0);
}

vec2 wire(vec2 point) {
    float beads = length(vec2(point.x, to_nearest_multiple(point.y - values.x * time, 0.3))) - 0.028;
    return vec2(min(beads, abs(point.x) + (values.x > 0.0 ? -0.006 : 0.009)), 0.0);
}

vec2 lane(vec2 point) {
    float span = half_width - MARK_MARGIN, past_front = point.y - values.x * values.y;
    float outside = max(abs(point.x) - span, max(-point.y, point.y - values.x));
    float chevrons = 0.7 * to_nearest_multiple(point.y + abs(point.x), 0.8) - 0.025;
    chevrons = max(max(chevrons, abs(point.x) - 0.7 * span), max(past_front, outside));
    return vec2(min(abs(outside), chevrons), outside > 0.0 ? 0.0 : past_front > 0.0 ? 0.04 : 0.22);
}

vec2 ring(vec2 point) {
    float from_rim = length(point) - values.x, way_round = 0.5 - atan(point.x, -point.y) / 6.2832;
    float stroke = abs(from_rim) - (way_round < values.y ? 0.022 : 0.0);
    if (shape == CROSS) stroke = min(stroke, max(abs(abs(point.x) - abs(point.y)) * 0.7 - 0.015, from_rim + 0.13));
    if (shape == POINTER) {
        float neck = 0.62 * values.x;
        stroke = min(abs(length(point) - neck), max((1.2 * abs(point.x) + point.y - values.x) * 0.64, neck - point.y));
    }
    return vec2(stroke, shape != POINTER && from_rim < 0.0 ? 0.1 * smoothstep(-0.4, 0.0, from_rim) : 0.0);
}

vec2 fan(vec2 point) {
    float out_share = length(point) / values.x;
    float outside = max(length(point) - values.x, abs(point.x) * cos(values.z) - point.y * sin(values.z));
    float front = max(abs(out_share - values.y) * values.x, outside);
    return vec2(min(abs(outside), front), outside > 0.0 ? 0.0 : out_share > values.y ? 0.04 : 0.3 * out_share);
}

vec2 contours(vec2 point) {
    vec2 sides = mix(values.xy, values.zw, point.y);
    float height = mix(sides.x, sides.y, point.x + 0.5);
    // A level tile would light all at once as a ripple crossed it, so ripples thin out with the slope.
    float slope = abs(sides.y - sides.x) + abs(values.z + values.w - values.x - values.y) * 0.5;
    float ripples = to_nearest_multiple(height + 0.4 * time, 1.5) + 0.1 * max(1.0 - 2.0 * slope, 0.0);
    float glow = 0.085 + 0.65 / (1.0 + 6.0 * height * height);
    return vec2(min(abs(height) - 0.08, max(ripples, -height)), height > 0.0 ? glow : 0.0);
}

vec2 ink_at(vec2 point) {
    if (shape == TRAIL) return trail(point);
    if (shape == WIRE) return wire(point);
    if (shape == LANE) return lane(point);
    if (shape == FAN) return fan(point);
    return shape == CONTOURS ? contours(point) : ring(point);
}

void main() {
    vec2 ink = ink_at(point_strip);
    float pixel = fwidth(ink.x) + 1e-4;
    float line = clamp((STROKE - ink.x) / pixel + 0.5, 0.0, 1.0);
    float near = clamp(1.0 - ink.x / MARK_MARGIN, 0.0, 1.0);
    float brightness = line + 0.2 * near * near * near + ink.y;
    float cover = min(0.8 * line + 0.3 * near + 1.5 * ink.y, 0.85);
    light_out = vec4(glow_output(light * brightness * strength * GAIN), cover * strength);
}
