// Everything that a surface under the sky needs.

#include "lib/lighting.glsl"
#include "lib/sky.glsl"
#include "lib/cascades.glsl"
#include "lib/lamplight.glsl"

// Light from the dome, the ground and the walls. The less `openness` to the sky, the more of it is bounced, and warm.
vec3 shade_term(vec3 normal_world, float openness) {
    float turned_away = 0.45 - 0.4 * dot(normal_world.xz, to_key_world.xz);
    vec3 from_the_glow = glow_colour * 0.09 * max(dot(normal_world.xz, to_sun_world.xz) + 0.3, 0.0);
    vec3 from_the_walls = ambient_below * ((1.0 - openness) * min(2.0 * openness, 1.0));  // which hide the sky
    return (ambient_term(normal_world) + from_the_glow) * openness + from_the_walls
         + bounce_colour * turned_away * (0.3 + 0.7 * openness);
}

// The share of light that glass reflects (Schlick, 1994), raised head-on so that a window shows from the front.
float fresnel_term(vec3 normal_world, vec3 to_eye_world) {
    return 0.14 + 0.86 * edge_term(normal_world, to_eye_world);
}

// What a mirror shows: the sky, above a made-up row of houses.
vec3 surroundings(vec3 ray_world) {
    float roofline = 0.12 + 0.07 * sin(ray_world.x * 9.0) + 0.07 * sin(ray_world.z * 13.0);
    float softness = HIGH_DYNAMIC_RANGE ? 0.03 : 0.3;
    vec3 houses = ambient_below * (1.0 + 0.6 * ray_world.y);
    return mix(houses, 1.6 * sky_light(ray_world), smoothstep(-softness, softness, ray_world.y - roofline));
}

// The light that leaves a surface, by Phong shading.
vec3 outdoor_light(Surface surface, vec3 face_normal_world, vec3 albedo, float openness) {
    Reflection total = Reflection(shade_term(surface.normal_world, openness), vec3(0.0));
    float faces_key = clamp(dot(face_normal_world, to_key_world) * 12.0, 0.0, 1.0);  // bumps catch no light from behind
    if (faces_key > 0.0) {
        float lit = faces_key * key_shadow(surface.position_world, face_normal_world);
        add_light(total, surface, to_key_world, key_colour * lit);
    }
    if (lamps_are_lit()) {
        total.diffuse += lamplight_colour * lamplight_term(from_lamplight_corner(surface.position_world), surface.normal_world);
    }
    for (int light = 0; light < light_count; light++) {
        vec3 from_light_world = surface.position_world - light_sphere[light].xyz;
        add_light(total, surface, normalize(-from_light_world), light_arriving(light, from_light_world));
    }
    return albedo * total.diffuse + total.specular;
}
