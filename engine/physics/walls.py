"""Solid tiles as barriers, and getting a disc out of a wall that it was put in."""

import math
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Ints
from engine.core.kernels import kernel
from engine.physics.modes import FENCED

WALL, FENCE = 1, 2
TOUCHING = 1e-3  # tiles: a disc no deeper in a wall than this is there by float32 rounding
GRAZE = 3e-5  # tiles by which a move may clip a corner and still count as missing it
PUSHES_OUT = 8
TINY = 1e-18  # keeps a divisor from 0


class Walls(NamedTuple):
    """A world's tiles, inside a border of wall: tile (x, y) is `tiles[y + 1, x + 1]`."""

    tiles: Bytes
    totals: Ints  # summed-area table: how many walls and fences lie above and left of each index


def build_walls(walkable: Bools, fences: Bools) -> Walls:
    """The tables for `bool[y, x]` maps of open tiles and of fences."""
    tiles = np.pad(np.where(walkable, FENCE * fences, WALL).astype(np.uint8), 1, constant_values=WALL)
    totals = (tiles != 0).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    return Walls(np.ascontiguousarray(tiles), np.ascontiguousarray(np.pad(totals, (1, 0))))


@kernel(_nrt=False, forceinline=True)
def is_near_wall(walls: Walls, disc: Any, reach: float) -> bool:
    """Whether any wall or fence may be within `reach` of a disc's centre. Takes the same time for any."""
    left, right, top, bottom = _tiles_within(walls, disc, reach)
    above, through = walls.totals[top + 1], walls.totals[bottom + 1]
    return through[right + 1] - through[left + 1] != above[right + 1] - above[left + 1]


@kernel(_nrt=False)
def find_wall_barriers(walls: Walls, disc: Any, stride: float, dx: float, dy: float, barriers: Array) -> int:
    """List the barriers of the tiles within `stride` of a disc that means to move by (dx, dy).

    Returns how many there are. A gap is negative where the disc is in a wall.
    """
    count = 0
    left, right, top, bottom = _tiles_within(walls, disc, disc.radius + stride)
    own_column, own_row = math.floor(disc.x), math.floor(disc.y)
    for row in range(top, bottom):
        for column in range(left, right):
            back_column = column + (column < own_column) - (column > own_column)
            back_row = row + (row < own_row) - (row > own_row)
            # A tile behind another adds nothing, and its corner would snag a disc that slides past the seam.
            if (
                not _is_solid(walls, disc, column, row)
                or (back_column != column and _is_solid(walls, disc, back_column, row))
                or (back_row != row and _is_solid(walls, disc, column, back_row))
            ):
                continue
            barrier = barriers[count]
            if back_column != column and back_row != row:
                corner_x, corner_y = max(column, back_column) - disc.x, max(row, back_row) - disc.y
                inward = column - back_column, row - back_row
                _face_corner(barrier, corner_x, corner_y, inward, disc.radius, dx, dy)
            else:
                barrier.x, barrier.y = column - back_column, row - back_row
                to_middle = (column + 0.5 - disc.x) * barrier.x + (row + 0.5 - disc.y) * barrier.y
                barrier.gap = to_middle - 0.5 - disc.radius
            count += barrier.gap < stride
    return count


@kernel(_nrt=False)
def leave_walls(walls: Walls, disc: Any, barriers: Array) -> bool:
    """Move a disc that was put in a wall, or off the grid, to a place close by where it fits.

    If there is none, only its centre is put on an open tile. Returns False if no tile is open to it.
    """
    height, width = walls.tiles.shape
    disc.x, disc.y = min(max(disc.x, -0.5), width - 1.5), min(max(disc.y, -0.5), height - 1.5)
    if _is_buried(walls, disc) and not _move_to_open_tile(walls, disc):
        return False
    start = disc.x, disc.y
    for _ in range(PUSHES_OUT):
        if _is_buried(walls, disc):
            break
        deepest, depth = -1, TOUCHING
        for index in range(find_wall_barriers(walls, disc, 0.0, 0.0, 0.0, barriers)):
            if -barriers[index].gap > depth:
                deepest, depth = index, -barriers[index].gap
        if deepest < 0:
            return True
        disc.x -= barriers[deepest].x * depth
        disc.y -= barriers[deepest].y * depth
    disc.x, disc.y = start
    return True


