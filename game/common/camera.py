"""A camera that follows over a walker's shoulder, the right one if there is room, and keeps out of walls."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.formulas import short_turn, smooth
from engine.core.kernels import kernel
from engine.core.maths import direction
from engine.nav.sight import free_travel, is_on_floor
from engine.scene.scene import Camera
from engine.scene.scenery import Scenery
from engine.sim.tick import TICK

BEHIND, BESIDE, PIVOT_HEIGHT = 2.7, 0.85, 1.38  # metres from the walker's feet
LOWEST, HIGHEST = 0.45, 2.35  # it stays off the floor, and under lintels and chandeliers
CLEARANCE = 0.2  # wider than the near plane's corners, and than the trim on a wall
CLEARS_HEIGHT = 1.3  # it flies over anything lower
CRAMPED_BESIDE = 0.45  # the share of the side boom left with no room behind, which keeps the walker in view
CRAMPED_RISE, CRAMPED_TILT = 0.6, 12.0  # on short booms it looks down over the head, by metres and degrees
CRAMPED_WIDENING, WIDEST_VIEW = 12.0, 80.0  # degrees of view that it gains meanwhile, and has at most
# Right above the head it would see only floor. So between these back booms it sinks, and sees as the walker does.
OVERHEAD_FROM, EYES_WITHIN, EYE_HEIGHT = 0.95, 0.35, 1.8
# In a crowd it climbs and swings wide, by metres, or the walker's back would hide whoever stands ahead.
CROWDED_RISE, CROWDED_BESIDE = 0.64, 0.25
CROWD_AIM = 2.4  # as it climbs it stays aimed at a point this many metres beyond the walker
CLIMBING_SECONDS, SINKING_SECONDS = 0.45, 1.6
# The places that it weighs up, as shares of the booms. It changes shoulder to get away from a wall or a door frame.
BESIDE_SHARES, BEHIND_SHARES = (1.0, 0.65, 0.3, -0.25, -0.7), (1.0, 0.8, 0.6)
GLANCES = (-32.0, -18.0, 18.0, 32.0)  # degrees off its heading
GLANCE_LENGTH = 3.0  # metres that should be free along each
# What each is worth, in metres of back boom: a side boom is what shows the fight, past the walker's back.
RIGHT_WORTH, LEFT_WORTH, GLANCE_WORTH, MOVING_COST = 1.7, 0.8, 4.5, 0.15
LEAD = 0.3  # it chooses the place that will suit in this many seconds, and so lines up with a doorway in time
FORESIGHT = (0.1, 0.2, 0.32, 0.48)  # seconds ahead at which it looks for walls, if the walker keeps on
GLIDE_SPEED = 3.0  # metres a second at which it would like to close in before it meets one
CLOSING_SECONDS, DRIFTING_SECONDS, SIDESTEP_SECONDS = 0.13, 0.4, 0.4


class Pose(NamedTuple):
    """A walker's place in tiles, and its heading in degrees."""

    x: float
    y: float
    heading: float


class _Rig(NamedTuple):
    beside: float  # the booms' lengths
    behind: float
    crowding: float  # 0 to 1


class ShoulderCamera:
    """Hangs on two booms: out to the side, then back. Each glides, and shortens at once only if it must."""

    def __init__(self, scenery: Scenery, position: Floats, heading: float, crowded: bool = False) -> None:
        """`position` is in tiles and `heading` in degrees, here and below."""
        self._open = np.ascontiguousarray((scenery.heights < CLEARS_HEIGHT) & ~scenery.walls)
        self._heights = scenery.heights
        self._pose = _pose(position, heading)
        self._rig = self._earlier_rig = _glide(
            self._open, self._pose, self._pose, _Rig(0.0, 0.0, 0.0), crowded, math.inf
        )

    def follow(self, position: Floats, heading: float, crowded: bool = False) -> None:
        """Glide for one tick. The walker is `crowded` while somebody whom the player must see is close by."""
        earlier, self._pose, self._earlier_rig = self._pose, _pose(position, heading), self._rig
        self._rig = _glide(self._open, earlier, self._pose, self._rig, crowded, TICK)

    def camera(
        self,
        position: Floats,
        heading: float,
        pitch: float,
        blend: float,
        aspect: float,
        field_of_view: float = 50.0,
        shake: tuple[float, float] = (0.0, 0.0),
    ) -> Camera:
        """The camera `blend` (0 to 1) of the way from the tick before to the last, for a pose at that time.

        `shake` turns it left and up by degrees. It stays where it hangs, and so out of the walls.
        """
        beside, behind, crowding = (
            old + (new - old) * blend for old, new in zip(self._earlier_rig, self._rig, strict=True)
        )
        cramped = max(1 - behind / (0.65 * BEHIND), 0.7 - abs(beside) / BESIDE, 0.0)
        level, slope = math.cos(math.radians(pitch)), math.sin(math.radians(pitch))
        *_, x, y = _hang(self._open, _pose(position, heading), beside, behind * level)
        height = PIVOT_HEIGHT - behind * slope + cramped * CRAMPED_RISE
        height = min(max(height, LOWEST, self._heights[int(y), int(x)] + CLEARANCE), HIGHEST)
        rise = min(CROWDED_RISE, HIGHEST - height) * smooth(crowding)
        tilt = cramped * CRAMPED_TILT + math.degrees(math.atan2(rise, behind + CROWD_AIM))
        overhead = smooth((behind - EYES_WITHIN) / (OVERHEAD_FROM - EYES_WITHIN))
        eye = np.array((x, EYE_HEIGHT + (height + rise - EYE_HEIGHT) * overhead, y))
        forward = direction(heading + shake[0], pitch + shake[1] - tilt * overhead)
        widening = CRAMPED_WIDENING * smooth(1 - behind / (0.8 * BEHIND))
        return Camera(eye, forward, aspect, min(field_of_view + widening, WIDEST_VIEW))


