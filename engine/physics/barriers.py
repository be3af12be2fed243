"""Barriers: the straight lines that one move of one disc may not cross.

Each nearby wall or disc becomes a barrier, with a unit direction (x, y) toward it and the `gap` that is left
that way. A move is allowed if `move . direction <= gap` for all of them. Gaps are never negative, so
standing still is always allowed, and so is every point along an allowed move: nothing can tunnel.
"""

import math

import numpy as np

from engine.core.arrays import Array
from engine.core.kernels import kernel

# `overlap` is set only for a disc.
BARRIER = np.dtype([("x", np.float64), ("y", np.float64), ("gap", np.float64), ("overlap", np.float64)])
ROUNDING = 1e-9


@kernel(_nrt=False, forceinline=True)
def share_before_barrier(barriers: Array, count: int, dx: float, dy: float, tolerance: float) -> float:
    """The share of a move, 0 to 1, before the first barrier that it would cross by more than `tolerance`."""
    share = 1.0
    for index in range(count):
        barrier = barriers[index]
        approach = dx * barrier.x + dy * barrier.y
        if approach > barrier.gap + tolerance:
            share = min(share, barrier.gap / approach)
    return share


@kernel(_nrt=False, forceinline=True)
def slide(barriers: Array, count: int, dx: float, dy: float) -> tuple[float, float]:
    """The allowed move that is most like (dx, dy): it ends on the barrier that would be crossed farthest."""
    worst, worst_excess = 0, 0.0
    for index in range(count):
        barrier = barriers[index]
        excess = dx * barrier.x + dy * barrier.y - barrier.gap
        worst = index if excess > worst_excess else worst
        worst_excess = max(worst_excess, excess)
    if worst_excess == 0:
        return dx, dy

    # The other barriers leave free only the stretch of that line from `lowest` to `highest`.
    line = barriers[worst]
    lowest, highest = -math.inf, math.inf
    for index in range(count):
        barrier = barriers[index]
        slope = barrier.y * line.x - barrier.x * line.y
        room = barrier.gap + ROUNDING - line.gap * (barrier.x * line.x + barrier.y * line.y)
        crossing = room / slope
        lowest = max(lowest, crossing if slope < 0 else -math.inf)
        highest = min(highest, crossing if slope > 0 else math.inf)
    along = min(max(dy * line.x - dx * line.y, lowest), highest)
    if lowest <= highest and along * along + line.gap * line.gap <= (dx * dx + dy * dy) * (1 + ROUNDING):
        return line.gap * line.x - along * line.y, line.gap * line.y + along * line.x
    share = share_before_barrier(barriers, count, dx, dy, ROUNDING)
    return dx * share, dy * share
