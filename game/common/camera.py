"""A camera that follows over a walker's right shoulder, and keeps out of walls."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.core.maths import direction
from engine.nav.sight import free_travel
from engine.scene.scene import Camera
from engine.scene.scenery import Scenery
from engine.sim.tick import TICK

BEHIND, BESIDE, PIVOT_HEIGHT = 2.7, 0.85, 1.38  # metres from the walker's feet
LOWEST, HIGHEST = 0.45, 2.35  # it stays off the floor, and under lintels and chandeliers
CLEARANCE = 0.2  # wider than the near plane's corners, and than the trim on a wall
CLEARS_HEIGHT = 1.3  # it flies over anything lower
ELBOW_ROOM = 0.25  # that the side boom likes to leave, so that the back boom does not scrape along the wall
BESIDE_WORTH = 2.0  # metres of back boom that it gives up for one of side boom, which is what shows the fight
CRAMPED_BESIDE = 0.45  # the share of the side boom left with no room behind, which keeps the walker in view
CRAMPED_RISE, CRAMPED_TILT = 0.6, 12.0  # on short booms it looks down over the head, by metres and degrees
FORESIGHT = (0.1, 0.2, 0.32, 0.48)  # seconds ahead at which it looks for walls, if the walker keeps on
GLIDE_SPEED = 1.8  # metres a second at which it would like to close in before it meets one
CLOSING_SECONDS, OPENING_SECONDS = 0.13, 0.5


class Pose(NamedTuple):
    """A walker's place in tiles, and its heading in degrees."""

    x: float
    y: float
    heading: float


class ShoulderCamera:
    """Hangs on two booms: out to the side, then back. Each glides, and shortens at once only if it must."""

    def __init__(self, scenery: Scenery, position: Floats, heading: float) -> None:
        """`position` is in tiles and `heading` in degrees, here and below."""
        self._open = np.ascontiguousarray((scenery.heights < CLEARS_HEIGHT) & ~scenery.walls)
        self._heights = scenery.heights
        self._pose = _pose(position, heading)
        self._booms = self._earlier_booms = _glide(self._open, self._pose, self._pose, 0.0, 0.0, math.inf)

    def follow(self, position: Floats, heading: float) -> None:
        """Glide for one tick."""
        earlier, self._pose, self._earlier_booms = self._pose, _pose(position, heading), self._booms
        self._booms = _glide(self._open, earlier, self._pose, *self._booms, TICK)

    def camera(self, position: Floats, heading: float, pitch: float, blend: float, aspect: float) -> Camera:
        """The camera `blend` (0 to 1) of the way from the tick before to the last, for a pose at that time."""
        beside, behind = (
            old + (new - old) * blend for old, new in zip(self._earlier_booms, self._booms, strict=True)
        )
        cramped = max(1 - behind / (0.65 * BEHIND), 0.7 - beside / BESIDE, 0.0)
        level, slope = math.cos(math.radians(pitch)), math.sin(math.radians(pitch))
        *_, x, y = _hang(self._open, _pose(position, heading), beside, behind * level)
        height = PIVOT_HEIGHT - behind * slope + cramped * CRAMPED_RISE
        height = min(max(height, LOWEST, self._heights[int(y), int(x)] + CLEARANCE), HIGHEST)
        return Camera(np.array((x, height, y)), direction(heading, pitch - cramped * CRAMPED_TILT), aspect)


def _pose(position: Floats, heading: float) -> Pose:
    return Pose(float(position[0]), float(position[1]), float(heading))


@kernel
def _glide(
    floor: Bools, earlier: Pose, now: Pose, beside: float, behind: float, seconds: float
) -> tuple[float, float]:
    """The booms' lengths after easing for `seconds` toward those that suit the walls here and just ahead."""
    wanted_beside, wanted_behind = _best_booms(floor, now)
    turn = (now.heading - earlier.heading + 180) % 360 - 180
    for ahead in FORESIGHT:
        ticks = ahead / TICK
        x, y = now.x + (now.x - earlier.x) * ticks, now.y + (now.y - earlier.y) * ticks
        if 0 <= y < floor.shape[0] and 0 <= x < floor.shape[1] and floor[int(y), int(x)]:
            soon = Pose(x, y, now.heading + turn * ticks)
            wanted_behind = min(
                wanted_behind, _hang(floor, soon, beside, BEHIND)[1] + GLIDE_SPEED * (ahead - FORESIGHT[0])
            )
    # Widening must wait until it costs no length: it would swing the back boom into a door frame.
    eased_beside, behind = _eased(beside, wanted_beside, seconds), _eased(behind, wanted_behind, seconds)
    if _hang(floor, now, eased_beside, behind)[1] >= _hang(floor, now, beside, behind)[1] or seconds > TICK:
        beside = eased_beside
    return _hang(floor, now, beside, behind)[:2]


@kernel
def _best_booms(floor: Bools, pose: Pose) -> tuple[float, float]:
    widest = max(_reach(floor, pose.x, pose.y, pose.heading - 90, BESIDE + ELBOW_ROOM)[0] - ELBOW_ROOM, 0.0)
    best_beside = best_behind = 0.0
    for share in (1.0, 0.75, 0.5, 0.25, 0.0):
        beside, behind, _, _ = _hang(floor, pose, widest * share, BEHIND)
        if behind + BESIDE_WORTH * beside > best_behind + BESIDE_WORTH * best_beside:
            best_beside, best_behind = beside, behind
    return min(
        best_beside, BESIDE * (CRAMPED_BESIDE + (1 - CRAMPED_BESIDE) * best_behind / BEHIND)
    ), best_behind


@kernel
def _eased(length: float, wanted: float, seconds: float) -> float:
    return wanted + (length - wanted) * math.exp(
        -seconds / (CLOSING_SECONDS if wanted < length else OPENING_SECONDS)
    )


@kernel
def _hang(floor: Bools, pose: Pose, beside: float, behind: float) -> tuple[float, float, float, float]:
    """The lengths that the two booms have room for, then where on the floor plan that puts the camera."""
    beside, x, y = _reach(floor, pose.x, pose.y, pose.heading - 90, beside)
    behind, x, y = _reach(floor, x, y, pose.heading + 180, behind)
    return beside, behind, x, y


@kernel
def _reach(floor: Bools, x: float, y: float, heading: float, length: float) -> tuple[float, float, float]:
    """How much of `length` is free along a heading, and the point there."""
    east, south = math.cos(math.radians(heading)), -math.sin(math.radians(heading))
    free = free_travel(floor, x, y, east, south, CLEARANCE, length)
    if free < length:  # stopping a little short leaves the next boom free to run along the wall
        free = max(free - 0.02, 0.0)
    return free, x + east * free, y + south * free
