"""Following a scent: which quarry is nearest to a zombie by path, how far it is, and which way."""

import math

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.kernels import kernel
from engine.nav import NavGrid
from engine.nav.sight import clear_sweep
from engine.nav.steering import path_length, source_of, steer
from game.house.rules.actors import BODY_RADIUS, Actors
from game.house.rules.bodies import place_of
from game.house.rules.headings import heading_of

# A path from tile to tile can be longer than the taut one by this factor, and by its two ends' slack.
GRID_STRETCH = 1 / math.cos(math.pi / 8)
END_SLACK = 2.0


class Noses:
    """One distance field, flooded from every quarry at once, that serves all the zombies who ask."""

    def __init__(self, floor: Bools, stride: float) -> None:
        """`floor` is where zombies can stand; `stride` is how far one goes between decisions."""
        self._grid = NavGrid(floor)
        self._field = np.empty(floor.shape, np.float32)
        self._stride = stride

    def follow(self, actors: Actors, rows: Ints, quarries: Floats, limit: float) -> Bools:
        """Turn each of `rows` toward the nearest of `quarries` `[k, 2]` within `limit` tiles by path.

        Returns which of the rows had one. The others keep their headings.
        """
        self._grid.flood(quarries.astype(np.int64), limit * GRID_STRETCH + END_SLACK, self._field)
        found = np.zeros(len(rows), np.bool_)
        floor, places = self._grid.walkable, quarries.astype(np.float64)
        _follow(actors, rows, places, floor, self._field, limit, self._stride, found)
        return found


@kernel
def _follow(
    actors: Actors,
    rows: Ints,
    quarries: Floats,
    floor: Bools,
    field: Floats,
    limit: float,
    stride: float,
    found: Bools,
) -> None:
    for index, row in enumerate(rows):
        x, y = place_of(actors, row)
        quarry, distance = _nearest(quarries, floor, field, x, y)
        if quarry >= 0 and distance <= limit:
            found[index] = True
            dx, dy = steer(floor, field, x, y, quarries[quarry, 0], quarries[quarry, 1], BODY_RADIUS, stride)
            if dx or dy:
                actors.heading[row] = heading_of(dx, dy)


@kernel
def _nearest(quarries: Floats, floor: Bools, field: Floats, x: float, y: float) -> tuple[int, float]:
    """The nearest quarry's index and the length of the taut path to it; -1 if the field does not reach here.

    The field knows only tiles, so it can mistake the nearer of two; a straight way to another settles that.
    """
    nearest, least = -1, math.inf
    column, row = source_of(floor, field, x, y)
    if column < 0:
        return nearest, least
    for quarry in range(len(quarries)):
        goal_x, goal_y = quarries[quarry, 0], quarries[quarry, 1]
        distance = math.hypot(goal_x - x, goal_y - y)
        if distance >= least:
            continue
        if int(goal_x) == column and int(goal_y) == row:
            distance = path_length(floor, field, x, y, goal_x, goal_y, BODY_RADIUS)
        elif not clear_sweep(floor, x, y, goal_x, goal_y, BODY_RADIUS):
            continue
        if distance < least:
            nearest, least = quarry, distance
    return nearest, least
