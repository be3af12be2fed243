// The viewer's overlays are drawn into the lit scene, so that they are hidden and smoothed as surfaces are.

#include "lib/frame.glsl"
#include "lib/colour.glsl"

// The light that tone_map turns into that display colour: its formula is a quadratic, and this is the root.
vec3 undeveloped(vec3 display) {
    vec3 a = 1.0229 - display, b = 0.09483 - 0.21713 * display, c = -0.018508 * display;
    return (sqrt(b * b - 4.0 * a * c) - b) / (2.0 * a) / exposure;
}

// What to write for that display colour to show, covering that share of the pixel.
vec4 ink(vec3 display, float cover) {
    // Near white takes so much light that it would swamp whatever shares its pixel.
    return vec4(HIGH_DYNAMIC_RANGE ? undeveloped(clamp(display, 0.0, 0.88)) : display, 1.0) * cover;
}
