// Everything that a lit surface needs, in the order that the files depend on one another.

#include "lib/frame.glsl"
#include "lib/colour.glsl"
#include "lib/air.glsl"
#include "lib/phong.glsl"
#include "lib/horizon.glsl"
#include "lib/shadow.glsl"

// The share of a light that reaches its own shadows and far sides, by way of the walls.
const float BOUNCE = 0.07;

#include "lib/lights.glsl"
#include "lib/lamps.glsl"
#include "lib/beams.glsl"
