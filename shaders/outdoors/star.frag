// Takes: a point on a star's square, from -1 to 1, from star.vert.
// Gives: light to add.

#include "lib/frame.glsl"
#include "lib/colour.glsl"

in vec2 corner;
flat in vec3 light;

out vec4 light_out;

void main() {
    float inside = max(1.0 - dot(corner, corner), 0.0);
    light_out = vec4(glow_output(light * inside * inside), 0.0);
}
