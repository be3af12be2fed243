"""A bot's knowledge of the floor plan."""

import functools
import math

import numpy as np

from engine.core.arrays import Floats
from engine.nav import NavGrid
from engine.nav.sight import clear_line, clear_sweep
from engine.nav.steering import steer
from game.house.plan import Plan
from game.house.plan.plan import Point, Tile
from game.house.rules.actors import BODY_RADIUS
from game.house.rules.headings import heading_of

WALL_BERTH = 0.48  # the radius that a bot steers for, which keeps it off corners
STRIDE = 1.0  # tiles
LURE_RANGE = 3.5, 6.0  # tiles from the exit
LURE_DETOUR = 4.0  # tiles


class Routes:
    """Shortest ways through one house. Each goal is flooded once."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.exit = plan.exit[0] + 0.5, plan.exit[1] + 0.5
        self._grid = NavGrid(plan.walkable)
        self.walkable = self._grid.walkable
        self._fields: dict[Tile, Floats] = {}

    def field(self, goal: Point) -> Floats:
        """Every tile's distance `[y, x]` from a goal, by path."""
        tile = int(goal[0]), int(goal[1])
        if tile not in self._fields:
            self._fields[tile] = self._grid.distances(tile)
        return self._fields[tile]

    def distance(self, start: Point, goal: Point) -> float:
        """The length of the way between two places, to the nearest tile."""
        return float(self.field(goal)[int(start[1]), int(start[0])])

    def way(self, start: Point, goal: Point) -> float:
        """The heading on which the shortest way sets out."""
        return heading_of(*steer(self.walkable, self.field(goal), *start, *goal, WALL_BERTH, STRIDE))

    def in_sight(self, start: Point, end: Point) -> bool:
        """Whether nothing solid lies between two places."""
        return clear_line(self.walkable, *start, *end)

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether a body can go straight from one place to another."""
        return clear_sweep(self.walkable, *start, *end, BODY_RADIUS)

    def places_near(self, centre: Point, least: float, most: float) -> list[Point]:
        """The middles of the tiles that lie between two distances from a place, by path."""
        field = self.field(centre)
        return [(x + 0.5, y + 0.5) for y, x in np.argwhere((least <= field) & (field <= most)).tolist()]

    def detour(self, place: Point, goal: Point) -> float:
        """The tiles that calling at a place adds to the way from the spawn to a goal."""
        spawn = self.plan.spawn
        return self.distance(place, spawn) + self.distance(place, goal) - self.distance(spawn, goal)

    @functools.cached_property
    def lure(self) -> Point:
        """Where to stand to draw a keeper out: a few steps from the exit, and to one side of the way in."""
        doorway = min(self.places_near(self.exit, 1, 1), default=self.exit)
        places = self.places_near(self.exit, *LURE_RANGE)
        in_view = [place for place in places if self.is_clear(doorway, place)]

        def worth(place: Point) -> float:
            return math.dist(place, doorway) - abs(self.detour(place, self.exit) - LURE_DETOUR)

        return max(in_view, key=worth, default=doorway)


def bearing(start: Point, end: Point) -> float:
    """The heading from one place to another."""
    return heading_of(end[0] - start[0], end[1] - start[1])


def along(start: Point, heading: float, distance: float) -> Point:
    """The place so far along a heading."""
    angle = math.radians(heading)
    return start[0] + distance * math.cos(angle), start[1] - distance * math.sin(angle)
