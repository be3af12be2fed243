"""Camera and set-up maths, on pyrr. Too slow to call once per entity.

World space is right-handed and in metres: x east, y up, z south. Tile (x, y) lies at world (x, 0, y).
Matrices act on column vectors: `matrix @ point`. Models face +z.
"""

import functools
import math

import numpy as np
from numpy.typing import ArrayLike
from pyrr import matrix44

from engine.core.arrays import Floats


def look_at(eye: ArrayLike, target: ArrayLike, up: ArrayLike = (0.0, 1.0, 0.0)) -> Floats:
    """The world-to-view matrix of a camera that looks down its own -z."""
    return matrix44.create_look_at(np.asarray(eye), np.asarray(target), np.asarray(up), np.float32).T


@functools.lru_cache(maxsize=8)
def perspective(vertical_fov: float, aspect: float, near: float, far: float) -> Floats:
    """The view-to-clip matrix, for a field of view in degrees. It is shared: do not change it."""
    return matrix44.create_perspective_projection(vertical_fov, aspect, near, far, np.float32).T


def direction(heading: float, pitch: float = 0.0) -> Floats:
    """The unit vector at `heading` degrees anticlockwise from east, seen from above, and `pitch` up."""
    around, up = math.radians(heading), math.radians(pitch)
    return np.array((math.cos(around) * math.cos(up), math.sin(up), -math.sin(around) * math.cos(up)))


def upright_transforms(positions: ArrayLike, headings: ArrayLike, scales: ArrayLike = 1.0) -> Floats:
    """Model-to-world rows `[n, 3, 4]` that stand models at `positions` `[n, 3]`, facing `headings`."""
    angles = np.radians(headings)
    sines, cosines = np.sin(angles) * scales, np.cos(angles) * scales
    transforms = np.zeros((len(angles), 3, 4), np.float32)
    transforms[:, 0, 0] = transforms[:, 2, 2] = -sines
    transforms[:, 0, 2], transforms[:, 2, 0] = cosines, -cosines
    transforms[:, 1, 1] = scales
    transforms[:, :, 3] = positions
    return transforms
