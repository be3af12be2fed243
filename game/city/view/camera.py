"""The player's camera: over the right shoulder, and out of walls, arches and the ground.

It hangs from a pivot over the player's head on two booms, out to the side and then back along the aim. So it looks
exactly where the player aims, past the body. Feelers shorten a boom gently before a wall would do so at once.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.kernels import kernel
from engine.core.maths import direction
from engine.scene.outdoors.relief import ABYSS, Relief, height_in
from engine.scene.scene import Camera
from engine.sim.tick import TICK
from game.city.rules.land import NO_SLOT, Land, slope_height, tile_at
from game.common.camera import eased

BEHIND, BESIDE, PIVOT_HEIGHT = 3.4, 0.62, 1.56  # metres
TILT = 5.5  # degrees below the player's aim
NEAR, CLEARANCE = 0.12, 0.22  # metres; the second is wider than the near plane's corners
LOWEST = 0.5  # over the slope of the ground, which is more than a step
SHUT_HEIGHT = 3.0  # of a door or masonry, whose tiles are open in the plan
STRIDE = 0.08  # between looks along a boom
FEELERS, FEELER_SLACK = (
    (-24.0, -12.0, 12.0, 24.0),
    0.045,
)  # degrees off the boom; metres allowed for each degree
CLOSING_SECONDS, OPENING_SECONDS, SETTLING_SECONDS = 0.12, 0.55, 0.12

Point = tuple[float, float, float]


class Aim(NamedTuple):
    """Where the player stands, and looks, in degrees."""

    x: float
    z: float
    heading: float
    pitch: float


class _Rig(NamedTuple):
    height: float  # of the pivot, in the world
    beside: float
    behind: float


class FollowCamera:
    """Call `follow` on each tick, before the first `camera` too."""

    def __init__(self) -> None:
        self._rig = self._earlier_rig = _Rig(0.0, 0.0, 0.0)

    def follow(self, land: Land, relief: Relief, aim: Aim, snap: bool) -> None:
        """Glide for one tick, or `snap` to where that would end."""
        earlier, self._rig = self._rig, _glide(land, relief, aim, self._rig, math.inf if snap else TICK)
        self._earlier_rig = self._rig if snap else earlier

    def camera(
        self, land: Land, relief: Relief, aim: Aim, blend: float, lens: tuple[float, float, float]
    ) -> Camera:
        """`blend` of the way from the tick before to the last. `lens` is the aspect, field of view and far plane."""
        rig = _Rig(
            *(old + (new - old) * blend for old, new in zip(self._earlier_rig, self._rig, strict=True))
        )
        aspect, field_of_view, far = lens
        eye = np.array(_hang(land, relief, aim, rig)[0])
        return Camera(eye, direction(aim.heading, aim.pitch - TILT), aspect, field_of_view, NEAR, far)


@kernel(_nrt=False)
def _glide(land: Land, relief: Relief, aim: Aim, rig: _Rig, seconds: float) -> _Rig:
    height = eased(rig.height, slope_height(land, aim.x, aim.z) + PIVOT_HEIGHT, seconds / SETTLING_SECONDS)
    # The side boom gives way to a wall beside it, and wherever it would cost the back boom its length.
    best_beside, best_worth = 0.0, -1.0
    for share in (1.0, 0.7, 0.4, 0.0):
        room = _hang(land, relief, aim, _Rig(height, BESIDE * share, BEHIND))[1]
        if room.behind + 1.5 * room.beside > best_worth:
            best_beside, best_worth = room.beside, room.behind + 1.5 * room.beside
    beside = _toward(rig.beside, best_beside, seconds)
    behind = BEHIND
    for feeler in FEELERS:
        turned = Aim(aim.x, aim.z, aim.heading + feeler, aim.pitch)
        room = _hang(land, relief, turned, _Rig(height, beside / 2, BEHIND))[1]
        behind = min(behind, room.behind + FEELER_SLACK * abs(feeler) + 0.6)
    return _hang(land, relief, aim, _Rig(height, beside, _toward(rig.behind, behind, seconds)))[1]


@kernel(_nrt=False)
def _toward(length: float, wanted: float, seconds: float) -> float:
    return eased(length, wanted, seconds / (CLOSING_SECONDS if wanted < length else OPENING_SECONDS))


@kernel(_nrt=False)
def _hang(land: Land, relief: Relief, aim: Aim, rig: _Rig) -> tuple[Point, _Rig]:
    """Where the camera is, and the rig with as much of each boom as there is room for."""
    around, up = math.radians(aim.heading), math.radians(aim.pitch - TILT)
    east, south = math.cos(around), -math.sin(around)
    shoulder, beside = _reach(land, relief, (aim.x, rig.height, aim.z), (-south, 0.0, east), rig.beside)
    backward = -east * math.cos(up), -math.sin(up), -south * math.cos(up)
    eye, behind = _reach(land, relief, shoulder, backward, rig.behind)
    return eye, _Rig(rig.height, beside, behind)


@kernel(_nrt=False)
def _reach(land: Land, relief: Relief, start: Point, way: Point, length: float) -> tuple[Point, float]:
    """The farthest free point along a boom, which bends to lie along the ground; and how far along that is."""
    point, gone, stride = start, 0.0, STRIDE
    while gone < length and stride > STRIDE / 40:
        along = min(gone + stride, length)
        x, z = start[0] + way[0] * along, start[2] + way[2] * along
        y = max(start[1] + way[1] * along, min(slope_height(land, x, z) + LOWEST, point[1] + 2 * stride))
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
        if tile[0] != NO_SLOT and not land.walkable[tile] and land.tops[tile] <= land.heights[tile]:
            top = land.tops[tile] + SHUT_HEIGHT
        ceiling = height_in(relief.ceilings, at_x - relief.x, at_z - relief.z, math.inf)
        if not top + CLEARANCE < y < ceiling - CLEARANCE:
            return False
    return True
