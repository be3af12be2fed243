// Takes: no vertices; the vertex number picks a corner.
// Gives: a rectangle that covers the target at the far plane, and the ray from the eye through it in world space.

#include "lib/frame.glsl"

out vec3 ray_world;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    // The matrix's x and y rows are the camera's right and up, each times its zoom; its w row points ahead.
    mat4 rows = transpose(world_to_clip);
    vec3 right = rows[0].xyz, up = rows[1].xyz;
    ray_world = rows[3].xyz + corner.x * right / dot(right, right) + corner.y * up / dot(up, up);
    gl_Position = vec4(corner, 1.0, 1.0);
}
