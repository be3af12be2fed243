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


class Sight:
    """Culls bounding volumes for one camera among a grid of walls."""

    def __init__(self, camera: Camera, walls: Bools) -> None:
        self._eye = np.array((*camera.eye, camera.far), np.float32)
        self._world_to_clip = np.ascontiguousarray(camera.world_to_clip, np.float32)
        self._horizon = np.empty((1, DIRECTIONS), np.float32)
        scan_horizons(walls, self._eye[None], self._horizon)
        self._furthest = self._horizon.max()

    def sees(self, cylinders: Floats, *, or_their_shadows: bool = False) -> Bools:
        """Which upright `cylinders` may show. Rows are float32: centre x, y, z, radius and half height."""
        seen = np.empty(len(cylinders), np.bool_)
        all_round = CASTER_RANGE if or_their_shadows else -math.inf
        _cull(self._world_to_clip, self._eye, self._horizon[0], self._furthest, all_round, cylinders, seen)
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
def _in_frustum(world_to_clip: Floats, cylinder: Floats) -> bool:
    """Tests the four side planes, each the w row of the matrix plus or minus its x or y row."""
    for side in range(4):
        row, sign = side // 2, 1 - 2 * (side % 2)
        x = world_to_clip[3, 0] + sign * world_to_clip[row, 0]
        y = world_to_clip[3, 1] + sign * world_to_clip[row, 1]
        z = world_to_clip[3, 2] + sign * world_to_clip[row, 2]
        offset = world_to_clip[3, 3] + sign * world_to_clip[row, 3]
        extent = cylinder[3] * math.sqrt(x * x + z * z) + cylinder[4] * abs(y)
        if x * cylinder[0] + y * cylinder[1] + z * cylinder[2] + offset < -extent:
            return False
    return True


@kernel
def _cull(
    world_to_clip: Floats,
    eye: Floats,
    horizon: Floats,
    furthest: float,
    all_round: float,
    cylinders: Floats,
    seen: Bools,
) -> None:
    for index in range(len(cylinders)):
        east, south, radius = cylinders[index, 0] - eye[0], cylinders[index, 2] - eye[2], cylinders[index, 3]
        seen[index] = max(abs(east), abs(south)) - radius < furthest  # which settles most of a big level
    for index in range(len(cylinders)):
        if seen[index]:
            cylinder = cylinders[index]
            east, south, radius = cylinder[0] - eye[0], cylinder[2] - eye[2], cylinder[3]
            is_near = math.sqrt(east * east + south * south) - radius < all_round
            seen[index] = (is_near or _in_frustum(world_to_clip, cylinder)) and within_horizon(
                horizon, east, south, radius
            )
