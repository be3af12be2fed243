"""The heights of the land round a point, pasted together from its chunks."""

import functools
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from engine.core.kernels import kernel
from engine.scene.outdoors.chunk import Chunk
from engine.scene.scenery import Vector

SIDE, STEP = 256, 32  # metres: the window's size, and how far it moves at a time
NEARBY, TOWERING = 6, 4.0  # metres: how far off walls hem a point in, and from what height they do so fully
ABYSS = -1e4  # the top of a tile that no chunk gives


class Relief(NamedTuple):
    """A square window of `Chunk.tops` and `Chunk.ceilings`, whose least corner is at world `x`, `z`."""

    tops: Floats
    ceilings: Floats
    x: int
    z: int

    def enclosure(self, point: Floats) -> float:
        """How hemmed in a point near its middle is: 0 in the open, about 0.7 in a lane, and 1 in a pit."""
        row, column = int(point[2] - self.z) - NEARBY, int(point[0] - self.x) - NEARBY
        tops = self.tops[row : row + 2 * NEARBY + 1, column : column + 2 * NEARBY + 1]
        return float((tops - point[1]).clip(0, TOWERING).sum()) / (TOWERING * tops.size)


def relief_around(chunks: tuple[Chunk, ...], point: Floats | Vector) -> Relief:
    """A window with the point near its middle. The last few are kept, so asking again costs nothing."""
    return _pasted(chunks, *(round(float(point[axis]) / STEP) * STEP - SIDE // 2 for axis in (0, 2)))


@kernel(_nrt=False, forceinline=True)
def height_in(heights: Floats, x: float, z: float, outside: float) -> float:
    """That of the tile at metres from a window's corner."""
    return heights[int(z), int(x)] if 0 <= x < SIDE and 0 <= z < SIDE else outside


@functools.lru_cache(maxsize=2)
def _pasted(chunks: tuple[Chunk, ...], x: int, z: int) -> Relief:
    tops, ceilings = (np.full((SIDE, SIDE), height, np.float32) for height in (ABYSS, np.inf))
    for chunk in chunks:
        left, top = chunk.corner[0] - x, chunk.corner[1] - z
        if chunk.tops is not None and -chunk.tops.shape[1] < left < SIDE and -len(chunk.tops) < top < SIDE:
            for window, heights in ((tops, chunk.tops), (ceilings, chunk.ceilings)):
                if heights is not None:
                    part = heights[max(-top, 0) : SIDE - top, max(-left, 0) : SIDE - left]
                    window[max(top, 0) :, max(left, 0) :][: part.shape[0], : part.shape[1]] = part
    return Relief(tops, ceilings, x, z)
