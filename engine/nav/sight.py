"""What stands in the way of a line, or of a disc that moves along one.

These are kernels for other kernels to call. Positions are in tiles, as float64; `walkable` is `bool[y, x]`,
and everything off the grid is solid.
"""

import math

from engine.core.arrays import Bools
from engine.core.kernels import kernel

LINE_RADIUS = 1e-6  # just too wide to slip between two tiles that meet at a corner
GRAZE = 6e-5  # of the radius: a corner clipped by less is float32 rounding, not a hit
PARALLEL = 1e-4  # radians: a shallower approach to a wall is rounding error, not a hit


@kernel(_nrt=False)
def is_open(walkable: Bools, column: int, row: int) -> bool:
    """Whether a tile is on the grid and walkable."""
    height, width = walkable.shape
    return 0 <= column < width and 0 <= row < height and walkable[row, column]


@kernel(_nrt=False)
def is_on_floor(walkable: Bools, x: float, y: float) -> bool:
    """Whether a point is on a walkable tile. One that is not finite never is."""
    height, width = walkable.shape
    return 0 <= x < width and 0 <= y < height and walkable[int(y), int(x)]


@kernel(_nrt=False)
def clear_line(walkable: Bools, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether no solid tile lies between two points."""
    return clear_sweep(walkable, x0, y0, x1, y1, LINE_RADIUS)


@kernel(_nrt=False)
def clear_sweep(walkable: Bools, x0: float, y0: float, x1: float, y1: float, radius: float) -> bool:
    """Whether a disc can go straight from one point to another. It may leave or follow a wall it touches."""
    if not is_on_floor(walkable, x1, y1):
        return False
    length = math.hypot(x1 - x0, y1 - y0)
    if length == 0:
        return True
    return free_travel(walkable, x0, y0, (x1 - x0) / length, (y1 - y0) / length, radius, length) >= length


@kernel(_nrt=False)
def free_travel(
    walkable: Bools, x: float, y: float, dx: float, dy: float, radius: float, limit: float
) -> float:
    """How far a disc gets along the unit vector (dx, dy) before it hits a wall, up to `limit`.

    It is 0 from inside a solid tile.
    """
    height, width = walkable.shape
    if not (is_on_floor(walkable, x, y) and radius < width + height):
        return 0.0
    travel = limit
    for piece in range(width + height):  # one tile's length at a time, to stop at the first wall
        if piece >= travel:
            break
        half_length = min(travel - piece, 1.0) / 2
        middle_x, middle_y = x + dx * (piece + half_length), y + dy * (piece + half_length)
        rows = _tiles_within(middle_y, abs(dy) * half_length + radius, height)
        columns = _tiles_within(middle_x, abs(dx) * half_length + radius, width)
        for row in range(rows[0], rows[1]):
            for column in range(columns[0], columns[1]):
                if not is_open(walkable, column, row):
                    travel = min(travel, _travel_to_tile(walkable, column, row, x, y, dx, dy, radius))
    return travel


@kernel
def _tiles_within(middle: float, reach: float, size: int) -> tuple[int, int]:
    """The range of rows or columns within reach, as far as the solid border around the grid."""
    return max(math.floor(middle - reach), -1), min(math.floor(middle + reach), size) + 1


@kernel(_nrt=False)
def _travel_to_tile(
    walkable: Bools, column: int, row: int, x: float, y: float, dx: float, dy: float, radius: float
) -> float:
    travel = min(
        _travel_to_face(column - x, row - y, dx, dy, radius),
        _travel_to_face(row - y, column - x, dy, dx, radius),
    )
    for right in range(2):
        for below in range(2):
            # A corner that another solid tile adjoins is only a seam in a flat wall.
            beside, beyond = column + 2 * right - 1, row + 2 * below - 1
            if is_open(walkable, beside, row) and is_open(walkable, column, beyond):
                travel = min(travel, _travel_to_corner(column + right - x, row + below - y, dx, dy, radius))
    return travel


@kernel
def _travel_to_face(ahead: float, aside: float, forward: float, sideways: float, radius: float) -> float:
    """Travel to the nearer of a tile's two faces across one axis. The tile begins at (ahead, aside)."""
    distance = ahead if forward > 0 else -ahead - 1
    if abs(forward) < PARALLEL or distance < 0:
        return math.inf
    travel = max(distance - radius, 0.0) / abs(forward)
    return travel if aside <= sideways * travel <= aside + 1 else math.inf


@kernel
def _travel_to_corner(corner_x: float, corner_y: float, dx: float, dy: float, radius: float) -> float:
    ahead, aside = corner_x * dx + corner_y * dy, corner_x * dy - corner_y * dx
    if ahead <= PARALLEL * radius or abs(aside) >= radius * (1 - GRAZE):
        return math.inf
    return max(ahead - math.sqrt(radius * radius - aside * aside), 0.0)
