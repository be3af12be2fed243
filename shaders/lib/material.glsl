// The material of the part being drawn. Each number multiplies its map; a missing map is one white texel.

uniform sampler2D colour_map;   // rgb: display colour; a: where it glows
uniform sampler2D surface_map;  // rgb: the normal, from -1 to 1; a: gloss
uniform vec3 material_colour;
uniform float material_gloss;
uniform float material_glow;
uniform bool normals_in_model_space;

// What a body that has just been hit gives off.
const vec3 FLASH_COLOUR = vec3(0.9, 0.1, 0.04);
