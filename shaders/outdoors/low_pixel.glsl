// The low preset's outdoor lighting, second half: one fetch for the shadow, and at night one for the lamps.

in vec3 steady_light;
in vec4 tint_and_slant;
in vec3 veil;
in vec3 position_near_map;
in vec3 position_far_map;
in vec3 position_lamps;
in vec3 facing_world;

float hard_key_shadow() {
    bool is_near = outwardness(position_near_map) < CASCADE_EDGE;
    vec3 position_map = is_near ? position_near_map : position_far_map;
    float lit = cascade_tap(is_near ? cascade_texel_and_layer[0].y : cascade_texel_and_layer[1].y, position_map);
    return max(lit, min(outwardness(position_far_map) * 5.0 - 4.0, 1.0));
}

// The linear light that a pixel of that linear colour sends to the eye, before the veil.
vec3 light_pixel(vec3 paint) {
    vec3 direct = key_colour * (tint_and_slant.a * hard_key_shadow());
    if (lamps_are_lit()) direct += lamplight_colour * lamplight_term(position_lamps, facing_world);
    return paint * (steady_light + tint_and_slant.rgb * direct);
}
