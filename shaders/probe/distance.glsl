// A depth buffer holds 0 at the near plane and 1 at the far one, and spends most of that range close to the eye.

// Undoes the projection: metres ahead of the camera.
float metres_ahead(float depth, float near, float far) {
    return near * far / (far - depth * (far - near));
}

// White at the camera and black at DEPTH_RANGE.
vec3 distance_grey(float metres) {
    return vec3(max(1.0 - metres / DEPTH_RANGE, 0.0));
}
