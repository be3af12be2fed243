"""A dungeon as arrays: its walls, the plane of each cell's floor, and what stands where."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Dungeon:
    """Places are (x, y) in cells, and heights are in the file's units. Things are listed in reading order."""

    rows: list[str]  # of both grids
    walls: Bools  # [y, x]
    ramps: Bools  # [y, x]
    floors: Floats  # [y, x]: the height at each cell's middle
    slopes: Floats  # [y, x, 2]: the rise over one cell, eastward and southward
    lights: Ints  # [n, 2]
    light_colours: Ints  # [n], 0 to 5
    crates: Ints  # [n, 2]
    treasures: Ints  # [n, 2]

    @cached_property
    def free(self) -> Bools:
        """The cells that can be walked in."""
        free = ~self.walls
        free[self.crates[:, 1], self.crates[:, 0]] = False
        return free

    @cached_property
    def start(self) -> tuple[int, int]:
        """The free cell nearest to the lower right-hand one; of equals, the lowest and then the furthest right."""
        cells = np.argwhere(self.free)[::-1]
        y, x = cells[np.square(cells - np.subtract(self.walls.shape, 2)).sum(axis=1).argmin()].tolist()
        return x, y

    def floor_at(self, x: float, y: float) -> float:
        """The height of the floor at a point that is in no wall."""
        return self.plane_at(int(x), int(y), x, y)

    def plane_at(self, column: int, row: int, x: float, y: float) -> float:
        """The height that a cell's floor has, or would have if it went on, at a point."""
        east, south = self.slopes[row, column].tolist()
        return float(self.floors.item(row, column) + east * (x - column - 0.5) + south * (y - row - 0.5))

    def planes_at(self, cells: Ints, points: Floats) -> Floats:
        """The same for `cells` `[n, 2]`, each at its own `points` `[n, k, 2]`."""
        columns, rows = cells.T
        east, south = self.slopes[rows, columns].T[..., None]
        aside = points - (cells[:, None] + 0.5)
        return self.floors[rows, columns, None] + east * aside[..., 0] + south * aside[..., 1]
