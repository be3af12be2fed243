"""What a camera can see: inside its frustum, and not behind a wall."""

import functools
import math

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.scene.horizon import scan_horizons, within_horizon
from engine.scene.scene import Camera
from engine.scene.scenery import OPEN_SPACE, Scenery

DIRECTIONS = 1024
CASTER_RANGE = 7.0  # metres within which something behind the camera may throw a shadow in front of it
_NEVER = -1e30  # metres; fast maths knows no infinity


class Sight:
    """Culls bounding volumes for one camera among a grid of walls."""

    def __init__(self, camera: Camera, walls: Bools) -> None:
        self._eye = np.array((*camera.eye, camera.far), np.float32)
        self._planes = side_planes(np.ascontiguousarray(camera.world_to_clip, np.float32))
        self._horizon = np.empty((1, DIRECTIONS), np.float32)
        scan_horizons(walls, self._eye[None], self._horizon)
        self._eye[3] = self._horizon.max()  # nothing farther can show

    def sees(self, cylinders: Floats, *, or_their_shadows: bool = False) -> Bools:
        """Which upright `cylinders` may show. Rows are float32: centre x, y, z, radius and half height."""
        seen = np.empty(len(cylinders), np.bool_)
        all_round = CASTER_RANGE if or_their_shadows else _NEVER
        _cull(self._planes, self._eye, self._horizon[0], all_round, cylinders, seen)
        return seen


@functools.lru_cache(maxsize=1)
def sight_of(camera: Camera, scenery: Scenery) -> Sight:
    """A camera's sight, worked out once for both the view and the renderer.

    From above the ceiling or from inside a wall, surfaces show their backs and are not drawn, so none hides anything.
    """
    return Sight(camera, scenery.walls if scenery.encloses(camera.eye) else OPEN_SPACE.walls)


def cylinders_around(lows: Floats, highs: Floats) -> Floats:
    """The rows that `Sight.sees` takes, for boxes with those corners `[n, 3]`."""
    half = (highs - lows) / 2
    return np.column_stack((lows + half, np.hypot(half[:, 0], half[:, 2]), half[:, 1])).astype(np.float32)


@kernel
def side_planes(world_to_clip: Floats) -> Floats:
    """The frustum's four, each the w row of the matrix plus or minus its x or y row.

    After each come how far a cylinder reaches toward it for each metre of radius, and of half height.
    """
    planes = np.empty((4, 6), np.float32)
    for side, plane in enumerate(planes):
        for column in range(4):
            plane[column] = world_to_clip[3, column] + (1 - 2 * (side % 2)) * world_to_clip[side // 2, column]
        plane[4], plane[5] = math.hypot(plane[0], plane[2]), abs(plane[1])
    return planes


@kernel(_nrt=False, fastmath=True, forceinline=True)
def in_frustum(planes: Floats, x: float, y: float, z: float, radius: float, half_height: float) -> bool:
    """Whether any of an upright cylinder may be inside all the `side_planes`."""
    is_inside = True
    for side in range(4):
        inside = planes[side, 0] * x + planes[side, 1] * y + planes[side, 2] * z + planes[side, 3]
        is_inside &= inside + planes[side, 4] * radius + planes[side, 5] * half_height >= 0
    return is_inside


@kernel(_nrt=False, fastmath=True)
def _cull(
    planes: Floats, eye: Floats, horizon: Floats, all_round: float, cylinders: Floats, seen: Bools
) -> None:
    """Most of a level is settled by the first loop, which has no branch."""
    for index in range(len(cylinders)):
        x, y, z = cylinders[index, 0], cylinders[index, 1], cylinders[index, 2]
        radius, half_height = cylinders[index, 3], cylinders[index, 4]
        is_ahead = in_frustum(planes, x, y, z, radius, half_height)
        gap = math.sqrt((x - eye[0]) * (x - eye[0]) + (z - eye[2]) * (z - eye[2])) - radius
        seen[index] = (is_ahead | (gap < all_round)) & (gap < eye[3])
    for index in range(len(cylinders)):
        if seen[index]:
            east, south = cylinders[index, 0] - eye[0], cylinders[index, 2] - eye[2]
            seen[index] = within_horizon(horizon, east, south, cylinders[index, 3])
