// Takes: a triangle in world space.
// Gives: a copy in the clip space of each layer that it touches: the faces of a cube map, or one map a beam.
// The depth buffer then keeps the distance to whatever is nearest the light.

layout(triangles) in;
layout(triangle_strip, max_vertices = 18) out;

uniform int layer_count;
uniform mat4 world_to_layer[6];

// True if all three corners are beyond the same side of the layer's view.
bool misses(vec4 a, vec4 b, vec4 c) {
    vec3 past_high = min(min(a.xyz - a.w, b.xyz - b.w), c.xyz - c.w);
    vec3 past_low = min(min(-a.xyz - a.w, -b.xyz - b.w), -c.xyz - c.w);
    return any(greaterThan(max(past_high, past_low), vec3(0.0)));
}

void main() {
    for (int layer = 0; layer < layer_count; layer++) {
        mat3x4 corners_clip = world_to_layer[layer]
            * mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position);
        if (misses(corners_clip[0], corners_clip[1], corners_clip[2])) continue;
        for (int corner = 0; corner < 3; corner++) {
            gl_Layer = layer;
            gl_Position = corners_clip[corner];
            EmitVertex();
        }
        EndPrimitive();
    }
}
