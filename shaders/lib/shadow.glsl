// Shadows of furniture and characters, from the depth maps that shadow.geom draws.
// Each function gives 1 in the light and 0 in shadow, and 1 always where the preset has no such map.

uniform samplerCubeShadow light_shadow_map;
uniform samplerCubeShadow first_key_shadow_map;
uniform samplerCubeShadow second_key_shadow_map;
uniform sampler2DArrayShadow beam_shadow_maps;

// The `tap`-th of SHADOW_TAPS points that cover the unit disc evenly, like sunflower seeds (Vogel, 1979).
vec2 disc_point(int tap) {
    float angle = float(tap) * 2.399963;
    return sqrt((float(tap) + 0.5) / float(SHADOW_TAPS)) * vec2(cos(angle), sin(angle));
}

// The depth that a cube map's 90 degree cameras record for a point at that offset from the light.
float cube_depth(vec3 from_light_world, float near) {
    vec3 extent = abs(from_light_world);
    float ahead = max(extent.x, max(extent.y, extent.z));
    return SHADOW_FAR * (ahead - near) / (ahead * (SHADOW_FAR - near));
}

// Percentage-closer filtering: the share of nearby rays that reach as far as this point.
float cube_shadow(samplerCubeShadow map, vec3 from_light_world, vec3 normal_world, float near) {
    float blur = 0.008 + 0.012 * length(from_light_world);  // metres
    from_light_world += normal_world * blur * 1.3;  // so that no tap dips under the surface itself
    vec3 across = normalize(cross(from_light_world, vec3(0.01, 1.0, 0.02)));
    vec3 upward = normalize(cross(from_light_world, across));
    float lit = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        vec3 ray = from_light_world + mat2x3(across, upward) * disc_point(tap) * blur;
        lit += texture(map, vec4(ray, min(cube_depth(ray * 0.99, near), 1.0)));
    }
    return lit / float(SHADOW_TAPS);
}

float light_shadow(int light, vec3 from_light_world, vec3 normal_world) {
    if (!LIGHT_SHADOWS || light > 0) return 1.0;
    return cube_shadow(light_shadow_map, from_light_world, normal_world, LIGHT_SHADOW_NEAR);
}

float lamp_shadow(int lamp, vec3 from_lamp_world, vec3 normal_world) {
    if (KEY_SHADOWS && lamp == key_lamps.x) {
        float lit = cube_shadow(first_key_shadow_map, from_lamp_world, normal_world, LAMP_SHADOW_NEAR);
        return mix(1.0, lit, key_strengths.x);
    }
    if (KEY_SHADOWS && lamp == key_lamps.y) {
        float lit = cube_shadow(second_key_shadow_map, from_lamp_world, normal_world, LAMP_SHADOW_NEAR);
        return mix(1.0, lit, key_strengths.y);
    }
    return 1.0;
}

// One tap, for the air in a shaft, where many slices average out.
float hard_beam_shadow(int beam, vec3 position_beam) {
    if (!KEY_SHADOWS) return 1.0;
    vec3 place = position_beam * 0.5 + 0.5;
    return texture(beam_shadow_maps, vec4(place.xy, float(beam), place.z - 0.006));
}

float beam_shadow(int beam, vec3 position_beam) {
    float lit = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        lit += hard_beam_shadow(beam, position_beam + vec3(disc_point(tap) * 0.03, 0.0));
    }
    return lit / float(SHADOW_TAPS);
}
