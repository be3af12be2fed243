// Light that comes from no one place: the ambient glow, and fog.

// The sky is above and the ground below, so even unlit shapes have form.
vec3 ambient_term(vec3 normal_world) {
    return mix(ambient_below, ambient_above, normal_world.y * 0.5 + 0.5);
}

// 0 where a surface faces the eye and 1 at its outline: the cheap cousin of Fresnel's law.
float edge_term(vec3 normal_world, vec3 to_eye_world) {
    float edge = 1.0 - clamp(dot(normal_world, to_eye_world), 0.0, 1.0);
    return edge * edge * edge;
}

// The share of light that survives the way to the eye (the Beer-Lambert law).
float clearness(vec3 position_world) {
    return exp(-fog_density * distance(position_world, eye_world));
}
