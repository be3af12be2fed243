// Leaves are cut out of their triangles by the alpha of their layer. A solid layer has 1 there, and a leaf less.

const float THINNEST = 0.3;  // under a half, since a distant sprig's texels are part air
const float DENSEST = 0.98;
const float GONE_AT = 0.75;  // metres

// The cut rises as the camera comes near, so that leaves part before it, one by one.
bool is_cut_out(float alpha) {
    return alpha < clamp(GONE_AT * gl_FragCoord.w, THINNEST, DENSEST);  // w is 1 / depth
}
