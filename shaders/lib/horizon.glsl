// Wall shadows. For each light, engine/scene/horizon.py lists the distance to the nearest wall in every
// direction on the floor plan. A point further off than that is behind a wall.

// A direction as a share of the way round a diamond, from 0 to 1: an angle with no arctangent.
float bearing(vec2 direction) {
    float eastness = direction.x / (abs(direction.x) + abs(direction.y) + 1e-9);
    return (direction.y >= 0.0 ? 1.0 - eastness : 3.0 + eastness) / 4.0;
}

// Where on the floor plan to test a surface. Lifting it off its wall keeps the wall from shading itself.
vec2 horizon_probe(vec3 position_world, vec3 normal_world) {
    return position_world.xz + 0.12 * normal_world.xz;
}

// 1 in front of the wall and 0 behind. The slack lets light into alcoves; walls are thicker than that.
float before_wall(float wall_distance, float distance) {
    return clamp((wall_distance + wall_slack.x - distance) * wall_slack.y, 0.0, 1.0);
}

// Blends the answers of the two nearest directions, which softens the shadow's edge, if the preset can pay for two.
float wall_shadow(samplerBuffer horizons, int directions, int light, vec2 from_light) {
    float place = bearing(from_light) * float(directions) - 0.5;
    int before = int(floor(place));
    int last = directions - 1;  // a power of two less one, so `&` wraps round
    float distance = length(from_light);
    float lit = before_wall(texelFetch(horizons, light * directions + (before & last)).r, distance);
    if (SHADOW_TAPS == 1) return lit;
    float next = before_wall(texelFetch(horizons, light * directions + ((before + 1) & last)).r, distance);
    return mix(lit, next, fract(place));
}
