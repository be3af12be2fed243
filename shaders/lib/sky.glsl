// The light of the sky in any direction, which is also the colour of the haze that way.

uniform sampler2D cloud_map;  // noise that repeats

// Air scatters blue most, so a thin layer of it is blue. Toward the horizon there is enough to scatter everything.
// Dust and droplets scatter mostly forward, which makes a glow round the sun; at dusk it hugs the horizon.
vec3 sky_light(vec3 ray_world) {
    float lowness = 1.0 - max(ray_world.y, 0.0);
    float thickness = lowness * lowness;
    thickness *= thickness * (0.35 + 0.65 * thickness);
    float sunward = dot(ray_world, to_sun_world) * 0.5 + 0.5;
    float forward = 0.02 / (1.02 - sunward);
    sunward *= sunward;
    return mix(zenith_colour, fog_colour, thickness)
         + glow_colour * (forward * (0.25 + 0.75 * thickness) + 0.55 * thickness * sunward * sunward);
}

// Where a ray meets the layer of cloud, which drifts on a west wind and curves down with the Earth.
vec2 cloud_uv(vec3 ray_world) {
    return ray_world.xz / (max(ray_world.y, 0.0) + 0.16) * 0.13 - time * vec2(0.0011, 0.0003);
}

// How much cloud is there: none below 0. Finer noise frays its edges where the preset can afford a second fetch.
float cloud_depth(vec2 uv) {
    float noise = textureLod(cloud_map, uv, 0.0).r;
    if (HIGH_DYNAMIC_RANGE) noise += 0.16 * (textureLod(cloud_map, uv * 4.3 + time * 0.001, 0.0).r - 0.5);
    return noise - 0.78 + 0.55 * cloudiness;
}

// The share of what is behind it that so much cloud hides. It thins into the haze at the horizon.
float cloud_cover(float depth, vec3 ray_world) {
    return smoothstep(0.0, 0.2, depth) * clamp(ray_world.y * 6.0 - 0.1, 0.0, 1.0);
}

// rgb: the light that the air adds on the way from a point to the eye; a: the share of the point's own that arrives.
// Everything has melted into the sky by haze_end, so the world shows no edge.
vec4 haze(vec3 position_world) {
    vec3 ray_world = position_world - eye_world;
    float far = length(ray_world);
    float clear = clearness(position_world) * (1.0 - smoothstep(0.78 * haze_end, haze_end, far));
    return vec4(sky_light(ray_world / far) * (1.0 - clear), clear);
}
