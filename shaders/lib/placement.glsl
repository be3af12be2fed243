// Takes a vertex from its mesh into the world: first posed by its joints, then placed as one instance of many.

layout(location = 0) in vec3 position_model;
layout(location = 1) in vec3 normal_model;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 vertex_colour;
layout(location = 4) in vec4 tangent_model;  // w is -1 where the texture is mirrored
layout(location = 5) in uvec4 joints;
layout(location = 6) in vec4 weights;
layout(location = 7) in uvec4 more_joints;
layout(location = 8) in vec4 more_weights;

// These advance once an instance. An affine matrix is three rows, so `point * rows` transforms a point.
layout(location = 9) in mat3x4 instance_rows;
layout(location = 12) in vec4 instance_tint;
layout(location = 13) in mat3 instance_dye_shifts;  // see outdoors/model_material.glsl

uniform samplerBuffer palettes;  // three rows a joint, for every instance of every model in the frame
uniform ivec3 skin;              // this model's first joint there; its joints an instance; its joints a vertex

bool has_more_joints() {
    return skin.z > 4;
}

mat3x4 joint_rows(uint joint) {
    int first = 3 * (skin.x + gl_InstanceID * skin.y + int(joint));
    return mat3x4(texelFetch(palettes, first), texelFetch(palettes, first + 1), texelFetch(palettes, first + 2));
}

// Linear blend skinning: the weighted mean of where each joint would carry the vertex.
mat3x4 blend_joints(uvec4 four, vec4 shares) {
    return joint_rows(four.x) * shares.x + joint_rows(four.y) * shares.y
         + joint_rows(four.z) * shares.z + joint_rows(four.w) * shares.w;
}

mat4 model_to_world() {
    if (!SKINNED) return transpose(mat4(instance_rows));
    mat3x4 pose_rows = blend_joints(joints, weights);
    if (has_more_joints()) pose_rows += blend_joints(more_joints, more_weights);
    return transpose(mat4(pose_rows) * mat4(instance_rows));
}
