// Takes: a skinned mesh's vertex in model space, and its instance.
// Gives: the vertex in clip space, and its joints' paints, mixed by the very weights that mix their matrices.

#include "lib/frame.glsl"
#include "lib/placement.glsl"

uniform samplerBuffer joint_paints;  // rgb: a display colour; a: 1 for a joint whose weight is to be read

centroid out vec4 paint;
centroid out float facing;  // 1 where the surface faces the eye, and 0 at its outline

vec4 blend_paints(uvec4 four, vec4 shares) {
    vec4 blended = vec4(0.0);
    for (int slot = 0; slot < 4; slot++) {
        blended += texelFetch(joint_paints, int(four[slot])) * shares[slot];
    }
    return blended;
}

void main() {
    paint = blend_paints(joints, weights);
    if (has_more_joints()) paint += blend_paints(more_joints, more_weights);

    mat4 to_world = model_to_world();
    vec4 position_world = to_world * vec4(position_model, 1.0);
    facing = abs(dot(normalize(mat3(to_world) * normal_model), normalize(eye_world - position_world.xyz)));
    gl_Position = world_to_clip * position_world;
}
