// A chunk's vertex, as engine/scene/outdoors/chunk.py describes it. It is already in world space.

layout(location = 0) in vec3 rest_position_world;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec3 rest_normal_world;
layout(location = 3) in float layer_number;
layout(location = 4) in vec4 tint_and_openness;
layout(location = 5) in vec4 glow_shine_mirror_sway;

uniform vec4 layer_factors[MOST_LAYERS];  // each material's colour and gloss

vec3 swayed_position_world() {
    float beat = time * 1.7 + dot(rest_position_world, vec3(0.9, 0.4, 0.7));
    float gust = sin(beat) * (0.65 + 0.35 * sin(beat * 0.31));
    return rest_position_world + vec3(0.075, 0.04, 0.05) * (gust * glow_shine_mirror_sway.w);
}

vec3 vertex_tint() {
    return tint_and_openness.rgb * (255.0 / 128.0) * layer_factors[int(layer_number)].rgb;
}

// The light that it gives off, which is yet to be multiplied by the colour map.
vec3 vertex_emission() {
    return lamplight_colour * glow_shine_mirror_sway.x + vertex_tint() * (7.0 * glow_shine_mirror_sway.y);
}
