"""One step of every disc.

Discs move one at a time, each within the barriers that walls and the other discs set, so there is nothing to
put right afterwards. A fast disc takes several short moves, in rounds.
"""

import math
from typing import Any

import numpy as np

from engine.core.arrays import Array, Bytes, Floats, Ints
from engine.core.kernels import kernel
from engine.physics.barriers import BARRIER, ROUNDING, share_before_barrier, slide
from engine.physics.cells import Cells, sort_into_cells
from engine.physics.contacts import meet_discs
from engine.physics.discs import load_discs, store_discs
from engine.physics.modes import HIT_WALL, STOPS
from engine.physics.walls import Walls, find_wall_barriers, is_near_wall, leave_walls

SHORTEST_STRIDE, LONGEST_STRIDE = 0.05, 0.25  # tiles: the bounds of how far a disc may go in one move
PARALLEL = 1e-3  # radians: a shallower approach to a wall is rounding error, not a hit
FLOAT32_STEP = 2.0**-23


@kernel
def step_discs(
    tiles: Bytes,
    totals: Ints,
    positions: Floats,
    velocities: Floats,
    radii: Floats,
    modes: Bytes,
    dt: float,
    hits: Bytes,
    discs: Array,
    spare: Array,
) -> None:
    """Move `positions` and fill `hits`. `tiles` and `totals` are those of `Walls`.

    `discs` and `spare` each have room for a `DISC` of every disc.
    """
    walls = Walls(tiles, totals)
    limit = float(tiles.shape[0] + tiles.shape[1])
    count, largest, longest = load_discs(positions, velocities, radii, modes, dt, limit, discs)
    stride = min(max(longest, SHORTEST_STRIDE), LONGEST_STRIDE)
    tiles_across = 2 * (largest + stride) + 2
    barriers = np.empty(count + int(min(tiles_across * tiles_across, tiles.size)), BARRIER)

    discs = discs[: _place_on_floor(walls, discs[:count], longest + stride, barriers)]
    first_round, unfinished = True, len(discs) > 0
    while unfinished:
        # Wide enough for two discs that each take a stride toward the other after sorting.
        cells = sort_into_cells(discs, 2 * (largest + stride), spare[: len(discs)])
        unfinished = _move_each(walls, cells, stride, first_round, barriers)
        discs, spare, first_round = cells.discs, discs, False
    store_discs(discs, positions, hits)


@kernel(_nrt=False)
def _place_on_floor(walls: Walls, discs: Array, reach: float, barriers: Array) -> int:
    """Mark the discs with a wall within `reach`, and get them out of any that they start in.

    Drops those with no open tile to go to, and counts the rest.
    """
    count = 0
    for index in range(len(discs)):
        disc = discs[index]
        disc.near_wall = is_near_wall(walls, disc, disc.radius + reach)
        if not disc.near_wall or leave_walls(walls, disc, barriers):
            if count < index:
                discs[count] = disc
            count += 1
    return count


@kernel(_nrt=False)
def _move_each(walls: Walls, cells: Cells, stride: float, first_round: bool, barriers: Array) -> bool:
    """Give each disc one move. Returns whether any has farther to go."""
    unfinished = False
    for index in range(len(cells.discs)):
        disc = cells.discs[index]
        if not (first_round or disc.remaining_x or disc.remaining_y):
            continue
        dx, dy = _shorten(disc.remaining_x, disc.remaining_y, stride)
        disc.remaining_x -= dx
        disc.remaining_y -= dy

        count = 0
        if disc.near_wall:
            count = find_wall_barriers(walls, disc, stride, dx, dy, barriers)
            dx, dy = _meet_walls(disc, barriers, count, dx, dy)
        dx, dy, count = meet_discs(cells, disc, stride, dx, dy, barriers, count)
        dx, dy = slide(barriers, count, dx, dy)
        dx, dy = _shorten(dx, dy, stride)

        disc.x += dx
        disc.y += dy
        unfinished |= bool(disc.remaining_x or disc.remaining_y) and abs(dx) + abs(dy) > ROUNDING
    return unfinished


@kernel(_nrt=False)
def _meet_walls(disc: Any, barriers: Array, count: int, dx: float, dy: float) -> tuple[float, float]:
    """Note whether a move hits a wall, and cut it short there if the disc stops dead."""
    rounding = FLOAT32_STEP * (disc.x + disc.y)  # a gap that float32 cannot close would let a disc creep
    for index in range(count):
        if barriers[index].gap < rounding:
            barriers[index].gap = 0.0
    share = share_before_barrier(barriers, count, dx, dy, PARALLEL * math.sqrt(dx * dx + dy * dy))
    if share < 1:
        disc.hits |= HIT_WALL
        if disc.mode & STOPS:
            disc.remaining_x = disc.remaining_y = 0.0
            return dx * share, dy * share
    return dx, dy


@kernel(_nrt=False, forceinline=True)
def _shorten(dx: float, dy: float, limit: float) -> tuple[float, float]:
    if dx * dx + dy * dy <= limit * limit * (1 + ROUNDING):
        return dx, dy
    share = limit / math.hypot(dx, dy)
    return dx * share, dy * share
