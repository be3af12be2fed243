"""Where a board lies in the world. Every level is scaled to the same few metres, over which one light casts shadows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats

SPAN = 8.0  # metres along the board's longer side
WALL_HEIGHT = 30.0  # of an upright board's middle, so that nothing that falls from it reaches the ground


class Space(NamedTuple):
    """A table's floor is the ground, with its rows running south. A wall faces south."""

    columns: float
    rows: float
    upright: bool
    unit: float  # metres a tile
    height: float  # of its middle

    @staticmethod
    def of(extent: tuple[int, int], upright: bool) -> "Space":
        """For a level of so many columns and rows."""
        columns, rows = (float(max(side, 1)) for side in extent)
        return Space(columns, rows, upright, SPAN / max(columns, rows, 6), WALL_HEIGHT * upright)

    def in_world(self, places: ArrayLike) -> Floats:
        """From `[..., 3]` tiles along the rows, down them and out of the board."""
        offsets = (np.asarray(places, float) - (self.columns / 2, self.rows / 2, 0)) * self.unit
        return offsets * (1, -1, 1) + (0, self.height, 0) if self.upright else offsets[..., [0, 2, 1]]
