// Takes: a point on a chunk, in world space, from chunk.vert.
// Gives: the linear light that it sends to the eye.

#include "lib/daylight.glsl"
#include "lib/noise.glsl"
#include "outdoors/cut_out.glsl"
#include "outdoors/fade.glsl"

uniform sampler2DArray layer_colours;   // rgb: display colour; a: opacity
uniform sampler2DArray layer_surfaces;  // rgb: the normal, from -1 to 1; a: gloss

centroid in vec3 face_normal_world;
centroid in vec4 tint;
centroid in vec3 emission;
in vec3 position_world;
in vec2 map_uv;
flat in vec3 layer_gloss_mirror;

out vec4 light_out;

// Chunks store no tangents. The way that u and v grow is found from neighbouring pixels (Schüler, 2013).
mat3 map_to_world(vec3 normal_world) {
    vec3 across_x = cross(dFdy(position_world), normal_world), across_y = cross(normal_world, dFdx(position_world));
    vec3 along_u = across_x * dFdx(map_uv.x) + across_y * dFdy(map_uv.x);
    vec3 along_v = across_x * dFdx(map_uv.y) + across_y * dFdy(map_uv.y);
    float scale = inversesqrt(max(max(dot(along_u, along_u), dot(along_v, along_v)), 1e-30));
    return mat3(along_u * scale, along_v * scale, normal_world);
}

void main() {
    vec3 place = vec3(map_uv, layer_gloss_mirror.x);
    vec4 colour_texel = texture(layer_colours, place);
    vec3 paint = to_linear(colour_texel.rgb);
    vec4 surface_texel = texture(layer_surfaces, place);
    vec3 smooth_normal_world = normalize(face_normal_world);
    vec3 normal_world = normalize(map_to_world(smooth_normal_world) * (surface_texel.rgb * 255.0 - 128.0));
    if (is_faded() || is_cut_out(colour_texel.a)) discard;

    vec3 to_eye_world = normalize(eye_world - position_world);
    Surface surface = Surface(position_world, normal_world, to_eye_world, layer_gloss_mirror.y * surface_texel.a);
    vec3 light = outdoor_light(surface, smooth_normal_world, paint * tint.rgb, tint.a) + paint * emission;
    if (layer_gloss_mirror.z > 0.0) {
        float mirrored = layer_gloss_mirror.z * fresnel_term(normal_world, to_eye_world);
        light = mix(light, surroundings(reflect(-to_eye_world, normal_world)), mirrored);
    }
    vec4 air = haze(position_world);
    light_out = vec4(light * air.a + air.rgb, 1.0);
}
