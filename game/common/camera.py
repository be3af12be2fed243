"""A camera that follows over a walker's right shoulder, and keeps out of walls."""

import math

import numpy as np

from engine.core.arrays import Floats
from engine.core.maths import direction
from engine.nav.sight import free_travel
from engine.scene.scene import Camera
from engine.scene.scenery import Scenery
from engine.sim.tick import TICK

BEHIND, BESIDE, PIVOT_HEIGHT = 2.6, 0.75, 1.32  # metres from the walker's feet
LOWEST, HIGHEST = 0.45, 2.35  # it stays off the floor, and under lintels and chandeliers
CLEARANCE = 0.2  # wider than the near plane's corners, and than the trim on a wall
CLEARS_HEIGHT = 1.3  # it flies over anything lower
CRAMPED_RISE, CRAMPED_TILT = (
    0.62,
    13.0,
)  # with no room behind it looks down over the head, by metres and degrees
FEELERS = (-16.0, -8.0, 8.0, 16.0)  # degrees either side of the boom, which find a wall before the boom does
CLOSING_SECONDS, OPENING_SECONDS = 0.09, 0.45


class ShoulderCamera:
    """Hangs on two booms: out to the side, then back. Each shortens at once if it must, and otherwise glides."""

    def __init__(self, scenery: Scenery, position: Floats, heading: float) -> None:
        """`position` is in tiles and `heading` in degrees, here and below."""
        self._open = np.ascontiguousarray((scenery.heights < CLEARS_HEIGHT) & ~scenery.walls)
        self._heights = scenery.heights
        self._booms = self._earlier_booms = self._wanted_booms(position, heading)

    def follow(self, position: Floats, heading: float) -> None:
        """Glide for one tick."""
        self._earlier_booms = self._booms
        beside, behind = (
            now
            + (wanted - now) * (1 - math.exp(-TICK / (CLOSING_SECONDS if wanted < now else OPENING_SECONDS)))
            for now, wanted in zip(self._booms, self._wanted_booms(position, heading), strict=True)
        )
        self._booms = self._hang(position, heading, beside, behind)[0]

    def camera(self, position: Floats, heading: float, pitch: float, blend: float, aspect: float) -> Camera:
        """The camera `blend` (0 to 1) of the way from the tick before to the last, for a pose at that time."""
        beside, behind = (
            old + (new - old) * blend for old, new in zip(self._earlier_booms, self._booms, strict=True)
        )
        cramped = max(1 - behind / (0.6 * BEHIND), 0.0)
        level = math.cos(math.radians(pitch))
        _, (x, y) = self._hang(position, heading, beside, behind * level)
        height = PIVOT_HEIGHT - behind * math.sin(math.radians(pitch)) + cramped * CRAMPED_RISE
        height = min(max(height, LOWEST, self._heights[int(y), int(x)] + CLEARANCE), HIGHEST)
        return Camera(np.array((x, height, y)), direction(heading, pitch - cramped * CRAMPED_TILT), aspect)

    def _wanted_booms(self, position: Floats, heading: float) -> tuple[float, float]:
        # The side boom gives way early, so that the back boom passes through doorways behind the walker.
        start = (float(position[0]), float(position[1]))
        beside = self._reach(start, heading - 90, BESIDE)[0]
        options = [self._hang(position, heading, beside * share, BEHIND)[0] for share in (1.0, 0.66, 0.33)]
        beside, behind = max(options, key=lambda booms: booms[1] + 1.5 * booms[0])
        shoulder = self._reach(start, heading - 90, beside)[1]
        felt = min(
            self._reach(shoulder, heading + 180 + aside, BEHIND)[0] + abs(aside) / 16 for aside in FEELERS
        )
        return beside, min(behind, felt)

    def _hang(
        self, position: Floats, heading: float, beside: float, behind: float
    ) -> tuple[tuple[float, float], tuple[float, float]]:
        """The lengths that the booms have room for, and where on the floor plan that puts the camera."""
        beside, shoulder = self._reach((float(position[0]), float(position[1])), heading - 90, beside)
        behind, eye = self._reach(shoulder, heading + 180, behind)
        return (beside, behind), eye

    def _reach(
        self, start: tuple[float, float], heading: float, length: float
    ) -> tuple[float, tuple[float, float]]:
        east, south = math.cos(math.radians(heading)), -math.sin(math.radians(heading))
        free = free_travel(self._open, *start, east, south, CLEARANCE, length)
        # Stopping a little short leaves the next boom free to run along the wall.
        free = free if free >= length else max(free - 0.04, 0.0)
        return free, (start[0] + east * free, start[1] + south * free)
