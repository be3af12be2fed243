// The classic reflection model that the lab's four shadings share. They differ in where they call it, and in
// how they find the highlight. Directions are unit vectors in world space; colours are linear.

#include "lib/frame.glsl"
#include "lib/colour.glsl"

// The lab's sliders. The light is so far off that its direction is the same everywhere.
uniform vec3 to_light_world;
uniform vec3 sun_colour;
uniform vec3 surface_colour;
uniform float ambient;
uniform float diffuse;
uniform float specular;
uniform float shininess;

// Phong (1975): how nearly the light's mirror image points at the eye.
float phong_alignment(vec3 normal_world, vec3 position_world) {
    vec3 to_eye_world = normalize(eye_world - position_world);
    return dot(reflect(-to_light_world, normal_world), to_eye_world);
}

// Blinn (1977): how nearly the surface faces half way between the light and the eye. That angle is about half of
// Phong's, so the same shininess gives a wider highlight. It takes about four times as much to match.
float blinn_alignment(vec3 normal_world, vec3 position_world) {
    vec3 to_eye_world = normalize(eye_world - position_world);
    return dot(normal_world, normalize(to_light_world + to_eye_world));
}

vec3 reflected_light(vec3 normal_world, float alignment) {
    float facing = max(dot(normal_world, to_light_world), 0.0);  // Lambert's law
    float highlight = pow(max(alignment, 1e-6), shininess);      // pow(0, y) is NaN on some GPUs
    highlight *= smoothstep(0.0, 0.1, facing);                   // none where the light does not fall
    return surface_colour * (ambient + diffuse * facing * sun_colour) + specular * highlight * sun_colour;
}
