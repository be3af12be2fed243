// Parallel light through windows. A point is lit if it lies in the box that the window sweeps.

vec3 to_beam_space(int beam, vec3 position_world) {
    return (world_to_beam[beam] * vec4(position_world, 1.0)).xyz;
}

// 1 through glass, 0 behind a glazing bar or outside the box. Edges blur with distance from the window.
float through_window(int beam, vec3 position_beam) {
    vec2 panes = beam_panes[beam];
    vec2 from_pane_centre = abs(fract((position_beam.xy * 0.5 + 0.5) * panes) * 2.0 - 1.0);
    vec2 glass = clamp((0.97 - from_pane_centre) / (0.16 + 0.1 * position_beam.z), 0.0, 1.0);
    vec3 inside = step(abs(position_beam), vec3(1.0));
    return glass.x * glass.y * inside.x * inside.y * inside.z;
}

void add_beams(inout Reflection total, Surface surface, vec3 face_normal_world) {
    for (int beam = 0; beam < beam_count; beam++) {
        vec3 position_beam = to_beam_space(beam, surface.position_world + 0.02 * face_normal_world);
        float lit = through_window(beam, position_beam);
        if (lit > 0.0) {
            lit *= beam_shadow(beam, position_beam);
            add_light(total, surface, beam_to_light_world[beam], beam_colour[beam] * lit);
        }
    }
}
