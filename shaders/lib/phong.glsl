// The Phong reflection model (Phong, 1975). All directions are unit vectors in world space.

struct Surface {
    vec3 position_world;
    vec3 normal_world;
    vec3 to_eye_world;
    float gloss;  // 0 is chalk, 1 is wet glass
};

// Light leaving a surface. Diffuse light is yet to be tinted by the surface's colour; highlights never are.
struct Reflection {
    vec3 diffuse;
    vec3 specular;
};

// Lambert's law: light that arrives at a slant is spread over more surface.
float diffuse_term(Surface surface, vec3 to_light_world) {
    return max(dot(surface.normal_world, to_light_world), 0.0);
}

// Close to pow(x, n) for x near 1, in a few multiplications (Lyon, 1993): for many lights a pixel, and no GPU.
float near_power(float x, float n) {
    float root = max(1.0 - (1.0 - x) * n / 8.0, 0.0);
    root *= root;
    root *= root;
    return root * root;
}

// Brightest where the mirrored ray meets the eye. A glossier surface has a tighter, stronger highlight.
float specular_term(Surface surface, vec3 to_light_world) {
    vec3 mirrored_world = reflect(-to_light_world, surface.normal_world);
    float alignment = max(dot(mirrored_world, surface.to_eye_world), 1e-4);  // pow(0, y) is NaN on some GPUs
    float shininess = 4.0 + 124.0 * surface.gloss * surface.gloss;
    return surface.gloss * surface.gloss * (SHARP_LAMPS ? near_power(alignment, shininess) : pow(alignment, shininess));
}

// Adds one light's share. The highlight is scaled by Lambert's term too, so that it dies at the terminator.
void add_light(inout Reflection total, Surface surface, vec3 to_light_world, vec3 arriving) {
    vec3 received = arriving * diffuse_term(surface, to_light_world);
    total.diffuse += received;
    total.specular += received * specular_term(surface, to_light_world);
}

// The inverse square law, kept finite at the light by the 1, and eased to exactly zero at `reach`.
float falloff(float distance_squared, float reach) {
    float share_squared = distance_squared / (reach * reach);
    float window = max(1.0 - share_squared * share_squared, 0.0);
    return window * window / (1.0 + distance_squared);
}
