// Motes of dust, which need no memory: each one's place follows from its number and the time.
// Takes: no vertices. Each instance is a mote, and the vertex number picks a corner of its square.
// Gives: that corner in clip space, and the light that the mote catches, for sprite.frag.

#include "lib/lighting.glsl"
#include "lib/sprite_shapes.glsl"

const vec3 CLOUD_SIZE = vec3(9.0, 3.0, 9.0);  // metres; it repeats, so the camera never leaves it
const float MOTE_RADIUS = 0.004;

out vec2 corner;
flat out vec4 paint;
flat out int shape;

void main() {
    // Multiples of these irrational numbers fill a cube evenly (Roberts, 2018).
    vec3 scatter = fract(float(gl_InstanceID) * vec3(0.8191725, 0.6710436, 0.5497005));
    vec3 drift = 0.25 * sin(time * 0.2 + scatter.yzx * 90.0) + time * vec3(0.02, -0.015, 0.01);
    vec3 origin_world = vec3(eye_world.x, 0.0, eye_world.z) - CLOUD_SIZE * vec3(0.5, 0.0, 0.5);
    vec3 mote_world = origin_world + mod(scatter * CLOUD_SIZE + drift - origin_world, CLOUD_SIZE);

    vec3 caught = vec3(0.0);
    for (int light = 0; light < light_count; light++) {
        vec3 from_light_world = mote_world - light_sphere[light].xyz;
        caught += 0.03 * light_arriving(light, from_light_world)
            * wall_shadow(light_horizons, LIGHT_DIRECTIONS, light, from_light_world.xz);
    }
    for (int beam = 0; beam < beam_count; beam++) {
        caught += 0.3 * beam_colour[beam] * through_window(beam_panes[beam], to_beam_space(beam, mote_world));
    }

    float range = distance(mote_world, eye_world);
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    paint = vec4(caught * smoothstep(0.6, 1.5, range) * (1.0 - smoothstep(3.0, 4.5, range)), 0.0);
    shape = BLOT;
    vec3 offset_world = (right_world * corner.x + up_world * corner.y) * MOTE_RADIUS * (1.0 + 0.25 * range);
    gl_Position = world_to_clip * vec4(mote_world + offset_world, 1.0);
}
