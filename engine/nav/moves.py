"""The eight moves between tiles, and which of them a shortest path can need next.

Of all equally short paths, searches follow only the one that takes its diagonal moves first. So the move
that reached a tile, and the walls around it, leave few moves worth trying: this is jump-point pruning.
"""

from typing import Any

import numpy as np
from numba import boolean, int64
from numba.extending import intrinsic

from engine.core.arrays import Bools, Bytes

EAST, SOUTH, WEST, NORTH = range(4)
FIRST_DIAGONAL = 4
NO_MOVE = 8  # how a search arrives at its start
MOVES = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
MOVE_X, MOVE_Y = np.array(MOVES).T.copy()

# Whole numbers, so that equal paths tie exactly. Their ratio is within 2e-12 of the square root of two.
STRAIGHT_COST, DIAGONAL_COST = 470_832, 665_857
MOVE_COSTS = np.repeat((STRAIGHT_COST, DIAGONAL_COST), 4)


def open_neighbours(walkable: Bools) -> Bytes:
    """For each tile, a byte whose bit `move` is set if the neighbour that way is walkable."""
    height, width = walkable.shape
    bordered = np.pad(walkable, 1).view(np.uint8)
    neighbours = np.zeros((height, width), np.uint8)
    for move, (dx, dy) in enumerate(MOVES):
        neighbours |= bordered[1 + dy :, 1 + dx :][:height, :width] * np.uint8(1 << move)
    return neighbours


def _onward_moves() -> Bytes:
    """A bit for each move worth trying, by `[move of arrival, open neighbours]`."""
    neighbours = np.arange(256)
    is_open = {step: neighbours >> move & 1 for move, step in enumerate(MOVES)}
    bit = {step: 1 << move for move, step in enumerate(MOVES)}

    legal = np.zeros_like(neighbours)
    for dx, dy in MOVES:
        cuts_no_corner = is_open[dx, 0] & is_open[0, dy] if dx and dy else 1
        legal |= bit[dx, dy] * (is_open[dx, dy] & cuts_no_corner)

    onward = np.tile(legal, (NO_MOVE + 1, 1))
    for move, (dx, dy) in enumerate(MOVES):
        wanted = np.full_like(neighbours, bit[dx, dy])
        if move >= FIRST_DIAGONAL:
            wanted |= bit[dx, 0] | bit[0, dy]
        else:
            for side_x, side_y in ((dy, dx), (-dy, -dx)):
                passed_a_wall = 1 - is_open[side_x - dx, side_y - dy]
                wanted |= passed_a_wall * (bit[side_x, side_y] | bit[side_x + dx, side_y + dy])
        onward[move] &= wanted
    return onward.astype(np.uint8)


ONWARD_MOVES = _onward_moves()


@intrinsic
def lowest_bit(typing_context: Any, bits: Any = None) -> Any:
    """In a kernel, `lowest_bit(bits)` is the index of the lowest set bit, in one instruction."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros = builder.cttz(arguments[0], context.get_constant(boolean, False))
        return context.cast(builder, zeros, bits, int64)

    return int64(bits), generate
