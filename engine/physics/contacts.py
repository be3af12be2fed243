"""Other discs as barriers, and who gives way to whom.

A disc may enter another a little way and no farther, so the bound on overlap holds however many press from
behind. If all pressed alike, a crowd would lock into an arch across any doorway. So of two discs, the one
that is ahead along their shared heading has right of way: it may press deeper, and the other then backs off.
"""

import math
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.kernels import kernel
from engine.physics.cells import Cells, discs_beside
from engine.physics.modes import FIRM, HIT_DISC

TOUCH = 0.005  # tiles that a disc may enter another
PRESS = 0.015  # the same, with right of way
SLACK = 0.001  # covers float32 rounding
FULL_SIZE = 0.6  # two discs whose radii add up to less enter each other less, in proportion
CLEAR_LEAD = 1e-6  # discs that meet squarely head on are level, whatever the rounding
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@kernel(_nrt=False, forceinline=True)
def meet_discs(
    cells: Cells, disc: Any, stride: float, dx: float, dy: float, barriers: Array, count: int
) -> tuple[float, float, int]:
    """Add to `count` barriers those of the discs within `stride` of one that means to move by (dx, dy).

    Notes any hit. Returns that move, or the one by which the disc gives way, and the new count.
    """
    first_barrier, bumps = count, False
    back_x = back_y = most_excess = 0.0
    own_x, own_y, reach = disc.x, disc.y, disc.radius + stride
    for rows_down in range(-1, 2):
        first, end = discs_beside(cells, disc.cell, rows_down)
        for index in range(first, end):
            other = cells.discs[index]
            x, y = other.x - own_x, other.y - own_y
            if x * x + y * y >= (other.radius + reach) ** 2 or other.row == disc.row:
                continue
            allowed = _allowed_overlap(disc, other, x, y)
            x, y, distance = _direction(x, y, disc.row)
            overlap = disc.radius + other.radius - distance
            barrier = barriers[np.uint64(count)]
            barrier.x, barrier.y, barrier.gap, barrier.overlap = x, y, max(0.0, allowed - overlap), overlap
            count += 1

            excess = max(0.0, overlap - allowed)
            back_x, back_y, most_excess = back_x - x * excess, back_y - y * excess, max(most_excess, excess)
            bumps |= dx * x + dy * y > max(0.0, -overlap)
    disc.hits |= HIT_DISC * bumps
    if most_excess > PRESS:  # no move goes so deep, so the disc was put there
        _loosen(barriers[first_barrier:count])
        return back_x / 2, back_y / 2, count  # the others do their half
    return (back_x, back_y, count) if most_excess > SLACK else (dx, dy, count)


@kernel(_nrt=False, forceinline=True)
def _allowed_overlap(disc: Any, other: Any, x: float, y: float) -> float:
    """How deeply a disc may enter another that lies at (x, y) from it."""
    lead = -x * (disc.heading_x + other.heading_x) - y * (disc.heading_y + other.heading_y)
    has_right_of_way = (lead > CLEAR_LEAD) & ((disc.mode | other.mode) & FIRM == 0)
    return (PRESS if has_right_of_way else TOUCH) * min(1.0, (disc.radius + other.radius) * (1 / FULL_SIZE))


@kernel(_nrt=False)
def _loosen(barriers: Array) -> None:
    """Let a disc that is deep in one of its neighbours make room, by entering the others as deeply."""
    deepest = 0.0
    for index in range(len(barriers)):
        deepest = max(deepest, barriers[index].overlap)
    for index in range(len(barriers)):
        barriers[index].gap = deepest - barriers[index].overlap


@kernel(_nrt=False, forceinline=True)
def _direction(x: float, y: float, row: int) -> tuple[float, float, float]:
    """A vector's direction and length. Discs on one spot get directions by `row`, spread evenly."""
    length = math.sqrt(x * x + y * y)
    if length == 0:
        return math.cos(row * GOLDEN_ANGLE), math.sin(row * GOLDEN_ANGLE), length
    return x / length, y / length, length
