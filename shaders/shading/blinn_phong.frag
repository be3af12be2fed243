// Blinn-Phong shading (1977): as phong.frag, but with the half vector, which stretches a highlight at a glancing
// angle as a wet road does.
// Takes: a point on a surface, in world space, from placed.vert.
// Gives: its display colour.

#include "shading/reflection.glsl"

in vec3 position_world;
in vec3 normal_world;

out vec4 display_out;

void main() {
    vec3 unit_normal_world = normalize(normal_world);
    float alignment = blinn_alignment(unit_normal_world, position_world);
    display_out = vec4(to_display(reflected_light(unit_normal_world, alignment)), 1.0);
}
