// Takes: one sprite an instance, in world space; the vertex number picks a corner of its square.
// Gives: that corner in clip space, facing the camera or lying flat.

#include "lib/frame.glsl"
#include "lib/air.glsl"
#include "lib/sprite_shapes.glsl"

layout(location = 0) in vec4 sphere_world;  // centre, radius
layout(location = 1) in vec4 light_and_cover;
layout(location = 2) in float shape_number;

out vec2 corner;
flat out vec4 paint;
flat out int shape;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    shape = int(shape_number);
    paint = light_and_cover * clearness(sphere_world.xyz);

    vec3 offset_world = right_world * corner.x + up_world * corner.y;
    if (shape == BLOT) offset_world = vec3(corner.x, 0.0, -corner.y);
    if (shape == FLAME) {
        // The tip sways, each flame to its own beat. The light that it gives stays steady.
        float beat = time * 4.0 + dot(sphere_world.xz, vec2(5.3, 7.1));
        float sway = 0.08 * (corner.y + 1.0) * sin(beat) * sin(beat * 0.37);
        offset_world = right_world * (corner.x * 0.5 + sway) + vec3(0.0, corner.y, 0.0);
    }
    if (shape == HALO) {
        // Drawn nearer than its light, so that the wall behind does not cut it, and faded before it fills the view.
        vec3 to_eye_world = eye_world - sphere_world.xyz;
        offset_world += normalize(to_eye_world) * 0.8;
        paint *= smoothstep(1.0, 4.0, length(to_eye_world) / sphere_world.w);
    }
    gl_Position = world_to_clip * vec4(sphere_world.xyz + offset_world * sphere_world.w, 1.0);
}
