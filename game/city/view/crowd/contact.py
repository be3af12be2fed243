"""Where bodies meet the ground: soft shadows for the eye, and footfalls for the ear."""

import numpy as np

from engine.anim.limbs import PLACE
from engine.anim.vectors import Vector
from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from engine.scene.sprites import COVER, RADIUS
from game.city.body.row import GOAT
from game.city.motion.joints import END, LEGS, SPINE
from game.city.view.crowd.casting import UNSEEN

FOOTFALL = np.dtype(
    [
        ("id", np.uint32),
        ("body", np.uint16),
        ("foot", np.uint16),  # left and right, and then a goat's fore feet
        *((name, np.float32) for name in ("x", "y", "z")),
        ("force", np.float32),  # about 0.5 for a grown walker, and 1 for a runner
    ]
)
BLOTS_EACH = 1 + len(LEGS)
HOVER = 0.025  # metres, clear of the paving
FADING_LIFT = 0.2  # metres up, at which a foot has lost its shadow


@kernel(_nrt=False)
def _set_blot(blot: Floats, place: Vector, radius: float, cover: float) -> None:
    blot[0], blot[1], blot[2], blot[RADIUS], blot[COVER] = place[0], place[1] + HOVER, place[2], radius, cover


@kernel(_nrt=False)
def touch_ground(
    people: Array,
    posed: Ints,
    levels: Ints,
    bodies: Array,
    poises: Array,
    feet: Array,
    frames: Floats,
    blots: Floats,
    footfalls: Array,
) -> tuple[int, int]:
    """Fill `blots`, which are sprites, and `footfalls`. Returns how many there are of each."""
    shadows = falls = 0
    for row in posed:
        person, poise = people[row], poises[row]
        body = bodies[person.body]
        if levels[row] < UNSEEN - 1:  # a flat shadow would cut into a slope, so it shrinks there
            middle = frames[row, SPINE, PLACE, 0], poise.y, frames[row, SPINE, PLACE, 2]
            _set_blot(blots[shadows], middle, 2.2 * body.radius, max(0.55 - 2.2 * abs(poise.slope), 0.0))
            shadows += 1
        for leg in range(4 if body.role == GOAT else 2):
            foot = feet[row, leg]
            if levels[row] == 0:
                ankle = frames[row, LEGS[leg] + END]
                sole = ankle[PLACE, 0] + 0.05 * ankle[2, 0], foot.y, ankle[PLACE, 2] + 0.05 * ankle[2, 2]
                _set_blot(
                    blots[shadows], sole, 0.13 * body.height, 0.7 * max(1 - foot.lift / FADING_LIFT, 0.0)
                )
                shadows += 1
            if foot.landed:
                fall, falls = footfalls[falls], falls + 1
                fall.id, fall.body, fall.foot = person.id, person.body, leg
                fall.x, fall.y, fall.z = foot.x, foot.y, foot.z
                fall.force = min(0.25 + 0.18 * poise.speed, 1.0) * ((body.mass + person.load) / 70) ** 0.5
    return shadows, falls
