// The low preset's shadows and lamps: one fetch for each. They are found for each pixel, but on a skinned figure,
// whose triangles are small, for each vertex. Include it after the values that it reads are declared.

// Among lamps the moon's shadows hardly show, so they are found for each vertex, and a pixel saves a fetch.
bool is_night() {
    return BY_NIGHT || (!BY_DAY && to_key_world != to_sun_world);
}

float hard_key_shadow() {
    bool is_near = outwardness(position_near_map) < CASCADE_EDGE;
    vec3 position_map = is_near ? position_near_map : position_far_map;
    float lit = cascade_tap(is_near ? cascade_texel_and_layer[0].y : cascade_texel_and_layer[1].y, position_map);
    return max(lit, min(outwardness(position_far_map) * 5.0 - 4.0, 1.0));
}

vec3 shadowed_key_light() {
    return key_colour * (tint_and_slant.a * hard_key_shadow());
}

vec3 direct_light() {
    vec3 light = is_night() ? vec3(0.0) : shadowed_key_light();
    if (lamps_are_lit()) light += lamplight_colour * lamplight_term(position_lamps, facing_world);
    return tint_and_slant.rgb * light;
}
