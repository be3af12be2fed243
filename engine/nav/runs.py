"""How far a straight run goes before a shortest path may have to turn.

One bit a tile marks the stops. The bits are laid out once for each straight move, in its order of travel, so
a run in any direction is a search for the next set bit, 64 tiles at a time.
"""

import numpy as np

from engine.core.arrays import Bytes, Ints
from engine.core.kernels import kernel
from engine.nav.moves import FIRST_DIAGONAL, NORTH, ONWARD_MOVES, SOUTH, WEST, lowest_bit

WORD_BITS = 64


def stop_bits(neighbours: Bytes) -> Ints:
    """The words `[straight move, word]` whose bits mark where that move cannot simply go on."""
    words = np.zeros((FIRST_DIAGONAL, neighbours.size // WORD_BITS + 1), "<u8")
    rows, columns = neighbours.ravel(), neighbours.T.ravel()
    for move, tiles in enumerate((rows, columns, rows[::-1], columns[::-1])):
        bits = np.packbits((ONWARD_MOVES[move] != 1 << move).take(tiles), bitorder="little")
        words[move].view(np.uint8)[: len(bits)] = bits
    return words


@kernel(_nrt=False, forceinline=True)
def run_length(
    stops: Ints, shape: tuple[int, ...], move: int, start: tuple[int, int], goal: tuple[int, int]
) -> int:
    """The steps from `start` to the next stop, or to the goal if that comes first. The move must be legal."""
    here = _bit_of(start, move, shape)
    bit = here + 1
    word = stops[move, np.uint64(bit // WORD_BITS)] >> np.uint64(bit % WORD_BITS)
    while not word:
        bit += WORD_BITS - bit % WORD_BITS
        word = stops[move, np.uint64(bit // WORD_BITS)]
    to_stop = bit + lowest_bit(word) - here
    to_goal = _bit_of(goal, move, shape) - here
    return to_goal if 0 < to_goal < to_stop else to_stop


@kernel(_nrt=False, forceinline=True)
def _bit_of(tile: tuple[int, int], move: int, shape: tuple[int, ...]) -> int:
    (x, y), (height, width) = tile, shape
    bit = x * height + y if (move == SOUTH) | (move == NORTH) else y * width + x
    return width * height - 1 - bit if move >= WEST else bit
