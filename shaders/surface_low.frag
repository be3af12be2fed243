// The low preset's pixel shader: one texture, and Phong shading for the moving lights and windows only.
// Takes: a point on a solid surface, in world space, from surface_low.vert.
// Gives: its finished display colour, so that no further pass has to touch the pixel.

#include "lib/lighting.glsl"
#include "lib/material.glsl"

uniform vec2 pixel_size;  // in clip space

in vec3 position_world;
in vec3 normal_world;
in vec2 map_uv;
in vec3 tint;
in vec3 steady_light;
in vec3 haze;

out vec4 display_out;

void main() {
    vec4 colour_texel = texture(colour_map, map_uv);
    Surface surface = Surface(
        position_world, normalize(normal_world), normalize(eye_world - position_world), material_gloss);

    Reflection total = Reflection(steady_light + material_glow * colour_texel.a, vec3(0.0));
    add_moving_lights(total, surface, surface.normal_world);
    add_beams(total, surface, surface.normal_world);

    vec3 light = tint * to_linear(colour_texel.rgb) * total.diffuse + total.specular + haze;
    display_out = vec4(develop(light, gl_FragCoord.xy * pixel_size - 1.0), 1.0);
}