def _pose(position: Floats, heading: float) -> Pose:
    return Pose(float(position[0]), float(position[1]), float(heading))


@kernel
def _glide(floor: Bools, earlier: Pose, now: Pose, rig: _Rig, crowded: bool, seconds: float) -> _Rig:
    """The rig after easing for `seconds` toward one that suits the walls here and just ahead."""
    beside, behind, crowding = rig
    crowding = eased(crowding, 1.0 * crowded, seconds / (CLIMBING_SECONDS if crowded else SINKING_SECONDS))
    widest = BESIDE + CROWDED_BESIDE * crowding * (behind / BEHIND) ** 2  # or a short boom loses the walker
    wanted_beside, best_behind = _best_booms(floor, _foreseen(floor, earlier, now, LEAD), beside, widest)
    wanted_behind = best_behind
    for ahead in FORESIGHT:
        beside_then = eased(beside, wanted_beside, ahead / SIDESTEP_SECONDS)
        room = _hang(floor, _foreseen(floor, earlier, now, ahead), beside_then, BEHIND)[1]
        wanted_behind = min(wanted_behind, room + GLIDE_SPEED * (ahead - FORESIGHT[0]))
    # A sidestep waits until it costs no length, or it would swing the back boom into a door frame.
    eased_beside = eased(beside, wanted_beside, seconds / SIDESTEP_SECONDS)
    is_pressed = wanted_behind < min(behind, best_behind)
    behind = eased(behind, wanted_behind, seconds / (CLOSING_SECONDS if is_pressed else DRIFTING_SECONDS))
    if _hang(floor, now, eased_beside, behind)[1] >= _hang(floor, now, beside, behind)[1] or seconds > TICK:
        beside = eased_beside
    beside, behind, _, _ = _hang(floor, now, beside, behind)
    return _Rig(beside, behind, crowding)


@kernel
def _foreseen(floor: Bools, earlier: Pose, now: Pose, seconds: float) -> Pose:
    """Where a walker who keeps on will be. One who would be in a wall by then stays as it is."""
    ticks, turn = seconds / TICK, short_turn(now.heading - earlier.heading)
    x, y = now.x + (now.x - earlier.x) * ticks, now.y + (now.y - earlier.y) * ticks
    return Pose(x, y, now.heading + turn * ticks) if is_on_floor(floor, x, y) else now


@kernel
def _best_booms(floor: Bools, pose: Pose, present_beside: float, widest: float) -> tuple[float, float]:
    """The booms from which the least of the picture is a wall at arm's length."""
    best, best_worth = (0.0, 0.0), -math.inf
    for beside_share in BESIDE_SHARES:
        for behind_share in BEHIND_SHARES:
            room = _hang(floor, pose, widest * beside_share, BEHIND * behind_share)[1]
            narrowing = CRAMPED_BESIDE + (1 - CRAMPED_BESIDE) * room / BEHIND
            beside, behind, x, y = _hang(floor, pose, widest * beside_share * narrowing, room)
            worth = behind + max(RIGHT_WORTH * beside, -LEFT_WORTH * beside)
            worth -= MOVING_COST * abs(beside - present_beside)
            for glance in GLANCES:
                free = _reach(floor, x, y, pose.heading + glance, GLANCE_LENGTH, 0.01)[0]
                worth += GLANCE_WORTH * math.sqrt(free / GLANCE_LENGTH)
            if worth > best_worth:
                best, best_worth = (beside, behind), worth
    return best


@kernel
def eased(length: float, wanted: float, time_constants: float) -> float:
    """A length that has been closing on another for that many time constants."""
    return wanted + (length - wanted) * math.exp(-time_constants)


@kernel
def _hang(floor: Bools, pose: Pose, beside: float, behind: float) -> tuple[float, float, float, float]:
    """The lengths that the two booms have room for, then where on the floor plan that puts the camera."""
    side = math.copysign(1.0, beside)
    beside, x, y = _reach(floor, pose.x, pose.y, pose.heading - 90 * side, abs(beside), CLEARANCE)
    behind, x, y = _reach(floor, x, y, pose.heading + 180, behind, CLEARANCE)
    return beside * side, behind, x, y


@kernel
def _reach(
    floor: Bools, x: float, y: float, heading: float, length: float, radius: float
) -> tuple[float, float, float]:
    """How much of `length` is free for a disc along a heading, and the point there."""
    east, south = math.cos(math.radians(heading)), -math.sin(math.radians(heading))
    free = free_travel(floor, x, y, east, south, radius, length)
    if free < length:  # stopping a little short leaves the next boom free to run along the wall
        free = max(free - 0.02, 0.0)
    return free, x + east * free, y + south * free
