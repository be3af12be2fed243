// Shadows of the sun or moon, from depth maps of ever wider squares round the camera.
// In map space a square spans -1 to 1 in x and y, and z grows away from the light.

uniform sampler2DArrayShadow cascades;

const float CASCADE_EDGE = 0.98;

// A point in a cascade's map space, first lifted off its surface by some texels so that it does not shade itself.
// The more the light slants, the more depth a texel spans. Any more lift would part shadows from feet.
vec3 place_in_cascade(int cascade, vec3 position_world, vec3 normal_world, float texels) {
    float slant = 0.2 + length(cross(normal_world, to_key_world));
    vec3 lift_world = normal_world * (slant * texels * cascade_texel_and_layer[cascade].x);
    return (world_to_cascade[cascade] * vec4(position_world + lift_world, 1.0)).xyz;
}

// 0 in the middle of a map, and 1 at its edge.
float outwardness(vec3 position_map) {
    return max(abs(position_map.x), abs(position_map.y));
}

// 1 in the light and 0 in shadow. The sampler compares four texels, and blends the answers.
float cascade_tap(float layer, vec3 position_map) {
    vec3 place = position_map * 0.5 + 0.5;
    return texture(cascades, vec4(place.xy, layer, place.z));
}

float soft_cascade(int cascade, vec3 position_world, vec3 normal_world) {
    float blur = SHADOW_TAPS > 4 ? 1.7 : 1.0;  // texels
    vec3 position_map = place_in_cascade(cascade, position_world, normal_world, blur + 0.5);
    float lit = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        vec2 aside = disc_point(tap) * (2.0 * blur / float(CASCADE_SIZE));
        lit += cascade_tap(cascade_texel_and_layer[cascade].y, position_map + vec3(aside, 0.0));
    }
    return lit / float(SHADOW_TAPS);
}

// Each map gives way to the next near its edge, and the last to plain light.
float key_shadow(vec3 position_world, vec3 normal_world) {
    float lit = 0.0, unsettled = 1.0;
    for (int cascade = 0; cascade < CASCADE_COUNT && unsettled > 0.0; cascade++) {
        float outward = outwardness(place_in_cascade(cascade, position_world, normal_world, 0.0));
        float share = unsettled * (1.0 - smoothstep(0.8, CASCADE_EDGE, outward));
        if (share > 0.0) lit += share * soft_cascade(cascade, position_world, normal_world);
        unsettled -= share;
    }
    return lit + unsettled;
}
