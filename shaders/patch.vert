// The low preset's stand-in for lighting floors by beams: a bright patch laid where each one lands.
// Takes: no vertices. Each instance is one coat of one beam's patch, and the vertex number picks its corner.
// Gives: that corner of the window, carried along the light to the floor, in beam and clip space.

#include "lib/frame.glsl"

const float FLOOR_HEIGHT = 0.025;  // above any rug

uniform mat4 beam_to_world[MOST_BEAMS];

flat out vec3 coat_colour;
flat out vec2 panes;
out vec3 position_beam;

void main() {
    int beam = gl_InstanceID / PATCH_COATS;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 midway_world = (beam_to_world[beam] * vec4(corner, 0.0, 1.0)).xyz;
    vec3 along_world = beam_to_world[beam][2].xyz;
    float to_floor = (FLOOR_HEIGHT - midway_world.y) / min(along_world.y, -1e-3);

    // A coat multiplies the floor by one plus this. Display colour goes as about the root of light.
    vec3 gain = 1.0 + 2.2 * beam_colour[beam] * beam_to_light_world[beam].y;
    coat_colour = pow(max(gain, 1.0), vec3(0.5 / float(PATCH_COATS))) - 1.0;
    panes = beam_panes[beam];
    position_beam = vec3(corner, to_floor);
    gl_Position = world_to_clip * vec4(midway_world + along_world * to_floor, 1.0);
}
