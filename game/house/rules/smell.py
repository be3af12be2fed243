"""Following a scent: which quarry is nearest to a zombie by path, how far it is, and which way."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Floats, Ints
from engine.core.kernels import kernel
from engine.nav import NavGrid
from engine.nav.sight import clear_sweep
from engine.nav.steering import path_length, source_of, steer
from game.house.rules.actors import BODY_RADIUS, PAST, Actors
from game.house.rules.bodies import place_of
from game.house.rules.headings import heading_of
from game.house.rules.skills import SPORE_SHARPENING

# A path from tile to tile can be longer than the taut one by this factor, and by its two ends' slack.
GRID_STRETCH = 1 / math.cos(math.pi / 8)
END_SLACK = 2.0
FAINTEST = 0.01  # the strength of a scent at its very edge


class Trail(NamedTuple):
    """Some selves, who among the zombies can smell them, and from how far."""

    selves: Floats  # [k, 2]
    noses: Bools
    limit: float


def standing_selves(actors: Actors) -> Floats:
    """The places `[k, 2]` of the selves that give off a scent."""
    return actors.position[(actors.health > 0) & (actors.kind <= PAST)]


def trails(selves: Floats, noses: Floats, masters: Array, smell: float) -> list[Trail]:
    """What can be smelled from the places `noses`, nearest first. Spores at either end carry a scent farther."""
    everybody = np.ones(len(noses), np.bool_)
    plain, clouds = Trail(selves, everybody, smell), masters[masters["cloud_radius"] > 0]
    if len(clouds) == 0:
        return [plain]
    far = smell * SPORE_SHARPENING
    return [
        plain,
        Trail(selves, _in_any(clouds, noses), far),
        Trail(selves[_in_any(clouds, selves)], everybody, far),
    ]


def _in_any(clouds: Array, places: Floats) -> Bools:
    inside = np.zeros(len(places), np.bool_)
    for x, y, radius in clouds[["cloud_x", "cloud_y", "cloud_radius"]].tolist():
        inside |= np.hypot(places[:, 0] - x, places[:, 1] - y) <= radius
    return inside


class Noses:
    """One distance field, flooded from every quarry at once, that serves all the zombies who ask."""

    def __init__(self, floor: Bools, stride: float) -> None:
        """`floor` is where zombies can stand; `stride` is how far one goes between decisions."""
        self._grid = NavGrid(floor)
        self._field = np.empty(floor.shape, np.float32)
        self._stride = stride
        self._middles = np.ascontiguousarray(np.argwhere(floor)[:, ::-1] + 0.5)  # of the floor's tiles

    def follow(self, actors: Actors, rows: Ints, quarries: Floats, limit: float) -> Bools:
        """Turn each of `rows` toward the nearest of `quarries` `[k, 2]` within `limit` tiles by path.

        Returns which of the rows had one. The others keep their headings.
        """
        self._flood(quarries, limit)
        found = np.zeros(len(rows), np.bool_)
        floor, places = self._grid.walkable, quarries.astype(np.float64)
        _follow(actors, rows, places, floor, self._field, limit, self._stride, found)
        return found

    def scent(self, selves: Floats, masters: Array, smell: float) -> Floats:
        """A new `float32[y, x]` of how strongly a zombie in the middle of each tile would smell a self.

        It is 1 on a self's tile, and 0 only where the zombie would smell nobody.
        """
        floor, scent = self._grid.walkable, np.zeros_like(self._field)
        for trail in trails(selves, self._middles, masters, smell):
            self._flood(trail.selves, trail.limit)
            _mark(
                self._middles,
                trail.noses,
                trail.selves.astype(np.float64),
                floor,
                self._field,
                trail.limit,
                scent,
            )
        return scent

    def _flood(self, quarries: Floats, limit: float) -> None:
        self._grid.flood(quarries.astype(np.int64), limit * GRID_STRETCH + END_SLACK, self._field)


@kernel(_nrt=False)
def _mark(
    middles: Floats, noses: Bools, quarries: Floats, floor: Bools, field: Floats, limit: float, scent: Floats
) -> None:
    for index in range(len(middles)):
        x, y = middles[index, 0], middles[index, 1]
        tile = int(y), int(x)
        is_surely_in_range = field[tile] + END_SLACK <= limit
        if noses[index] and (is_surely_in_range or _nearest(quarries, floor, field, x, y, limit) >= 0):
            scent[tile] = max(scent[tile], 1 - field[tile] / max(limit, 1.0), FAINTEST)


@kernel(_nrt=False)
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
        quarry = _nearest(quarries, floor, field, x, y, limit)
        if quarry >= 0:
            found[index] = True
            dx, dy = steer(floor, field, x, y, quarries[quarry, 0], quarries[quarry, 1], BODY_RADIUS, stride)
            if dx or dy:
                actors.heading[row] = heading_of(dx, dy)


@kernel(_nrt=False)
def _nearest(quarries: Floats, floor: Bools, field: Floats, x: float, y: float, limit: float) -> int:
    """The index of the nearest quarry within `limit` by the taut path, or -1.

    The field knows only tiles, so it can mistake the nearer of two; a straight way to another settles that.
    """
    column, row = source_of(floor, field, x, y)
    if column < 0:
        return -1
    at_most = field[int(y), int(x)] + END_SLACK
    by_field, at_least, in_sight, in_sight_distance = -1, math.inf, -1, at_most
    for quarry in range(len(quarries)):
        goal_x, goal_y = quarries[quarry, 0], quarries[quarry, 1]
        distance = math.hypot(goal_x - x, goal_y - y)
        if int(goal_x) == column and int(goal_y) == row:
            if distance < at_least:
                by_field, at_least = quarry, distance
        elif distance < in_sight_distance and clear_sweep(floor, x, y, goal_x, goal_y, BODY_RADIUS):
            in_sight, in_sight_distance = quarry, distance

    # Pulling a path taut is the dearest step, so it is left for when its bounds do not settle the matter.
    distance = at_most
    if at_least < in_sight_distance and (in_sight >= 0 or at_least <= limit < at_most):
        distance = path_length(floor, field, x, y, quarries[by_field, 0], quarries[by_field, 1], BODY_RADIUS)
    if in_sight >= 0 and in_sight_distance <= distance:
        return in_sight if in_sight_distance <= limit else -1
    return by_field if distance <= limit else -1
