// Takes: a target that holds linear light.
// Gives: that light, exposed and encoded for the screen but not tone mapped: whatever is over 1 is cut off.

#include "lib/frame.glsl"
#include "lib/colour.glsl"

uniform sampler2D source;
uniform float gain;

in vec2 screen_uv;

out vec4 display_out;

void main() {
    display_out = vec4(to_display(texture(source, screen_uv).rgb * exposure * gain), 1.0);
}
