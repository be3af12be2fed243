// From 0 to 1, in a fine fixed pattern in which neighbouring pixels differ most (Jimenez, 2014).
float pixel_noise() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}
