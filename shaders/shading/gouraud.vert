// Gouraud shading (1971): the light is worked out at each vertex, and the rasteriser blends it across the
// triangle. That is cheap, but a highlight that falls between vertices is lost.
// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex in clip space, and the linear light that it sends to the eye.

#include "lib/placement.glsl"
#include "shading/reflection.glsl"

out vec3 light;

void main() {
    mat4 to_world = model_to_world();
    vec3 position_world = (to_world * vec4(position_model, 1.0)).xyz;
    vec3 normal_world = normalize(mat3(to_world) * normal_model);
    light = reflected_light(normal_world, phong_alignment(normal_world, position_world));
    gl_Position = world_to_clip * vec4(position_world, 1.0);
}
