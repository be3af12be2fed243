// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex in clip space; and in world space, what a fragment shader needs to light it.

#include "lib/frame.glsl"
#include "lib/placement.glsl"
#include "lib/material.glsl"

// Centroid sampling keeps values in range at the multisampled edges of thin triangles.
centroid out vec3 position_world;
centroid out vec3 face_normal_world;
centroid out mat3 map_to_world;  // turns a normal map's vectors
centroid out vec4 tint;
out vec3 pixel_world;  // not by centroid, which on llvmpipe draws triangles' edges into the sun's shadows
out vec2 map_uv;
flat out mat3 dye_shifts;

// A ghost is drawn twice, and both passes must find exactly the same depths.
invariant gl_Position;

void main() {
    mat4 to_world = model_to_world();
    mat3 turn = mat3(to_world);  // good for normals too, since models are scaled evenly or nearly
    mat3 tangent_to_model = mat3(
        tangent_model.xyz, cross(normal_model, tangent_model.xyz) * tangent_model.w, normal_model);

    position_world = (to_world * vec4(position_model, 1.0)).xyz;
    pixel_world = position_world;
    face_normal_world = turn * normal_model;
    map_to_world = normals_in_model_space ? turn : turn * tangent_to_model;
    tint = instance_tint * vec4(vertex_colour.rgb * material_colour, 1.0);
    map_uv = uv;
    dye_shifts = instance_dye_shifts;
    gl_Position = world_to_clip * vec4(position_world, 1.0);
}
