// 1 through glass, 0 behind a glazing bar or outside the beam's box. Edges blur with distance from the window.
float through_window(vec2 panes, vec3 position_beam) {
    vec2 from_pane_centre = abs(fract((position_beam.xy * 0.5 + 0.5) * panes) * 2.0 - 1.0);
    vec2 glass = clamp((0.97 - from_pane_centre) / (0.16 + 0.1 * position_beam.z), 0.0, 1.0);
    vec3 inside = step(abs(position_beam), vec3(1.0));
    return glass.x * glass.y * inside.x * inside.y * inside.z;
}
