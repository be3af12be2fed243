"""Boxes sorted into cells of three dimensions, so that those near a place are found without a look at the rest.

The cells wrap round along each axis, so one box that has flown far off does not stretch them. Boxes that are too
large for a cell come last, and every search looks at them. Within a cell those of one type lie together, and a
search steps over a whole heap of a type that it does not want.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Ints, as_int64
from engine.core.kernels import kernel
from engine.rules.kernels.boxes import Triple

BOX = np.dtype(
    [("centre", np.float64, 3), ("half", np.float64, 3)]
    + [(name, np.uint32) for name in ("row", "type", "cell", "next_type")]  # the last is an index
)
WORTH_SORTING = 12  # searches
FEW = 4  # large boxes, which are always cheap to look at
CELLS_A_BOX = 4
SMALLEST_SIDE = 1e-3  # so that the number of the farthest cell is still a whole one
ROUNDING = 1e-12  # the share of a number by which sums with it may be out
Counts = tuple[int, int, int]


class Lattice(NamedTuple):
    """Cell `c` holds `boxes[starts[c]:starts[c + 1]]`. Cells are numbered along x, then y, then z."""

    boxes: Array
    starts: Ints
    cells: Counts  # along each axis: a power of two
    per_tile: Triple  # cells
    reach: Triple  # the largest half of a box that is in a cell


@kernel
def lattice_of(boxes: Array, types: int, searches: int) -> Lattice:
    """`boxes` have all but `cell` and `next_type` filled in. If `searches` are few, they are left unsorted."""
    cells, per_tile, reach, starts = (1, 1, 1), (0.0, 0.0, 0.0), (0.0, 0.0, 0.0), np.zeros(2, np.uint32)
    if searches >= WORTH_SORTING and len(boxes):
        sides = _best_sides(boxes)
        per_tile = 1 / sides[0], 1 / sides[1], 1 / sides[2]
        cells = _cells_to_cover(boxes, per_tile)
        starts = np.zeros(cells[0] * cells[1] * cells[2] + 3, np.uint32)
        reach = _assign_cells(boxes, sides, per_tile, cells)
        by_type, unsorted, boxes = np.empty(len(boxes), np.uint32), boxes, np.empty(len(boxes), BOX)
        _sort(unsorted, np.zeros(types + 2, np.uint32), by_type, starts, boxes)
    next_type = len(boxes)
    for index in range(len(boxes) - 1, -1, -1):
        boxes[index].next_type = next_type
        next_type = index if boxes[index - 1].type != boxes[index].type else next_type
    return Lattice(boxes, starts, cells, per_tile, reach)


@kernel(_nrt=False, forceinline=True)
def search(lattice: Lattice, centre: Triple, half: Triple, wanted: Bools, found: Ints) -> tuple[int, int]:
    """Fill `found` with the rows of the `wanted` types whose boxes overlap this one. It needs a place to spare.

    Returns how many there are, and how many tests that took.
    """
    boxes, starts, (columns, lines, layers) = lattice.boxes, lattice.starts, lattice.cells
    left, across = _span(lattice, 0, centre, half)
    top, down = _span(lattice, 1, centre, half)
    bottom, up = _span(lattice, 2, centre, half)
    tally = _scan(
        boxes, starts[columns * lines * layers], len(boxes), centre, half, wanted, found, (0, up * down)
    )
    for z in range(bottom, bottom + up):
        for y in range(top, top + down):
            line, first, end = ((z & (layers - 1)) * lines + (y & (lines - 1))) * columns, left, left + across
            while end > 0:  # twice, if the cells wrap
                low, high = starts[np.uint64(line + first)], starts[np.uint64(line + min(end, columns))]
                tally = _scan(boxes, low, high, centre, half, wanted, found, tally)
                first, end = 0, end - columns
    return tally


@kernel(_nrt=False, forceinline=True)
def _span(lattice: Lattice, axis: int, centre: Triple, half: Triple) -> tuple[int, int]:
    """The first cell along an axis from which a box can reach this one, and how many there are."""
    reach = half[axis] + lattice.reach[axis]
    reach += ROUNDING * (reach + abs(centre[axis]))
    first = math.floor((centre[axis] - reach) * lattice.per_tile[axis])
    last = math.floor((centre[axis] + reach) * lattice.per_tile[axis])
    return first & (lattice.cells[axis] - 1), min(last - first + 1, lattice.cells[axis])


@kernel(_nrt=False, forceinline=True)
def _scan(
    boxes: Array,
    first: int,
    end: int,
    centre: Triple,
    half: Triple,
    wanted: Bools,
    found: Ints,
    tally: tuple[int, int],
) -> tuple[int, int]:
    (count, tests), index = tally, as_int64(first)
    while index < end:
        box, tests = boxes[np.uint64(index)], tests + 1
        if wanted[box.type]:
            found[np.uint64(count)] = box.row
            count += (
                (abs(box.centre[0] - centre[0]) < box.half[0] + half[0])
                & (abs(box.centre[1] - centre[1]) < box.half[1] + half[1])
                & (abs(box.centre[2] - centre[2]) < box.half[2] + half[2])
            )
            index += 1
        else:
            index = as_int64(box.next_type)
    return count, tests


@kernel(_nrt=False)
def _best_sides(boxes: Array) -> Triple:
    """Those of the cell that should need the fewest tests, given that every search tests all larger boxes."""
    (x, across), (y, down), (z, up) = _typical(boxes, 0), _typical(boxes, 1), _typical(boxes, 2)
    best, fewest, large = (x, y, z), math.inf, len(boxes) + FEW
    while large > FEW:
        large = 0
        for index in range(len(boxes)):
            large += _is_large(boxes[index], (x, y, z))
        share = min(3 * x / (across + x), 1.0) * min(3 * y / (down + y), 1.0) * min(3 * z / (up + z), 1.0)
        tests = large + len(boxes) * share
        if tests < fewest:
            best, fewest = (x, y, z), tests
        x, y, z = 2 * x, 2 * y, 2 * z
    return best


@kernel(_nrt=False)
def _typical(boxes: Array, axis: int) -> tuple[float, float]:
    """Half again a box's size, and the width of the crowd: from means, which a few odd ones hardly move."""
    roots = gaps = 0.0
    for index in range(len(boxes)):
        roots += math.sqrt(boxes[index].half[axis])
        gaps += abs(boxes[index].centre[axis] - boxes[len(boxes) - 1 - index].centre[axis])
    return max(3 * (roots / len(boxes)) ** 2, SMALLEST_SIDE), 3 * gaps / len(boxes)


