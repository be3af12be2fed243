// The moving point and spot lights of the Frame block. There are few, so every pixel tries them all.

uniform samplerBuffer light_horizons;

// 1 inside a spot light's cone, easing to its spill outside. A point light spills everything.
float cone_term(int light, vec3 to_light_world) {
    vec4 cone = light_cone[light];
    return mix(cone.z, 1.0, smoothstep(cone.x, cone.y, dot(-to_light_world, light_aim_world[light])));
}

// What reaches a point from one light, if nothing is in the way.
vec3 light_arriving(int light, vec3 from_light_world) {
    float distance_squared = dot(from_light_world, from_light_world);
    vec3 to_light_world = -from_light_world * inversesqrt(distance_squared);
    float shrink = light_cone[light].w;  // a light with a long throw treats everything as nearer
    float strength = falloff(distance_squared * (shrink * shrink), light_sphere[light].w * shrink);
    return light_colour[light] * (strength * cone_term(light, to_light_world));
}

void add_moving_light(inout Reflection total, Surface surface, vec3 face_normal_world, int light) {
    vec2 probe = horizon_probe(surface.position_world, face_normal_world);
    vec3 from_light_world = surface.position_world - light_sphere[light].xyz;
    vec3 arriving = light_arriving(light, from_light_world)
        * wall_shadow(light_horizons, LIGHT_DIRECTIONS, light, probe - light_sphere[light].xz);
    total.diffuse += arriving * BOUNCE;
    arriving *= light_shadow(light, from_light_world, face_normal_world);
    add_light(total, surface, normalize(-from_light_world), arriving);
}
