// Flat shading: the light is worked out once for each triangle, at its middle, with the normal of its plane.
// Takes: a triangle in clip and world space. Its corners' own normals are not used.
// Gives: the same triangle, with one light at all three corners.

#include "shading/reflection.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

in vec3 position_world[];

out vec3 light;

void main() {
    vec3 a = position_world[0], b = position_world[1], c = position_world[2];
    vec3 normal_world = normalize(cross(b - a, c - a));
    vec3 face_light = reflected_light(normal_world, phong_alignment(normal_world, (a + b + c) / 3.0));
    for (int corner = 0; corner < 3; corner++) {
        light = face_light;
        gl_Position = gl_in[corner].gl_Position;
        EmitVertex();
    }
    EndPrimitive();
}