@kernel(_nrt=False, forceinline=True)
def _is_large(box: Any, sides: Triple) -> bool:
    return (2 * box.half[0] > sides[0]) | (2 * box.half[1] > sides[1]) | (2 * box.half[2] > sides[2])


@kernel(_nrt=False)
def _cells_to_cover(boxes: Array, per_tile: Triple) -> Counts:
    """The axes double in turn, until each covers the boxes or there are too many cells."""
    across, down, up = _extent(boxes, 0), _extent(boxes, 1), _extent(boxes, 2)
    columns, lines, layers, before = 1, 1, 1, 0
    while before < columns * lines * layers < CELLS_A_BOX * len(boxes) // 2:
        before = columns * lines * layers
        columns <<= columns < across * per_tile[0]
        lines <<= lines < down * per_tile[1]
        layers <<= layers < up * per_tile[2]
    return columns, lines, layers


@kernel(_nrt=False)
def _extent(boxes: Array, axis: int) -> float:
    least, most = math.inf, -math.inf
    for index in range(len(boxes)):
        least, most = min(least, boxes[index].centre[axis]), max(most, boxes[index].centre[axis])
    return most - least


@kernel(_nrt=False)
def _assign_cells(boxes: Array, sides: Triple, per_tile: Triple, cells: Counts) -> Triple:
    """The large ones get the cell after the last. Returns the lattice's `reach`."""
    across = down = up = 0.0
    for index in range(len(boxes)):
        box, cell = boxes[index], 0
        for axis in range(2, -1, -1):
            cell = cell * cells[axis] + (math.floor(box.centre[axis] * per_tile[axis]) & (cells[axis] - 1))
        if _is_large(box, sides):
            cell = cells[0] * cells[1] * cells[2]
        else:
            across, down, up = max(across, box.half[0]), max(down, box.half[1]), max(up, box.half[2])
        box.cell = cell
    return across, down, up


@kernel(_nrt=False)
def _sort(boxes: Array, type_starts: Ints, by_type: Ints, starts: Ints, ordered: Array) -> None:
    """Two counting sorts: by type, and then by cell. Each start is counted one late, and advances to its place."""
    for index in range(len(boxes)):
        type_starts[boxes[index].type + 2] += 1
        starts[boxes[index].cell + 2] += 1
    _add_up(type_starts)
    _add_up(starts)
    for index in range(len(boxes)):
        by_type[type_starts[boxes[index].type + 1]] = index
        type_starts[boxes[index].type + 1] += 1
    for place in range(len(boxes)):
        box = boxes[by_type[place]]
        ordered[starts[box.cell + 1]] = box
        starts[box.cell + 1] += 1


@kernel(_nrt=False)
def _add_up(counts: Ints) -> None:
    total = 0
    for index in range(len(counts)):
        total += counts[index]
        counts[index] = total
