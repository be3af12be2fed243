// What every pass knows about the frame. Python fills it by name, once, in engine/render/uniforms.py.
// World space is in metres: x east, y up, z south. Colours are linear light unless a name says "display".

const int MOST_LIGHTS = 4;
const int MOST_BEAMS = 6;
const int MOST_CASCADES = 3;

layout(std140, row_major) uniform Frame {
    mat4 world_to_clip;
    vec3 eye_world;
    vec3 right_world;
    vec3 up_world;
    float time;

    vec3 ambient_below;
    vec3 ambient_above;
    vec3 rim_colour;
    vec3 fog_colour;
    float fog_density;
    vec2 wall_slack;  // how far light gets behind a wall's face, and how fast it fades there, a metre

    float exposure;
    float saturation;
    float vignette;

    // Moving point and spot lights.
    int light_count;
    vec4 light_sphere[MOST_LIGHTS];  // position, reach
    vec3 light_colour[MOST_LIGHTS];
    vec3 light_aim_world[MOST_LIGHTS];
    vec4 light_cone[MOST_LIGHTS];    // cosine at the outer edge, at the inner; share that spills outside; 1 / throw

    // The two lamps that have shadow maps this frame, and how far each shadow has faded in.
    ivec2 key_lamps;
    vec2 key_strengths;

    // Window light. In beam space the window spans -1 to 1 in x and y, and light runs from z = -1 to 1.
    int beam_count;
    mat4 world_to_beam[MOST_BEAMS];
    vec3 beam_to_light_world[MOST_BEAMS];
    vec3 beam_colour[MOST_BEAMS];
    vec2 beam_panes[MOST_BEAMS];

    // Outdoors only, from engine/scene/outdoors/sky.py. The key light casts the shadows: the sun, or the moon.
    // fog_colour is the sky's at the horizon.
    mat4 equatorial_to_world;
    vec3 to_sun_world;
    vec3 to_moon_world;
    vec3 to_key_world;
    vec3 key_colour;
    vec3 bounce_colour;
    vec3 zenith_colour;
    vec3 glow_colour;
    vec3 cloud_colour;
    float cloudiness;
    float starriness;
    float haze_end;
    vec3 lamplight_colour;
    vec2 lamplight_corner;
    mat4 world_to_cascade[MOST_CASCADES];
    vec2 cascade_texel_and_layer[MOST_CASCADES];  // a texel's side in metres, and which layer holds the map
};
