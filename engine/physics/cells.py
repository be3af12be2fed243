"""Sorting discs into square cells, so that each need look only at the nine cells around it."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Ints
from engine.core.kernels import kernel

CELLS_PER_DISC = 8
FEWEST_ROWS = 4


class Cells(NamedTuple):
    """Cell `c` holds `discs[starts[c]:starts[c + 1]]`. Cells are numbered row by row."""

    discs: Array
    starts: Ints
    columns: int
    total: int


@kernel
def sort_into_cells(discs: Array, side: float, ordered: Array) -> Cells:
    """Counting-sort one or more discs into `ordered`, by cells that cover their bounding box.

    If the discs are scattered, the rows wrap round to keep the table small.
    """
    left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
    for index in range(len(discs)):
        disc = discs[index]
        left, right = min(left, disc.x), max(right, disc.x)
        top, bottom = min(top, disc.y), max(bottom, disc.y)
    per_tile = 1 / side
    columns = int((right - left) * per_tile) + 3  # with an empty one at each end
    rows = FEWEST_ROWS
    while rows < (bottom - top) * per_tile + 2 and 2 * rows * columns <= CELLS_PER_DISC * len(discs):
        rows *= 2

    starts = np.zeros(rows * columns + 2, np.uint32)
    for index in range(len(discs)):
        disc = discs[index]
        row = int((disc.y - top) * per_tile) & (rows - 1)
        disc.cell = row * columns + int((disc.x - left) * per_tile) + 1
        starts[disc.cell + 2] += 1
    before = 0
    for cell in range(len(starts)):
        before += starts[cell]
        starts[cell] = before
    for index in range(len(discs)):
        cursor = discs[index].cell + 1  # advances to the start of the next cell
        ordered[starts[cursor]] = discs[index]
        starts[cursor] += 1
    return Cells(ordered, starts, columns, rows * columns)


@kernel(_nrt=False, forceinline=True)
def discs_beside(cells: Cells, cell: int, rows_down: int) -> tuple[int, int]:
    """The range of the discs in three cells side by side, -1, 0 or 1 rows below a cell."""
    middle = cell + rows_down * cells.columns
    middle += cells.total * ((middle < 0) - (middle >= cells.total))
    return cells.starts[np.uint64(middle - 1)], cells.starts[np.uint64(middle + 2)]
