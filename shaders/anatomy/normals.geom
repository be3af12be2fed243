// Takes: a triangle and its corners' normals, in world space.
// Gives: a short line in clip space along each normal, coloured by the way that it points.

#include "lib/frame.glsl"

layout(triangles) in;
layout(line_strip, max_vertices = 6) out;

uniform float normal_length;

in vec3 normal_world[];

out vec3 line_display;

void main() {
    for (int corner = 0; corner < 3; corner++) {
        for (int end = 0; end < 2; end++) {
            vec3 offset_world = normal_world[corner] * normal_length * float(end);
            line_display = normal_world[corner] * 0.5 + 0.5;
            gl_Position = world_to_clip * (gl_in[corner].gl_Position + vec4(offset_world, 0.0));
            EmitVertex();
        }
        EndPrimitive();
    }
}
