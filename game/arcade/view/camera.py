"""Stands a camera where the whole board fills the free part of the picture, whatever the shape of either."""

import itertools
import math

import numpy as np

from engine.core.arrays import Floats
from engine.core.maths import direction
from engine.scene.scene import Camera
from engine.ui.canvas import Box
from game.arcade.view.space import Space

FIELD_OF_VIEW = 24.0
TABLE_PITCH, WALL_PITCH = -57.0, -5.0
FAR = 200.0  # metres
TALLEST = 0.8  # tiles that things are taken to stand out of the board


def corners_of(space: Space, margin: tuple[float, ...]) -> Floats:
    """What must be in view, in the world. `margin` is beside the board, above it and below it."""
    beside, above, below = (*margin, margin[-1], margin[-1])[:3]
    sides = (-beside, space.columns + beside), (-above, space.rows + below), (-0.5, TALLEST)
    return space.in_world(list(itertools.product(*sides)))


def framing(corners: Floats, heading: float, pitch: float, size: tuple[int, int], free: Box) -> Camera:
    """The nearest camera from which `corners` all lie in `free`, a box in a picture of `size` pixels."""
    axes = np.array((direction(heading - 90), direction(heading, pitch + 90), direction(heading, pitch)))
    rights, ups, depths = axes @ corners.T
    slope = 2 * math.tan(math.radians(FIELD_OF_VIEW / 2)) / size[1]  # of a ray, for each pixel
    left, top, width, height = free[0] - size[0] / 2, size[1] / 2 - free[1], max(free[2], 1), max(free[3], 1)
    # Each side of the box is a plane through the eye. Slide each until it touches a corner, and see where they meet.
    spans = (rights, left * slope, (left + width) * slope), (ups, (top - height) * slope, top * slope)
    touches = [
        ((each - low * depths).min(), (each - high * depths).max(), low, high) for each, low, high in spans
    ]
    depth = min((first - last) / (high - low) for first, last, low, high in touches)
    right, up = ((first + last + (low + high) * depth) / 2 for first, last, low, high in touches)
    nearest = depths.min() - depth
    return Camera(
        np.array((right, up, depth)) @ axes,
        axes[2],
        size[0] / size[1],
        FIELD_OF_VIEW,
        nearest / 3,
        nearest + FAR,
    )
