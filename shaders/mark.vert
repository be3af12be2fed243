// Takes: one strip on the floor an instance, as its two edges in world space; the vertex number picks a corner.
// Gives: that corner in clip space, and in the strip's own space: metres across it and along it.

#include "lib/frame.glsl"
#include "lib/air.glsl"

const float FLOOR_HEIGHT = 0.03;  // above any rug

layout(location = 0) in vec4 start_world;  // x and z of its middle, then from there to its side
layout(location = 1) in vec4 end_world;
layout(location = 2) in vec4 measures;     // metres along and strength, at the start and then at the end
layout(location = 3) in vec4 light_and_shape;
layout(location = 4) in vec4 shape_values;

out vec2 point_strip;
out float strength;
flat out float half_width;
flat out vec3 light;
flat out int shape;
flat out vec4 values;

void main() {
    bool at_end = gl_VertexID >= 2;
    float side = float(gl_VertexID & 1) * 2.0 - 1.0;
    vec4 edge_world = at_end ? end_world : start_world;
    vec2 measure = at_end ? measures.zw : measures.xy;
    vec3 position_world = vec3(edge_world.xy + side * edge_world.zw, FLOOR_HEIGHT).xzy;

    half_width = length(edge_world.zw);
    point_strip = vec2(side * half_width, measure.x);
    strength = measure.y * clearness(position_world);
    light = light_and_shape.rgb;
    shape = int(light_and_shape.a);
    values = shape_values;
    gl_Position = world_to_clip * vec4(position_world, 1.0);
}
