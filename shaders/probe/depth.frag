// Takes: the depth buffer.
// Gives: display greys that darken evenly with distance.

#include "probe/distance.glsl"

uniform sampler2D source;
uniform vec2 near_and_far;

in vec2 screen_uv;

out vec4 display_out;

void main() {
    float depth = texture(source, screen_uv).r;
    display_out = vec4(distance_grey(metres_ahead(depth, near_and_far.x, near_and_far.y)), 1.0);
}
