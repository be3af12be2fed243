// While one level of detail gives way to another, each has its own share of the pixels.
// Only the program with FADING true pays for the pattern.

uniform float fade;  // the share that an arriving level has; or if negative, that a leaving one has lost

bool is_faded() {
    return FADING && (pixel_noise() < abs(fade)) != (fade > 0.0);
}
