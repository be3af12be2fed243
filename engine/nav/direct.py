"""The path that no wall is in the way of: diagonal, and then straight.

It is the one that a search would find first. In the open most paths are such, and following one costs a tenth as much.
"""

import numpy as np

from engine.core.arrays import Bytes, Ints
from engine.core.kernels import kernel
from engine.nav.moves import MOVE_X, MOVE_Y, NO_MOVE, ONWARD_MOVES

_BIT_OF_MOVE = np.zeros((3, 3), np.uint8)  # by [dy + 1, dx + 1]
_BIT_OF_MOVE[MOVE_Y + 1, MOVE_X + 1] = 1 << np.arange(NO_MOVE)


@kernel(_nrt=False)
def direct_path(neighbours: Bytes, start: tuple[int, int], goal: tuple[int, int], corners: Ints) -> int:
    """Put its corners first in `corners`, and count them: none if a wall is in the way."""
    (x, y), count = start, 1
    corners[0, 0], corners[0, 1] = start
    while (x, y) != goal:
        across, down = goal[0] - x, goal[1] - y
        dx, dy = (across > 0) - (across < 0), (down > 0) - (down < 0)
        bit = _BIT_OF_MOVE[dy + 1, dx + 1]
        for _ in range(min(abs(across), abs(down)) if dx and dy else abs(across + down)):
            if not ONWARD_MOVES[NO_MOVE, neighbours[np.uint64(y), np.uint64(x)]] & bit:
                return 0
            x, y = x + dx, y + dy
        corners[count, 0], corners[count, 1] = x, y
        count += 1
    return count
