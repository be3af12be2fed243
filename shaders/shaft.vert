// Light shafts are drawn as a stack of thin sheets of glowing air, which the depth test cuts against solid things.
// Takes: no vertices. Each instance is one sheet of one beam, and the vertex number picks its corner.
// Gives: that corner in beam, world and clip space, turned about the beam's axis to face the camera.

#include "lib/frame.glsl"

uniform mat4 beam_to_world[MOST_BEAMS];

flat out int beam;
out vec3 position_beam;
out vec3 position_world;

void main() {
    beam = gl_InstanceID / SHAFT_SHEETS;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float place_in_stack = (float(gl_InstanceID % SHAFT_SHEETS) + 0.5) / float(SHAFT_SHEETS) * 2.0 - 1.0;

    vec2 to_eye_beam = normalize((world_to_beam[beam] * vec4(eye_world, 1.0)).xy + 1e-5);
    vec2 across_beam = vec2(-to_eye_beam.y, to_eye_beam.x);
    float half_extent = abs(to_eye_beam.x) + abs(to_eye_beam.y);  // of the square window, seen from there

    position_beam = vec3((across_beam * corner.x + to_eye_beam * place_in_stack) * half_extent, corner.y);
    position_world = (beam_to_world[beam] * vec4(position_beam, 1.0)).xyz;
    gl_Position = world_to_clip * vec4(position_world, 1.0);
}
