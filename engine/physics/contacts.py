"""Other discs as barriers.

A disc may squeeze a little way into another and no farther, so the bound on overlap holds however many press
from behind. Squeezed discs also shove each other apart, which keeps a crowd flowing through doorways.
"""

import math
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.kernels import kernel
from engine.physics.cells import Cells, discs_beside
from engine.physics.modes import FIRM, HIT_DISC

SQUEEZE = 0.015  # tiles
SQUEEZE_PER_RADIUS = 0.025  # for small discs, the squeeze is this share of their two radii
CRUSHED = 0.004  # tiles past the squeeze: no move goes so deep, so the discs were put there
SHOVE = 0.5  # the share of each overlap that a disc backs out of in a move; more would make a crowd tremble
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@kernel(_nrt=False, forceinline=True)
def meet_discs(
    cells: Cells, disc: Any, stride: float, dx: float, dy: float, barriers: Array, count: int
) -> tuple[float, float, int]:
    """Add to `count` barriers those of the discs within `stride` of one that means to move by (dx, dy).

    Notes any hit. Returns the move with the others' shoves added, and the new count.
    """
    first_barrier, bumps = count, False
    shove_x = shove_y = deepest = 0.0
    own_x, own_y, reach = disc.x, disc.y, disc.radius + stride
    for rows_down in range(-1, 2):
        first, end = discs_beside(cells, disc.cell, rows_down)
        for index in range(first, end):
            other = cells.discs[index]
            x, y = other.x - own_x, other.y - own_y
            if x * x + y * y >= (other.radius + reach) ** 2 or other.row == disc.row:
                continue
            x, y, distance = _direction(x, y, disc.row)
            overlap = disc.radius + other.radius - distance
            squeeze = min(SQUEEZE, SQUEEZE_PER_RADIUS * (disc.radius + other.radius))
            barrier = barriers[np.uint64(count)]
            barrier.x, barrier.y, barrier.gap, barrier.overlap = x, y, max(0.0, squeeze - overlap), overlap
            count += 1

            shove = 0.0 if (disc.mode | other.mode) & FIRM else SHOVE * max(0.0, overlap)
            shove_x -= x * shove
            shove_y -= y * shove
            deepest = max(deepest, overlap - squeeze)
            bumps |= dx * x + dy * y > max(0.0, -overlap)
    disc.hits |= HIT_DISC * bumps
    if deepest > CRUSHED:
        return (*_work_free(barriers[first_barrier:count]), count)
    return dx + shove_x, dy + shove_y, count


@kernel(_nrt=False)
def _work_free(barriers: Array) -> tuple[float, float]:
    """The move of a crushed disc, which only backs away. It may press others as deep as it is pressed."""
    dx = dy = deepest = 0.0
    for index in range(len(barriers)):
        barrier = barriers[index]
        deepest = max(deepest, barrier.overlap)
        dx -= barrier.x * SHOVE * max(0.0, barrier.overlap)
        dy -= barrier.y * SHOVE * max(0.0, barrier.overlap)
    for index in range(len(barriers)):
        barriers[index].gap = deepest - barriers[index].overlap
    return dx, dy


@kernel(_nrt=False, forceinline=True)
def _direction(x: float, y: float, row: int) -> tuple[float, float, float]:
    """A vector's direction and length. Discs on one spot get directions by `row`, spread evenly."""
    length = math.sqrt(x * x + y * y)
    if length == 0:
        return math.cos(row * GOLDEN_ANGLE), math.sin(row * GOLDEN_ANGLE), length
    return x / length, y / length, length
