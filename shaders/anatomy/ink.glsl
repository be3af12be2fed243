// The viewer's overlays are drawn into the lit scene, so that they are hidden and smoothed as surfaces are.

#include "lib/frame.glsl"
#include "lib/colour.glsl"

// What to write for about that display colour to show, covering that share of the pixel.
vec4 ink(vec3 display, float cover) {
    return vec4(HIGH_DYNAMIC_RANGE ? 0.7 * to_linear(display) / exposure : display, 1.0) * cover;
}
