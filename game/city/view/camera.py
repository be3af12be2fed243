"""The player's camera: over the right shoulder, and out of walls, arches, stalls and the ground.

It hangs on a boom from a pivot at the player's head, back along the aim and a little to the side. So it looks where
the player aims, past the body. It looks ahead too, to swing aside or close in gently before a wall would force it to.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.formulas import short_turn
from engine.core.kernels import kernel
from engine.core.maths import direction
from engine.scene.outdoors.relief import ABYSS, Relief, height_in
from engine.scene.scene import Camera
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.audience import audience
from game.city.rules.land import NO_SLOT, Land, slope_height, tile_at
from game.city.rules.masonry.events import EXPLODED
from game.city.rules.things.sighting import BESIDE, PIVOT_HEIGHT, SHUT_HEIGHT, TILT
from game.common.camera import eased

BEHIND = 3.4  # metres
TRUE_AT = 8.0  # metres ahead: wherever walls push the camera, it looks at the same point there
NEAR, CLEARANCE = 0.12, 0.22  # metres; the second is wider than the near plane's corners
LOWEST = 0.5  # over the slope of the ground, which is more than a step
COUNTER, WARES = 1.0, 0.3  # metres: the tallest prop that it keeps above, and what may be heaped on that
STRIDE = 0.2  # between looks along a boom
# The places that it weighs up, as shares of BESIDE, and what each is worth in metres of boom.
SHOULDERS, SWAPPING_COST = ((1.0, 0.9), (0.5, 0.5), (-0.6, 0.0), (-1.2, -0.2)), 0.2
FORESIGHT = (0.0, 6.0, 13.0, 22.0, 34.0)  # ticks ahead at which it looks for walls, if the player keeps on
GLIDE = 0.05  # metres a tick at which it would like to close in before it meets one
LONGEST_STEP = 2.0  # metres in a tick; a player who has gone farther has been put somewhere else
CLOSING_SECONDS, OPENING_SECONDS, SWINGING_SECONDS, SETTLING_SECONDS = 0.1, 0.55, 0.3, 0.12
SHAKE_DEGREES, SHAKE_SECONDS, SHAKEN_WITHIN = 1.6, 0.9, 70.0  # the last in metres

Point = tuple[float, float, float]


class Aim(NamedTuple):
    """Where the player stands, and looks, in degrees."""

    x: float
    z: float
    heading: float
    pitch: float


class _Rig(NamedTuple):
    height: float  # of the pivot, in the world
    beside: float  # how far to the right the whole boom would end
    behind: float


class FollowCamera:
    """Call `follow` on each tick, before the first `camera` too."""

    def __init__(self) -> None:
        self._rig = self._earlier_rig = _Rig(0.0, 0.0, 0.0)
        self._aim = Aim(math.inf, math.inf, 0.0, 0.0)
        self._shake = 0.0  # from 1, beside a blast, to 0

    def feel(self, events: Events, aim: Aim) -> None:
        """Be shaken by a tick's blasts, the more the nearer they are."""
        self._shake = max(self._shake - TICK / SHAKE_SECONDS, 0.0)
        for blast in events[events["kind"] == EXPLODED] if len(events) else ():
            self._shake = max(self._shake, 1 - math.dist(aim[:2], (blast["x"], blast["z"])) / SHAKEN_WITHIN)

    def follow(self, land: Land, relief: Relief, aim: Aim, snap: bool) -> None:
        """Glide for one tick. After a long step, or if told to `snap`, go straight to where that would end."""
        if snap or math.dist(aim[:2], self._aim[:2]) > LONGEST_STEP:
            self._rig = self._earlier_rig = _Rig(*_glide(land, relief, aim, aim, self._rig, math.inf))
        else:
            self._earlier_rig = self._rig
            self._rig = _Rig(*_glide(land, relief, self._aim, aim, self._rig, TICK))
        self._aim = aim

    def camera(
        self, land: Land, relief: Relief, aim: Aim, blend: float, lens: tuple[float, float, float]
    ) -> Camera:
        """`blend` of the way from the tick before to the last. `lens` is the aspect, field of view and far plane."""
        rig = _Rig(
            *(old + (new - old) * blend for old, new in zip(self._earlier_rig, self._rig, strict=True))
        )
        aspect, field_of_view, far = lens
        eye, behind = _hang(land, relief, aim, rig)
        off_line = BESIDE - rig.beside * behind / BEHIND
        heading = aim.heading - math.degrees(math.atan2(off_line, TRUE_AT + behind))
        seconds = self._shake * SHAKE_SECONDS - blend * TICK
        degrees = SHAKE_DEGREES * self._shake**2 * audience.shake
        heading, pitch = (
            heading + degrees * math.sin(47 * seconds),
            aim.pitch - TILT + degrees * math.sin(61 * seconds),
        )
        return Camera(np.array(eye), direction(heading, pitch), aspect, field_of_view, NEAR, far)


