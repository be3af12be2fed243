// Takes: the nearest surface of a ghost, in world space, from surface.vert.
// Gives: light to add: bright at the outline, faint across the middle, in bands that drift upward.

#include "lib/frame.glsl"
#include "lib/colour.glsl"
#include "lib/air.glsl"
#include "lib/material.glsl"

centroid in vec3 position_world;
centroid in vec3 face_normal_world;
centroid in vec4 tint;
in vec2 map_uv;

out vec4 light_out;

void main() {
    float edge = edge_term(normalize(face_normal_world), normalize(eye_world - position_world));
    vec4 colour_texel = texture(colour_map, map_uv);
    float clothing = dot(colour_texel.rgb, vec3(0.33));
    float bands = 0.8 + 0.2 * sin(position_world.y * 26.0 - time * 3.0);
    float brightness = 2.6 * edge + (0.08 + 0.9 * clothing * clothing) * bands + 0.3 * material_glow * colour_texel.a;

    // One that walks through the camera fades, rather than filling the screen.
    float presence = tint.a * smoothstep(0.6, 1.8, distance(position_world, eye_world));
    vec3 light = tint.rgb * brightness * presence * clearness(position_world);
    light_out = vec4(glow_output(light), 0.4 * presence);
}
