// Takes: a triangle in world space.
// Gives: the same in clip space, with a coordinate for each corner that is 1 there and 0 on the opposite edge.

#include "lib/frame.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

out vec3 barycentric;

void main() {
    for (int corner = 0; corner < 3; corner++) {
        barycentric = vec3(equal(ivec3(corner), ivec3(0, 1, 2)));
        gl_Position = world_to_clip * gl_in[corner].gl_Position;
        EmitVertex();
    }
    EndPrimitive();
}
