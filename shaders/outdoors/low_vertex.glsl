// The low preset's outdoor lighting, first half. With no GPU each pixel is dear, so all that changes slowly across
// a triangle is worked out at its corners (Gouraud, 1971). low_pixel.glsl adds the shadows and the lamps.

out vec3 steady_light;    // yet to be multiplied by the colour map
out vec4 tint_and_slant;  // what the key light and lamps are multiplied by; and Lambert's term for the key light
out vec3 veil;            // haze and reflection, which are added over all that
out vec3 position_near_map;
out vec3 position_far_map;
out vec3 position_lamps;
out vec3 facing_world;

#include "outdoors/low_direct.glsl"

void light_vertex(vec3 position_world, vec3 normal_world, vec3 tint, float openness, vec3 emission, float mirror) {
    vec3 to_eye_world = normalize(eye_world - position_world);
    float mirrored = mirror * fresnel_term(normal_world, to_eye_world);
    vec4 air = haze(position_world);
    veil = air.rgb + surroundings(reflect(-to_eye_world, normal_world)) * (mirrored * air.a);

    float shown = air.a * (1.0 - mirrored);
    steady_light = (tint * shade_term(normal_world, openness) + emission) * shown;
    tint_and_slant = vec4(tint * shown, max(dot(normal_world, to_key_world), 0.0));

    position_near_map = place_in_cascade(0, position_world, normal_world, 1.3);
    position_far_map = place_in_cascade(1, position_world, normal_world, 1.3);
    position_lamps = from_lamplight_corner(position_world);
    facing_world = normal_world;
    if (is_night()) steady_light += tint_and_slant.rgb * shadowed_key_light();
    if (SKINNED) steady_light += direct_light();
    gl_Position = world_to_clip * vec4(position_world, 1.0);
}
