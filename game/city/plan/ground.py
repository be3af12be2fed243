"""The exact height of the ground, for feet and for whatever is dropped."""

import math

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel

STEP = 1 / 6  # metres: every riser. The corners of a stair tile are whole numbers of these


@kernel
def slope_height(heights: Floats, x: float, z: float) -> float:
    """The ground with its stairs smoothed into ramps, which a body's middle and a camera follow.

    `heights` are those of tiles' corners, and x and z count from the first of them. Points outside are moved inside.
    """
    column = min(max(math.floor(x), 0), heights.shape[1] - 2)
    row = min(max(math.floor(z), 0), heights.shape[0] - 2)
    east, south = min(max(x - column, 0.0), 1.0), min(max(z - row, 0.0), 1.0)
    near = heights[row, column] * (1 - east) + heights[row, column + 1] * east
    far = heights[row + 1, column] * (1 - east) + heights[row + 1, column + 1] * east
    return near * (1 - south) + far * south


@kernel
def ground_height(heights: Floats, stairs: Bools, x: float, z: float) -> float:
    """The same with its treads: a stair tile that climbs n steps has a riser at (i + 1/2) / n of its length."""
    height = slope_height(heights, x, z)
    column = min(max(math.floor(x), 0), stairs.shape[1] - 1)
    row = min(max(math.floor(z), 0), stairs.shape[0] - 1)
    return math.floor(height / STEP + 0.5) * STEP if stairs[row, column] else height
