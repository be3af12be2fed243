"""Turns an area's heights, one for each tile, into ground on which nobody can meet a cliff."""

import numpy as np

from engine.core.arrays import Array, Bools, Floats, Ints
from game.city.plan.areas.area import GATE, GROUNDS, LETTERS, STAIRS, rectangles
from game.city.plan.flights import flight
from game.city.plan.ground import STEP
from game.city.plan.rect import WAYS, Rect
from game.city.plan.site import of_blocks
from game.common.grid_file import Grid

STEPS_A_DIGIT = 3  # half a metre
STEEPEST = 4  # steps in a metre


def tile_levels(drawn: Grid, heights: Grid | None) -> Ints:
    """In steps above the gate, on the tiles of ground."""
    if heights is None:
        return np.zeros(drawn.cells.shape, int)
    cells = np.full(np.maximum(drawn.cells.shape, heights.cells.shape), ord(" "))
    cells[: heights.cells.shape[0], : heights.cells.shape[1]] = heights.cells
    digits = np.full(256, -1)
    digits[list(LETTERS.encode())] = range(len(LETTERS))
    levels = digits[cells[: drawn.cells.shape[0], : drawn.cells.shape[1]]] * STEPS_A_DIGIT
    drawn.refuse_any(
        drawn.marks("".join(GROUNDS)) & (levels < 0),
        "this ground has no height",
        "Put a digit or a letter at the same place in heights.txt",
    )
    gate = drawn.marks(GATE)
    drawn.refuse_any(
        gate & (levels != levels[gate][0]), "the gate is not level", "Give all its tiles one height"
    )
    return levels - levels[gate][0]


def spread(values: Array, known: Bools, wanted: Bools) -> tuple[Array, Bools]:
    """Give the `wanted` tiles the value of the nearest that is `known`. Returns also which have one now."""
    values, known = np.pad(values, 1), np.pad(known, 1)
    wanted = np.pad(wanted, 1) & ~known
    while wanted.any():
        was_known = known.copy()
        for shift in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            taking = wanted & np.roll(was_known, shift, (0, 1))
            values[taking] = np.roll(values, shift, (0, 1))[taking]
            known, wanted = known | taking, wanted & ~taking
        if np.array_equal(known, was_known):
            break
    return values[1:-1, 1:-1], known[1:-1, 1:-1]


def corner_heights(drawn: Grid, levels: Ints, on_ground: Bools) -> tuple[Floats, Bools]:
    """Each corner is the mean of the ground round it, or else nan. Returns also the tiles that have steps."""
    padded = np.pad(np.where(on_ground, levels, np.nan), 1, constant_values=np.nan)
    cliffs = of_blocks(padded, np.fmax) - of_blocks(padded, np.fmin) > STEPS_A_DIGIT
    drawn.refuse_any(
        cliffs[:-1, :-1],
        "the ground rises by more than one digit",
        f"Put a wall (#) on the drop, or join the two heights with stairs ({STAIRS})",
    )
    count = of_blocks(np.isfinite(padded).astype(int), np.add)
    corners = np.where(count > 0, of_blocks(np.nan_to_num(padded), np.add) / np.maximum(count, 1), np.nan)
    stairs, is_open = np.zeros_like(on_ground), np.pad(on_ground | drawn.marks(STAIRS), 1)
    for rect in rectangles(drawn.marks(STAIRS)):
        axis, start, end = _ends(drawn, rect, padded, is_open)
        profile = np.array(flight(start, end, rect.length(axis))).reshape((-1, 1) if axis else (1, -1))
        corners[rect.corners], stairs[rect.tiles] = profile, np.diff(profile, axis=1 - axis) != 0
    corners[:2][of_blocks(np.pad(drawn.marks(GATE)[:1], 1), np.maximum)] = 0
    return corners * STEP, stairs


def _ends(drawn: Grid, stairs: Rect, levels: Floats, is_open: Bools) -> tuple[int, int, int]:
    """The axis of a flight, and the level before and after it. The grids have a border of one tile."""
    padded = Rect(*(edge + 1 for edge in stairs))
    sides = [padded.beside(way).tiles for way in WAYS]
    for axis in range(2):
        before, after = levels[sides[axis + 2]], levels[sides[axis]]
        is_walled = not (is_open[sides[1 - axis]].any() or is_open[sides[3 - axis]].any())
        if is_walled and np.ptp(before) == 0 and np.ptp(after) == 0:
            start, end = int(before[0, 0]), int(after[0, 0])
            if (needed := -(-abs(end - start) // STEEPEST)) > stairs.length(axis):
                cure = f"Make them {needed} tiles long, or their ends nearer in height"
                raise drawn.fault(stairs.west, stairs.north, "these stairs are too steep", cure)
            return axis, start, end
    cure = "Draw them as a rectangle, with a wall down each side and level ground across each end"
    raise drawn.fault(stairs.west, stairs.north, "these stairs do not join two levels", cure)
