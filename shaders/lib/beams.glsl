// Parallel light through windows. A point is lit if it lies in the box that the window sweeps.

#include "lib/window.glsl"

vec3 to_beam_space(int beam, vec3 position_world) {
    return (world_to_beam[beam] * vec4(position_world, 1.0)).xyz;
}

void add_beam(inout Reflection total, Surface surface, vec3 face_normal_world, int beam) {
    vec3 position_beam = to_beam_space(beam, surface.position_world + 0.02 * face_normal_world);
    float lit = through_window(beam_panes[beam], position_beam);
    if (beam < beam_count && lit > 0.0) {
        lit *= beam_shadow(beam, position_beam);
        add_light(total, surface, beam_to_light_world[beam], beam_colour[beam] * lit);
    }
}
