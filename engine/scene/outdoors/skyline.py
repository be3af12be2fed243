"""What a camera can see outdoors: inside its frustum, and not below the skyline of what is nearer.

The skyline is a horizon with height: for each direction, and out to each of many rings, the steepest slope from the
eye to the top of a tile.
"""

import functools
import math

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.scene.horizon import along_bearing, bearings_meeting
from engine.scene.outdoors.chunk import Chunk
from engine.scene.outdoors.relief import ABYSS, height_in, relief_around
from engine.scene.scene import Camera
from engine.scene.sight import DIRECTIONS, Sight, in_frustum, side_planes

RINGS, RING_GAP, RING_SPREAD = 56, 0.5, 0.025  # ring n is n gaps and n² spreads away, in metres
SHADOW_LENGTH, SHADOW_RANGE = 3.0, 35.0  # metres: how far a figure's shadow is looked for, and out to where
MARGIN = math.radians(20)  # scanned beyond the frustum's sides, for wide things that reach into it


class OutdoorSight(Sight):
    """Culls bounding volumes for one camera among hills and houses."""

    def __init__(self, camera: Camera, chunks: tuple[Chunk, ...]) -> None:
        relief = relief_around(chunks, camera.eye)
        (x, y, z), (east, _, south) = camera.eye.tolist(), camera.forward.tolist()
        self._eye = np.array((x, y, z, camera.far), np.float32)
        self._planes = side_planes(np.ascontiguousarray(camera.world_to_clip, np.float32))
        self._skyline = np.empty((DIRECTIONS, RINGS), np.float32)
        half_width = math.atan(math.tan(math.radians(camera.vertical_fov / 2)) * camera.aspect) + MARGIN
        wedge = (east, south, math.cos(half_width) * math.hypot(east, south))
        _scan(relief.tops, (x - relief.x, y, z - relief.z), wedge, self._skyline)

    def sees(self, cylinders: Floats, *, or_their_shadows: bool = False) -> Bools:
        """Which upright `cylinders` may show. Rows are float32: centre x, y, z, radius and half height."""
        seen = np.empty(len(cylinders), np.bool_)
        _cull(self._planes, self._eye, self._skyline, SHADOW_LENGTH * or_their_shadows, cylinders, seen)
        return seen


@functools.lru_cache(maxsize=1)
def sight_among(camera: Camera, chunks: tuple[Chunk, ...]) -> OutdoorSight:
    """A camera's sight, worked out once for both the view and the renderer."""
    return OutdoorSight(camera, chunks)


@kernel(_nrt=False, fastmath=True)
def _scan(
    tops: Floats, eye: tuple[float, float, float], wedge: tuple[float, float, float], skyline: Floats
) -> None:
    """Outside the `wedge` (a direction and the least dot product with it), or from underground, nothing hides."""
    x, y, z = eye
    is_buried = height_in(tops, x, z, ABYSS) > y
    for direction in range(DIRECTIONS):
        east, south = along_bearing((direction + 0.5) / DIRECTIONS)
        steepest = skyline[direction, 0] = ABYSS
        if is_buried or east * wedge[0] + south * wedge[1] < wedge[2]:
            skyline[direction] = ABYSS
            continue
        for ring in range(1, RINGS):
            distance = ring * (RING_GAP + ring * RING_SPREAD)
            top = height_in(tops, x + east * distance, z + south * distance, ABYSS)
            steepest = skyline[direction, ring] = max(steepest, (top - y) / distance)


@kernel(_nrt=False, fastmath=True)
def _cull(
    planes: Floats, eye: Floats, skyline: Floats, shadow: float, cylinders: Floats, seen: Bools
) -> None:
    for index in range(len(cylinders)):
        x, y, z = cylinders[index, 0], cylinders[index, 1], cylinders[index, 2]
        east, south, half_height = x - eye[0], z - eye[2], cylinders[index, 4]
        distance = math.sqrt(east * east + south * south)
        radius = cylinders[index, 3] + (shadow if distance < SHADOW_RANGE else 0.0)
        seen[index] = (
            distance - radius < eye[3]
            and in_frustum(planes, x, y, z, radius, half_height)
            and _peeps_over(skyline, east, south, radius, y + half_height - eye[1])
        )


@kernel(_nrt=False, fastmath=True)
def _peeps_over(skyline: Floats, east: float, south: float, radius: float, rise: float) -> bool:
    """Whether any of a level disc, at that offset from the eye, is above the skyline of what is in front of it."""
    nearest = math.sqrt(east * east + south * south) - radius
    if nearest <= RING_GAP:
        return True
    slope = rise / (nearest if rise > 0 else nearest + 2 * radius)
    ring = (math.sqrt(RING_GAP * RING_GAP + 4 * RING_SPREAD * nearest) - RING_GAP) / (2 * RING_SPREAD)
    first, count = bearings_meeting(east, south, radius, DIRECTIONS)
    for step in range(count):  # noqa: SIM110 (a kernel has no generators)
        if skyline[(first + step) & (DIRECTIONS - 1), min(int(ring), RINGS - 1)] < slope:
            return True
    return False
