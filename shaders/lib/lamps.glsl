// A level's fixed lights. There may be thousands, so each floor tile lists the few that reach it.

uniform ivec2 grid_size;
uniform isamplerBuffer tile_lamps;  // LAMPS_PER_TILE indices a tile, brightest first, ending at -1
uniform samplerBuffer lamp_table;   // two texels a lamp: position and reach, then colour
uniform samplerBuffer lamp_horizons;

// Where in tile_lamps the list for a place on the floor plan begins.
int lamp_list_at(vec2 place) {
    ivec2 tile = clamp(ivec2(place), ivec2(0), grid_size - 1);
    return (tile.y * grid_size.x + tile.x) * LAMPS_PER_TILE;
}

void add_lamp(inout Reflection total, Surface surface, vec3 face_normal_world, int lamp, vec4 sphere, vec3 colour) {
    vec2 probe = horizon_probe(surface.position_world, face_normal_world);
    vec3 from_lamp_world = surface.position_world - sphere.xyz;
    vec3 arriving = colour
        * falloff(dot(from_lamp_world, from_lamp_world), sphere.w)
        * wall_shadow(lamp_horizons, LAMP_DIRECTIONS, lamp, probe - sphere.xz);
    total.diffuse += arriving * BOUNCE;
    arriving *= lamp_shadow(lamp, from_lamp_world, face_normal_world);
    add_light(total, surface, normalize(-from_lamp_world), arriving);
}

void add_lamps(inout Reflection total, Surface surface, vec3 face_normal_world) {
    int list = lamp_list_at(horizon_probe(surface.position_world, face_normal_world));
    for (int slot = 0; slot < LAMPS_PER_TILE; slot++) {
        int lamp = texelFetch(tile_lamps, list + slot).r;
        if (lamp < 0) break;
        vec4 sphere = texelFetch(lamp_table, 2 * lamp);
        add_lamp(total, surface, face_normal_world, lamp, sphere, texelFetch(lamp_table, 2 * lamp + 1).rgb);
    }
}
