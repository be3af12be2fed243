// One step of bloom. Run down a chain of ever smaller pictures and back up, it spreads light widely for few taps.
// Takes: the step before, in linear light.
// Gives: that picture at this target's size, blurred by a 3 by 3 tent filter.

uniform sampler2D source;

in vec2 screen_uv;

out vec4 light_out;

// One stray highlight must not flash the whole neighbourhood.
const float BRIGHTEST = 24.0;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 light = vec3(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float weight = float((2 - abs(x)) * (2 - abs(y))) / 16.0;
            light += weight * min(texture(source, screen_uv + vec2(x, y) * texel).rgb, BRIGHTEST);
        }
    }
    light_out = vec4(light, 1.0);
}
