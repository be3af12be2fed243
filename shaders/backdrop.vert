// Takes: no vertices; the vertex number picks a corner.
// Gives: a rectangle that covers the target at the far plane, and where each corner lies in the backdrop's picture.

uniform vec4 shown_part;  // of the picture. xy: its middle; zw: its width and height

out vec2 map_uv;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    map_uv = shown_part.xy + corner * shown_part.zw;
    gl_Position = vec4(2.0 * corner, 1.0, 1.0);
}
