// What only some materials have: light of their own colour, and opacity. Shaders use it where SPECIAL is true.
// A material that lets light through is drawn in two goes: first where it is solid, then the rest, far to near.

uniform sampler2D special_map;  // rgb: emitted display colour; a: opacity
uniform vec3 material_emission;
uniform vec2 material_opacity;  // where the map is 0, and where it is 1
uniform float solid_from;       // the least opacity that counts as solid
uniform bool blending;          // whether this is the second go

// rgb: linear light; a: opacity.
vec4 emission_and_opacity(vec2 map_uv) {
    vec4 texel = texture(special_map, map_uv);
    return vec4(material_emission * to_linear(texel.rgb), mix(material_opacity.x, material_opacity.y, texel.a));
}

bool is_drawn_now(float opacity) {
    return blending ? opacity < solid_from : opacity >= solid_from;
}

// A pixel's colour and alpha are both multiplied by this, and blending adds the rest of what was behind
// (the "over" operator of Porter and Duff, 1984).
float coverage(float opacity) {
    return SPECIAL && blending ? opacity : 1.0;
}
