// Takes: a point on one sheet of a light shaft, in beam and world space.
// Gives: the light that the dust there scatters toward the eye, to be added.

#include "lib/lighting.glsl"

const float SCATTERING = 0.085;

flat in int beam;
in vec3 position_beam;
in vec3 position_world;

out vec4 light_out;

// Slow streaks along the light, as if the glass were dirty and the air moved.
float streaks(vec2 across_beam) {
    float wave = sin(across_beam.x * 7.0 + time * 0.21) * sin(across_beam.y * 9.0 - time * 0.17);
    return 0.75 + 0.25 * wave;
}

void main() {
    vec2 inside = clamp((1.0 - abs(position_beam.xy)) * 3.0, 0.0, 1.0);
    float thinning = 0.5 - 0.5 * position_beam.z;
    // Fading near the floor and the eye hides the lines where sheets are cut off.
    float uncut = smoothstep(0.0, 0.5, position_world.y) * smoothstep(0.3, 1.8, distance(position_world, eye_world));
    float density = inside.x * inside.y * thinning * uncut * streaks(position_beam.xy);

    vec3 light = beam_colour[beam] * SCATTERING * density * hard_beam_shadow(beam, position_beam);
    light_out = vec4(glow_output(light / float(SHAFT_SHEETS)), 0.0);
}
