"""The one check of a grid of tiles that is on its way to a kernel."""

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Bools

LONGEST_SIDE = 8192  # tiles: farther out, float32 positions are coarser than a millimetre


def as_tiles(values: ArrayLike, name: str) -> Bools:
    """A `bool[y, x]` copy of booleans, or of numbers where 0 is False. `name` is for the error."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold booleans or numbers, not {array.dtype}")
    if array.ndim != 2 or not all(1 <= side <= LONGEST_SIDE for side in array.shape):
        raise ValueError(f"{name} must be [y, x] with 1 to {LONGEST_SIDE} tiles a side, not {array.shape}")
    return np.ascontiguousarray(array != 0)
