// Takes: a point of a beam's patch on the floor, in beam space.
// Gives: the share of the floor's own display colour to add to it, so that its pattern still shows.

#include "lib/window.glsl"

flat in vec3 coat_colour;
flat in vec2 panes;
in vec3 position_beam;

out vec4 gain_out;

void main() {
    gain_out = vec4(coat_colour * through_window(panes, position_beam), 0.0);
}
