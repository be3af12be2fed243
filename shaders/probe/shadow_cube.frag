// Takes: a light's cube map of depths.
// Gives: the cube unfolded into a cross, in display greys that darken with distance from the light.
//        The middle row looks west, north, east and south; the faces over and under north look up and down.

#include "probe/distance.glsl"

uniform samplerCube source;

in vec2 screen_uv;

out vec4 display_out;

// The direction from the light through a point of a face, which runs from -1 to 1 both ways.
vec3 ray_world(ivec2 face, vec2 point) {
    if (face.y == 2) return vec3(point.x, 1.0, point.y);
    if (face.y == 0) return vec3(point.x, -1.0, -point.y);
    if (face.x == 0) return vec3(-1.0, point.y, -point.x);
    if (face.x == 1) return vec3(point.x, point.y, -1.0);
    if (face.x == 2) return vec3(1.0, point.y, point.x);
    return vec3(-point.x, point.y, 1.0);
}

void main() {
    vec2 place = screen_uv * vec2(4.0, 3.0);
    ivec2 face = ivec2(place);
    if (face.x != 1 && face.y != 1) discard;
    float depth = texture(source, ray_world(face, fract(place) * 2.0 - 1.0)).r;
    display_out = vec4(distance_grey(metres_ahead(depth, LIGHT_SHADOW_NEAR, SHADOW_FAR)), 1.0);
}
