// While one level of detail gives way to another, each has its own share of the pixels.
// Only the program with FADING true can discard, since that forbids testing depth before shading.

uniform float fade;  // the share that an arriving level has; or if negative, that a leaving one has lost

bool is_faded() {
    return FADING && (pixel_noise() < abs(fade)) != (fade > 0.0);
}
