// For the lab: one ingredient of a surface's light, by itself. SHOWN_TERM is 0 in the games, and the compiler
// then drops all of this.

const int NORMAL_TERM = 1;
const int ALBEDO_TERM = 2;
const int AMBIENT_TERM = 3;
const int DIFFUSE_TERM = 4;

// The normal and the albedo are display colours. The other three are linear light, and add up to the lit surface.
vec3 shown_term(Surface surface, vec3 albedo, Reflection total) {
    vec3 ambient = ambient_term(surface.normal_world);
    if (SHOWN_TERM == NORMAL_TERM) return surface.normal_world * 0.5 + 0.5;
    if (SHOWN_TERM == ALBEDO_TERM) return to_display(albedo);
    if (SHOWN_TERM == AMBIENT_TERM) return albedo * ambient;
    if (SHOWN_TERM == DIFFUSE_TERM) return albedo * max(total.diffuse - ambient, 0.0);
    return total.specular;
}
