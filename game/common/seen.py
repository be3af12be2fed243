"""What the player has had in sight, for the map."""

import math

from engine.core.arrays import Bools
from engine.core.kernels import kernel
from engine.nav.sight import is_open

LOOK_TICKS = 10  # between looks
SIGHT_RANGE = 12.0  # tiles: as far as a lantern shines
RAYS = 120  # at that range they are under a tile apart


@kernel
def look_around(clear: Bools, x: float, y: float, seen: Bools) -> bool:
    """Mark the clear tiles in sight of a point, and the walls that border them. Returns whether any is new."""
    is_new = False
    for ray in range(RAYS):
        angle = (ray + 0.5) * 2 * math.pi / RAYS  # never along an axis
        dx, dy = math.cos(angle), math.sin(angle)
        column, row, travel = int(x), int(y), 0.0
        while travel <= SIGHT_RANGE and is_open(clear, column, row):
            if not seen[row, column]:
                _reveal(clear, column, row, seen)
                is_new = True
            to_column, to_row = (column + (dx > 0) - x) / dx, (row + (dy > 0) - y) / dy
            travel = min(to_column, to_row)
            if to_column < to_row:
                column += 1 if dx > 0 else -1
            else:
                row += 1 if dy > 0 else -1
    return is_new


@kernel
def _reveal(clear: Bools, column: int, row: int, seen: Bools) -> None:
    height, width = clear.shape
    seen[row, column] = True
    for y in range(max(row - 1, 0), min(row + 2, height)):
        for x in range(max(column - 1, 0), min(column + 2, width)):
            seen[y, x] |= not clear[y, x]
