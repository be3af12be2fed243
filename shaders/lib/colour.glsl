// Between linear light, which adds up as physics says, and display colour, which files and screens hold.

// The games' two curves are least-squares fits, within two 8-bit steps of what they stand for, because pow and sqrt
// are dear when a processor stands in for the GPU.

// The sRGB curve.
vec3 to_linear(vec3 display) {
    return display * (0.031 + display * (0.613 + display * 0.356));
}

// Its inverse, exactly, for the lab's pictures of light that is not tone mapped.
vec3 to_display(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

// Squeezes unbounded light into 0 to 1 with a film's toe and shoulder (Narkowicz's curve for ACES, 2015), and
// encodes that as sRGB.
vec3 tone_map(vec3 light) {
    return min(light * (1.0229 * light + 0.09483) / (light * (light + 0.21713) + 0.018508), 1.0);
}

// The whole way from light to the screen.
vec3 develop(vec3 light) {
    float luminance = dot(light, vec3(0.2126, 0.7152, 0.0722));
    return tone_map(mix(vec3(luminance), light, saturation) * exposure);
}

// What a glowing effect adds to the target: light itself, or where no finish pass follows, about how it shows.
vec3 glow_output(vec3 light) {
    if (HIGH_DYNAMIC_RANGE) return light;
    light *= exposure * 2.2;
    return light / (1.0 + 0.8 * light);
}
