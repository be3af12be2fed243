"""Horizons: how far the nearest wall is in every direction from a point.

One serves as a camera's line of sight, and one as each light's shadow of the walls. Directions are spaced
evenly round a diamond rather than a circle, which a shader can index with no arctangent.
"""

import math

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel


@kernel
def bearing(east: float, south: float) -> float:
    """A direction as a share of the way round the diamond, from 0 to 1, clockwise from east on the map."""
    eastness = east / (abs(east) + abs(south) + 1e-9)
    return (1 - eastness) / 4 if south >= 0 else (3 + eastness) / 4


@kernel
def along_bearing(share: float) -> tuple[float, float]:
    """The unit direction, east and south, that has that `bearing`."""
    east = abs(4 * share - 2) - 1
    south = math.copysign(1 - abs(east), 0.5 - share)
    length = math.sqrt(east * east + south * south)
    return east / length, south / length


@kernel(_nrt=False, forceinline=True)
def bearings_meeting(east: float, south: float, radius: float, directions: int) -> tuple[int, int]:
    """The first of the directions that can meet a circle at that offset, and how many do. It must not hold the centre.

    `directions` is a power of two, and the caller wraps round it.
    """
    along = math.sqrt(max(east * east + south * south - radius * radius, 0.0))  # its two tangents bound them
    first = int(bearing(east * along + south * radius, south * along - east * radius) * directions)
    last = int(bearing(east * along - south * radius, south * along + east * radius) * directions)
    return first - 1, ((last - first) & (directions - 1)) + 3


@kernel(_nrt=False)
def _distance_to_wall(walls: Bools, x: float, y: float, east: float, south: float, reach: float) -> float:
    """Walks a unit ray from tile edge to tile edge (Amanatides and Woo, 1987). Off the grid is open."""
    column, row = math.floor(x), math.floor(y)
    across_column, across_row = 1 / (abs(east) + 1e-12), 1 / (abs(south) + 1e-12)
    to_column = (column + 1 - x if east > 0 else x - column) * across_column
    to_row = (row + 1 - y if south > 0 else y - row) * across_row
    while to_column < reach or to_row < reach:
        distance = min(to_column, to_row)
        if to_column < to_row:
            column += 1 if east > 0 else -1
            to_column += across_column
        else:
            row += 1 if south > 0 else -1
            to_row += across_row
        if 0 <= row < walls.shape[0] and 0 <= column < walls.shape[1] and walls[row, column]:
            return distance
    return reach


@kernel(_nrt=False)
def scan_horizons(walls: Bools, spheres: Floats, horizons: Floats) -> None:
    """Fill `horizons` `[n, directions]` for `spheres` `[n, 4]`: world positions, and how far to look."""
    directions = horizons.shape[1]
    for index in range(len(spheres)):
        x, y, reach = spheres[index, 0], spheres[index, 2], spheres[index, 3]
        for direction in range(directions):
            east, south = along_bearing((direction + 0.5) / directions)
            horizons[index, direction] = _distance_to_wall(walls, x, y, east, south, reach)


@kernel(_nrt=False, forceinline=True)
def within_horizon(horizon: Floats, east: float, south: float, radius: float) -> bool:
    """Whether any of a circle at that offset from the horizon's centre may be in front of the walls.

    The number of directions must be a power of two.
    """
    distance = math.sqrt(east * east + south * south)
    if distance <= radius:
        return True
    first, count = bearings_meeting(east, south, radius, len(horizon))
    for step in range(count):  # noqa: SIM110 (a kernel has no generators)
        if horizon[(first + step) & (len(horizon) - 1)] > distance - radius:
            return True
    return False
