"""Gathers any number of lamps into one map of the floor plan, which a pixel reads with one fetch.

`shaders/lib/lamplight.glsl` turns a texel back into light.
"""

import math

import numpy as np

from engine.core.arrays import Floats
from engine.core.kernels import kernel
from engine.scene.outdoors.relief import ABYSS, SIDE, Relief, height_in

TEXELS_A_METRE = 2
LIT_HEIGHT = 1.0  # metres over a tile's top: the point whose view of a lamp decides whether the tile is lit
STRIDE = 0.45  # metres between looks along a ray


def lamplight_map(relief: Relief, lamps: Floats) -> Floats:
    """`[z, x, 4]` over a relief: the lamps' places from its corner, each times its share; and those shares' sum."""
    texels = np.zeros((SIDE * TEXELS_A_METRE, SIDE * TEXELS_A_METRE, 4), np.float32)
    _shine(relief.tops, lamps - np.array((relief.x, 0, relief.z, 0, 0), np.float32), texels)
    return texels


@kernel(_nrt=False, fastmath=True)
def _shine(tops: Floats, lamps: Floats, texels: Floats) -> None:
    for lamp in range(len(lamps)):
        x, y, z, reach = lamps[lamp, 0], lamps[lamp, 1], lamps[lamp, 2], lamps[lamp, 4]
        for row in range(_texel(z - reach), _texel(z + reach + 1)):
            for column in range(_texel(x - reach), _texel(x + reach + 1)):
                east, south = (column + 0.5) / TEXELS_A_METRE - x, (row + 0.5) / TEXELS_A_METRE - z
                squared = east * east + south * south
                if squared < reach * reach and _is_clear(tops, x, y, z, east, south):
                    window = 1 - (squared / (reach * reach)) ** 2
                    share = lamps[lamp, 3] * window * window / (1 + squared)
                    for channel, value in enumerate((x, y, z, np.float32(1))):
                        texels[row, column, channel] += share * value


@kernel(_nrt=False, forceinline=True)
def _texel(metres: float) -> int:
    return int(min(max(metres, 0), SIDE) * TEXELS_A_METRE)


@kernel(_nrt=False, fastmath=True)
def _is_clear(tops: Floats, x: float, y: float, z: float, east: float, south: float) -> bool:
    """Whether a lamp shines on the tile at that offset from it."""
    top = height_in(tops, x + east, z + south, ABYSS)
    steps = int(math.sqrt(east * east + south * south) / STRIDE) + 1
    for step in range(1, steps):
        share = step / steps
        if height_in(tops, x + east * share, z + south * share, ABYSS) > y + (top + LIT_HEIGHT - y) * share:
            return False
    return top < y
