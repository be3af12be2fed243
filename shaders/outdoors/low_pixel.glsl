// The low preset's outdoor lighting, second half: what low_vertex.glsl leaves to the pixels.

in vec3 steady_light;
in vec4 tint_and_slant;
in vec3 veil;
in vec3 position_near_map;
in vec3 position_far_map;
in vec3 position_lamps;
in vec3 facing_world;

#include "outdoors/low_direct.glsl"

// The linear light that a pixel of that linear colour sends to the eye, before the veil.
vec3 light_pixel(vec3 paint) {
    return paint * (SKINNED ? steady_light : steady_light + direct_light());
}
