// Time running backward: the picture is wound about its centre, rippled, smeared and drained to blue.
// Takes: the finished picture in display colour, and how hard to wind it, from 0 to 1.
// Gives: display colour.

#include "lib/frame.glsl"

uniform sampler2D source;
uniform float strength;

in vec2 screen_uv;

out vec4 display_out;

const vec3 PAST_COLOUR = vec3(0.45, 1.15, 1.5);

// Where a pixel is fetched from. The centre turns most, anticlockwise like a clock put back.
vec2 wound(vec2 from_centre, float amount) {
    float radius = length(from_centre);
    float angle = -amount * 1.3 * (1.0 - smoothstep(0.0, 0.75, radius));
    float ripple = 0.012 * sin(radius * 45.0 + time * 26.0);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    return turn * from_centre * (1.0 - amount * (0.2 + ripple));
}

void main() {
    vec2 size = vec2(textureSize(source, 0));
    vec2 stretch = size / size.x;  // so that circles are round
    vec3 display = vec3(0.0);
    for (int echo = 0; echo < REWIND_ECHOES; echo++) {
        float amount = strength * strength * (1.0 - 0.4 * float(echo) / float(REWIND_ECHOES));
        display += texture(source, 0.5 + wound((screen_uv - 0.5) * stretch, amount) / stretch).rgb;
    }
    display /= float(REWIND_ECHOES);
    float brightness = dot(display, vec3(0.3, 0.55, 0.15));
    display_out = vec4(mix(display, PAST_COLOUR * brightness * (1.0 + 1.2 * strength), strength), 1.0);
}