@kernel(_nrt=False)
def _glide(
    land: Land, relief: Relief, earlier: Aim, aim: Aim, rig: _Rig, seconds: float
) -> tuple[float, ...]:
    """The next `_Rig`, as a plain tuple: numba would unpickle the class for each."""
    height = eased(rig.height, slope_height(land, aim.x, aim.z) + PIVOT_HEIGHT, seconds / SETTLING_SECONDS)
    best_beside, best_worth = BESIDE, -math.inf
    for share, worth in SHOULDERS:
        worth += _room_ahead(land, relief, earlier, aim, BESIDE * share)
        worth -= SWAPPING_COST * abs(BESIDE * share - rig.beside)
        if worth > best_worth:
            best_beside, best_worth = BESIDE * share, worth
    beside = eased(rig.beside, best_beside, seconds / SWINGING_SECONDS)
    room = _room_ahead(land, relief, earlier, aim, beside)
    behind = eased(rig.behind, room, seconds / (CLOSING_SECONDS if room < rig.behind else OPENING_SECONDS))
    return height, beside, _hang(land, relief, aim, _Rig(height, beside, behind))[1]


@kernel(_nrt=False)
def _room_ahead(land: Land, relief: Relief, earlier: Aim, aim: Aim, beside: float) -> float:
    """The longest boom from which there is time to glide in, for each wall that it is about to meet."""
    room, turn = BEHIND, short_turn(aim.heading - earlier.heading)
    for ticks in FORESIGHT:
        x, z = aim.x + (aim.x - earlier.x) * ticks, aim.z + (aim.z - earlier.z) * ticks
        height = slope_height(land, x, z) + PIVOT_HEIGHT
        if not _is_free(land, relief, x, height, z):
            break
        soon = Aim(x, z, aim.heading + turn * ticks, aim.pitch)
        length = _hang(land, relief, soon, _Rig(height, beside, BEHIND))[1]
        room = min(room, length + GLIDE * max(ticks - FORESIGHT[1], 0.0))
    return room


@kernel(_nrt=False)
def _hang(land: Land, relief: Relief, aim: Aim, rig: _Rig) -> tuple[Point, float]:
    """The farthest free point along the boom, which bends to lie along the ground; and how far behind that is."""
    around, up, slant = math.radians(aim.heading), math.radians(aim.pitch - TILT), rig.beside / BEHIND
    east = math.sin(around) * slant - math.cos(around) * math.cos(up)
    south = math.cos(around) * slant + math.sin(around) * math.cos(up)
    point, gone, stride = (aim.x, rig.height, aim.z), 0.0, STRIDE
    while gone < rig.behind and stride > STRIDE / 100:
        along = min(gone + stride, rig.behind)
        x, z = aim.x + east * along, aim.z + south * along
        y = max(
            rig.height - math.sin(up) * along, min(slope_height(land, x, z) + LOWEST, point[1] + 2 * stride)
        )
        if _is_free(land, relief, x, y, z):
            point, gone = (x, y, z), along
        else:
            stride /= 2  # so that it slides along a wall, and does not judder
    return point, gone


@kernel(_nrt=False)
def _is_free(land: Land, relief: Relief, x: float, y: float, z: float) -> bool:
    for corner in range(4):
        at_x, at_z = x + CLEARANCE * (corner % 2 * 2 - 1), z + CLEARANCE * (corner // 2 * 2 - 1)
        top = height_in(relief.tops, at_x - relief.x, at_z - relief.z, ABYSS)
        tile = tile_at(land, at_x, at_z)
        if tile[0] != NO_SLOT and not land.walkable[tile]:
            rise = land.tops[tile] - land.heights[tile]
            if rise < COUNTER:  # a post or a trunk is let by, or the camera would duck in at each
                top = max(top, land.tops[tile] + (SHUT_HEIGHT if rise <= 0 else WARES))
        ceiling = height_in(relief.ceilings, at_x - relief.x, at_z - relief.z, math.inf)
        if not top + CLEARANCE < y < ceiling - CLEARANCE:
            return False
    return True