@kernel(_nrt=False)
def _move_to_open_tile(walls: Walls, disc: Any) -> bool:
    """Put a disc just inside the nearest open tile. Returns whether there is one."""
    inset = min(disc.radius, 0.5)
    best_x, best_y, least = disc.x, disc.y, math.inf
    reach = 1.0
    while least > reach / 2 and reach < 2 * (walls.tiles.shape[0] + walls.tiles.shape[1]):
        left, right, top, bottom = _tiles_within(walls, disc, reach)
        for row in range(top, bottom):
            for column in range(left, right):
                x = min(max(disc.x, column + inset), column + 1 - inset)
                y = min(max(disc.y, row + inset), row + 1 - inset)
                distance = math.sqrt((x - disc.x) ** 2 + (y - disc.y) ** 2)
                if distance < least and not _is_solid(walls, disc, column, row):
                    best_x, best_y, least = x, y, distance
        reach *= 2
    disc.x, disc.y = best_x, best_y
    return least < math.inf


@kernel(_nrt=False, forceinline=True)
def _face_corner(
    barrier: Any, x: float, y: float, inward: tuple[int, int], radius: float, dx: float, dy: float
) -> None:
    """Make the barrier of a corner at (x, y) from the disc, whose tile lies `inward` of it.

    If the line of the move misses the corner, the barrier runs parallel to that line, and so lets the move
    pass untouched. Otherwise it squarely faces the disc.
    """
    moves_ahead = max((x * dx + y * dy) / (dx * dx + dy * dy + TINY), 0.0)
    toward_x = inward[0] * max(inward[0] * (x - dx * moves_ahead), 0.0)
    toward_y = inward[1] * max(inward[1] * (y - dy * moves_ahead), 0.0)
    length = math.sqrt(toward_x * toward_x + toward_y * toward_y)
    if length < radius - GRAZE or x * toward_x + y * toward_y < (radius - GRAZE) * length:
        toward_x, toward_y = x + inward[0] * TINY, y + inward[1] * TINY
        length = math.sqrt(toward_x * toward_x + toward_y * toward_y)
    barrier.x, barrier.y = toward_x / length, toward_y / length
    barrier.gap = x * barrier.x + y * barrier.y - radius


@kernel(_nrt=False, forceinline=True)
def _tiles_within(walls: Walls, disc: Any, reach: float) -> tuple[int, int, int, int]:
    """The ranges of columns and of rows within reach of a disc's centre, as far as the border."""
    height, width = walls.tiles.shape
    return (
        int(min(max(disc.x - reach + 1, 0.0), width - 1.0)) - 1,
        int(min(max(disc.x + reach + 1, 0.0), width - 1.0)),
        int(min(max(disc.y - reach + 1, 0.0), height - 1.0)) - 1,
        int(min(max(disc.y + reach + 1, 0.0), height - 1.0)),
    )


@kernel(_nrt=False)
def _is_buried(walls: Walls, disc: Any) -> bool:
    return _is_solid(walls, disc, math.floor(disc.x), math.floor(disc.y))


@kernel(_nrt=False, forceinline=True)
def _is_solid(walls: Walls, disc: Any, column: int, row: int) -> bool:
    height, width = walls.tiles.shape
    if not (0 <= column < width - 2 and 0 <= row < height - 2):
        return True
    tile = walls.tiles[row + 1, column + 1]
    return tile == WALL or (tile == FENCE and disc.mode & FENCED != 0)
