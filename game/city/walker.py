"""`Walker`: a bot that goes from place to place with a player's commands, and sees only what a client does."""

import itertools
import math
from collections.abc import Collection, Sequence
from typing import Any, Protocol

import numpy as np

from engine.core.formulas import heading_toward, short_turn
from engine.nav import NavGrid
from engine.sim.tick import Command
from game.city.client import CityClient
from game.city.controls import RUN
from game.city.plan.sector import SIDE, Point, Sector

REACHED = 0.45  # metres from a corner of the way
TURNING = 0.08  # the share of what is left to turn that one tick turns
BLOCKED_SPEED = 0.5  # metres a second
SIDESTEP_AFTER, SIDESTEP_TICKS = 12, 24
TOUR_RADIUS = 4  # sectors


class Body(Protocol):
    """A client, or as much of one as walking needs."""

    @property
    def player(self) -> Any:
        """Its own player's `x`, `z`, `vx`, `vz` and `heading`, by name."""


class Streets:
    """The ways through some sectors, which keep clear of doors and masonry, since those may be shut."""

    def __init__(self, sectors: Collection[Sector]) -> None:
        origins = np.array([sector.origin for sector in sectors])
        self._corner = origins.min(axis=0)
        tiles = np.zeros(origins.max(axis=0)[::-1] - self._corner[::-1] + SIDE, bool)
        for sector, (x, z) in zip(sectors, origins - self._corner, strict=True):
            tiles[z : z + SIDE, x : x + SIDE] = sector.walkable
            for door in sector.objects[sector.objects["kind"] == "door"]:
                tiles[self._tile(door["position"][::2])[::-1]] = False
            for structure in sector.masonry:
                (west, north), (_, rows, columns) = self._tile(structure.corner[::2]), structure.blocks.shape
                tiles[north : north + (rows + 1) // 2, west : west + (columns + 1) // 2] = False
        self._grid = NavGrid(tiles)

    def nearest(self, place: Point, start: Point) -> Point:
        """The middle of the tile that is closest to a place, of those that can be walked to from `start`."""
        reached = np.isfinite(self._grid.distances(self._tile(start)))  # none, from a doorway or from rubble
        tiles = np.argwhere(reached if reached.any() else self._grid.walkable)[:, ::-1]
        middles = tiles + self._corner + 0.5
        x, z = middles[np.square(middles - place).sum(axis=1).argmin()].tolist()
        return x, z

    def way(self, start: Point, goal: Point) -> list[Point]:
        """The middles of its corner tiles. It is empty if there is none."""
        corners = self._grid.path(self._tile(start), self._tile(goal))
        return [] if corners is None else [(x, z) for x, z in (corners + self._corner + 0.5).tolist()]

    def _tile(self, place: Sequence[float]) -> tuple[int, int]:
        return math.floor(place[0] - self._corner[0]), math.floor(place[1] - self._corner[1])


class Walker:
    """It goes round its `stops` for ever, and steps aside from whoever is in its way."""

    def __init__(self, client: Body, streets: Streets, stops: Sequence[Point], runs: bool) -> None:
        self._client, self._streets, self._buttons = client, streets, RUN * runs
        self._stops = [streets.nearest(stop, self._place) for stop in stops]
        self.stops_reached = 0
        self._way, self._blocked = streets.way(self._place, self._stops[0]), 0

    @property
    def _place(self) -> Point:
        return float(self._client.player["x"]), float(self._client.player["z"])

    def command(self) -> Command:
        """It goes straight along its way, while its gaze follows more slowly."""
        player, place = self._client.player, self._place
        stop = self._stops[self.stops_reached % len(self._stops)]
        if math.dist(place, stop) < 3 * REACHED:  # somebody may be standing on it
            self.stops_reached += 1
            self._way = []
            return Command()
        self._blocked = self._blocked + 1 if self._is_held_up(math.hypot(player["vx"], player["vz"])) else 0
        sidesteps, phase = divmod(self._blocked, SIDESTEP_AFTER + SIDESTEP_TICKS)
        if not self._way or (sidesteps and not phase):
            self._way = self._streets.way(place, stop)[1:] or self._way or [stop]
        while len(self._way) > 1 and math.dist(place, self._way[0]) < REACHED * (1 + sidesteps % 4):
            del self._way[0]

        bearing = heading_toward(self._way[0][0] - place[0], self._way[0][1] - place[1])
        to_the_left = short_turn(bearing - float(player["heading"]))
        aside = 100 * (-1) ** sidesteps if phase >= SIDESTEP_AFTER else 0
        step = math.radians(to_the_left * (1 - TURNING) + aside)
        return Command(math.cos(step), -math.sin(step), to_the_left * TURNING, 0.0, self._buttons)

    def _is_held_up(self, speed: float) -> bool:
        """A sidestep is seen through, and so is the try that follows it."""
        sidesteps, phase = divmod(self._blocked, SIDESTEP_AFTER + SIDESTEP_TICKS)
        return (
            speed < BLOCKED_SPEED or phase >= SIDESTEP_AFTER or (sidesteps > 0 and phase < SIDESTEP_AFTER - 1)
        )


def sightseer(client: CityClient) -> Walker:
    """A runner who crosses the sectors round the market from west to east, and then from north to south."""
    (column, row), (x, _, z) = client.plan.start_key, client.plan.start
    columns, rows = (range(at - TOUR_RADIUS + 1, at + TOUR_RADIUS + 1) for at in (column, row))
    keys = itertools.product(columns, rows)
    reach = (TOUR_RADIUS + 1) * SIDE
    stops = [(x - reach, z), (x + reach, z), (x, z - reach), (x, z + reach)]
    return Walker(client, Streets([client.plan.sector(key) for key in keys]), stops, runs=True)
