// The low preset's vertex shader for scenery whose lamps must be shaded per pixel.
// With no GPU, reading a table for each pixel is dear, so the tile's lamps are read here, once a triangle.
// Takes: a mesh's vertex in model space, and its instance.
// Gives: the vertex in clip and world space, and its tile's lamps.

#include "lib/lighting.glsl"
#include "lib/placement.glsl"
#include "lib/material.glsl"

out vec3 position_world;
out vec3 normal_world;
out vec2 map_uv;
out vec3 tint;
flat out vec4 lamp_spheres[LAMPS_PER_TILE];
flat out vec4 lamp_colours[LAMPS_PER_TILE];  // w is the lamp's number, or -1

// A flat value comes from a triangle's last corner, which has its least u and v. So a step toward more of both,
// and off the surface, lands in the triangle's own tile and not in a neighbour.
vec3 inward_model() {
    return 0.1 * (normal_model + tangent_model.xyz + cross(normal_model, tangent_model.xyz) * tangent_model.w);
}

void main() {
    mat4 to_world = model_to_world();
    position_world = (to_world * vec4(position_model, 1.0)).xyz;
    normal_world = normalize(mat3(to_world) * normal_model);
    map_uv = uv;
    tint = instance_tint.rgb * vertex_colour.rgb * material_colour;
    gl_Position = world_to_clip * vec4(position_world, 1.0);

    int list = lamp_list_at((position_world + mat3(to_world) * inward_model()).xz);
    for (int slot = 0; slot < LAMPS_PER_TILE; slot++) {
        int lamp = texelFetch(tile_lamps, list + slot).r;
        lamp_spheres[slot] = texelFetch(lamp_table, 2 * max(lamp, 0));
        lamp_colours[slot] = vec4(texelFetch(lamp_table, 2 * max(lamp, 0) + 1).rgb, lamp);
    }
}
