// Between linear light, which adds up as physics says, and display colour, which files and screens hold.

// The sRGB curve and its inverse, as least-squares cubics. Each is within two 8-bit steps of the standard,
// and far cheaper than pow when a processor stands in for the GPU.
vec3 to_linear(vec3 display) {
    return display * (0.031 + display * (0.613 + display * 0.356));
}

vec3 to_display(vec3 light) {
    vec3 root = sqrt(light + 0.001) - sqrt(0.001);
    return root * (1.3735 + root * (-0.6042 + root * 0.2643));
}

// Squeezes unbounded light into 0 to 1 with a film's toe and shoulder (Narkowicz's fit to ACES, 2015).
vec3 tone_map(vec3 light) {
    return clamp(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 0.0, 1.0);
}

// The whole way from light to the screen. `from_centre` runs from -1 to 1 across the picture.
vec3 develop(vec3 light, vec2 from_centre) {
    light = mix(vec3(dot(light, vec3(0.2126, 0.7152, 0.0722))), light, saturation);
    float outward = dot(from_centre, from_centre) * 0.5;
    vec3 display = to_display(tone_map(light * exposure * (1.0 - vignette * outward)));
    // A wash closes in from the edges, and covers the centre last.
    float cover = clamp(wash_display.a * (wash_display.a + 1.6 * outward), 0.0, 1.0);
    return mix(display, wash_display.rgb, cover);
}

// What a glowing effect adds to the target: light itself, or where no finish pass follows, about how it shows.
vec3 glow_output(vec3 light) {
    if (HIGH_DYNAMIC_RANGE) return light;
    light *= exposure * 2.2;
    return light / (1.0 + 0.8 * light) * (1.0 - wash_display.a * wash_display.a);
}
