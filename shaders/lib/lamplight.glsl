// The light of all the lamps near a point, from one texel of a map of the floor plan.
// engine/scene/outdoors/lamplight.py makes it: w is the sum of 1 / (1 + d²) over the lamps in sight, with d measured
// level, and xyz / w is the mean of their places, weighted the same way.

uniform sampler2D lamplight_map;

const float LAMP_BOUNCE = 0.22;  // the share of lamplight that pale walls pass round to every side
const float LAMP_SOFTNESS = 4.0;  // square metres added to d², so that a white wall by a lamp is not burnt out

// Multiply it by lamplight_colour. `position_lamps` is in metres from the map's corner.
float lamplight_term(vec3 position_lamps, vec3 normal_world) {
    vec2 map_uv = (position_lamps.xz + 0.3 * normal_world.xz) / LAMPLIGHT_SIDE;  // a wall asks of the tile before it
    vec4 texel = textureLod(lamplight_map, map_uv, 0.0);
    float spread = 1.0 / (texel.w + 1e-6);  // 1 + d², were it all one lamp
    vec3 to_lamp_world = texel.xyz * spread - position_lamps;
    float rise_squared = to_lamp_world.y * to_lamp_world.y;
    float distance_squared = max(dot(to_lamp_world, to_lamp_world), min(spread, 16.0) - 1.0 + rise_squared);
    float facing = max(dot(normal_world, to_lamp_world), 0.0) * inversesqrt(distance_squared + 0.01);
    vec2 to_edge = 0.5 - abs(map_uv - 0.5);
    float window = clamp(min(to_edge.x, to_edge.y) * 10.0, 0.0, 1.0) * max(1.0 - rise_squared / 144.0, 0.0);
    return (facing + LAMP_BOUNCE) * window / (spread + rise_squared + LAMP_SOFTNESS);
}

vec3 from_lamplight_corner(vec3 position_world) {
    return position_world - vec3(lamplight_corner.x, 0.0, lamplight_corner.y);
}

// A processor that stands in for the GPU takes both sides of a branch, so the busiest program has twins for day and night.
bool lamps_are_lit() {
    return !BY_DAY && lamplight_colour.r > 0.0;
}
