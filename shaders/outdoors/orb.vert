// Takes: no vertices. Instance 0 is the sun and 1 the moon; the vertex number picks a corner of its square.
// Gives: that corner in clip space, on the far plane, and the square's axes in world space.

#include "lib/frame.glsl"

const float ORB_RADIUS = 0.024;  // radians: five times life, since a screen shows the sky so small

out vec2 corner;
out vec3 ray_world;
flat out mat3 orb_to_world;
flat out int is_moon;

void main() {
    is_moon = gl_InstanceID;
    vec3 centre_world = is_moon == 1 ? to_moon_world : to_sun_world;
    vec3 across_world = normalize(cross(centre_world, equatorial_to_world[2].xyz));
    orb_to_world = mat3(across_world, cross(across_world, centre_world), -centre_world);

    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    ray_world = orb_to_world * vec3(corner * ORB_RADIUS, -1.0);
    gl_Position = (world_to_clip * vec4(ray_world, 0.0)).xyww;
}
