// Takes: no vertices; the vertex number picks a corner.
// Gives: a rectangle that covers the target, with coordinates from 0 to 1 across it.

out vec2 screen_uv;

void main() {
    screen_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(screen_uv * 2.0 - 1.0, 0.0, 1.0);
}
