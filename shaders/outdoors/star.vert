// Takes: one star an instance, in equatorial space; the vertex number picks a corner of its square.
// Gives: that corner in clip space, on the far plane, and the star's light after the air and the clouds.

#include "lib/frame.glsl"
#include "lib/air.glsl"
#include "lib/sky.glsl"

layout(location = 0) in vec3 ray_equatorial;
layout(location = 1) in vec3 star_light;

uniform vec2 pixel_size;  // in clip space

out vec2 corner;
flat out vec3 light;

void main() {
    vec3 ray_world = mat3(equatorial_to_world) * ray_equatorial;
    float twinkle = 1.0 + 0.25 * (1.0 - ray_world.y) * sin(time * 5.0 + float(gl_InstanceID));
    float shown = smoothstep(0.02, 0.3, ray_world.y)
        * (1.0 - cloud_cover(cloud_depth(cloud_uv(ray_world)), ray_world))
        * (1.0 - smoothstep(0.99, 0.999, dot(ray_world, to_moon_world)));
    light = star_light * (2.2 * starriness * starriness * shown * twinkle);

    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float radius = max(1.0, 0.0026 / pixel_size.y) * (1.35 + min(star_light.g * 1.5, 0.9));  // pixels
    vec4 centre_clip = world_to_clip * vec4(ray_world, 0.0);  // a direction, so infinitely far
    gl_Position = vec4(centre_clip.xy + corner * pixel_size * (radius * centre_clip.w), centre_clip.ww);
    if (shown == 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
