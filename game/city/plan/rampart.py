"""The city wall: its walk, its bastions and its gates.

From the outside in, a side of a sector has a strip of open ground, the battlements, the walk and a parapet. The walk
is level at each border and each middle, where the bastions stand, and takes its steps between them.
"""

import itertools
from collections.abc import Collection

import numpy as np

from game.city.plan.flights import flight
from game.city.plan.ground import STEP
from game.city.plan.kinds import Feature, Ground, Place, Roof, Solid, Use
from game.city.plan.rect import WAYS, Rect, Span, Way, opposite
from game.city.plan.sector import SIDE
from game.city.plan.signs import sign
from game.city.plan.site import Site
from game.city.plan.survey import GATE_WAYS, STREET, WALL_DEPTH, Crossing, Survey

OUTSIDE, BATTLEMENTS, WALK = (0, 3), (3, 4), (4, 7)  # depths from the sector's edge
WALK_HEIGHT = 40  # steps above the hill
FLIGHTS = (13, 19), (45, 51)
GATE_TOWERS = (STREET[0] - 6, STREET[0]), (STREET[1], STREET[1] + 6)
GATE_HEADROOM, GATE_HEIGHT = 7.0, 11.0


class Rampart:
    """Builds whatever of the wall a sector has. Its `ways` are the sides that it stands on."""

    def __init__(self, site: Site, survey: Survey, open_gates: Collection[Way]) -> None:
        self._site, self._survey = site, survey
        column, row = site.key
        self.ways = [way for way in WAYS if not survey.holds((column + way[0], row + way[1]))]
        self._levels = {way: self._walk_levels(way) for way in self.ways}
        for way in self.ways:
            self._cut_walk(way)
        for way in self.ways:
            site.fill(self._strip(way, OUTSIDE), Solid.FIELD)
            site.ground[self._strip(way, OUTSIDE).tiles] = Ground.EARTH
        for way in self.ways:
            site.fill(self._strip(way, (BATTLEMENTS[0], WALK[1] + 1)), Solid.RAMPART)
            site.kept_low[self._strip(way, (0, 20)).tiles] = True
            self._outline(way)
            if self._has_gate(way):
                self._gate(way, way in open_gates)
            self._bastions(way)

    def approaches(self, way: Way) -> dict[int, Crossing]:
        """The lane to the gate or the stair to the walk, by its cell."""
        if self._has_gate(way):
            return {1: Crossing(STREET, self._survey.gate_level(way))}
        first, last = self._survey.band(self._site.key[abs(way[0])], 1)
        start = (first + last - 3) // 2
        return {1: Crossing((start, start + 3), self._levels[way][SIDE // 2])}

    def _has_gate(self, way: Way) -> bool:
        return self._site.key == self._survey.gate_key(way)

    def _strip(self, way: Way, depths: Span, along: Span = (0, SIDE)) -> Rect:
        axis = abs(way[1])
        return Rect.of(axis, (SIDE - depths[1], SIDE - depths[0]) if way[axis] > 0 else depths, along)

    def _extent(self, way: Way, depth: int) -> Span:
        """How far along a side runs whatever is `depth` from the edge: less, where it turns the city's corner."""
        axis = abs(way[0])
        return depth * (WAYS[axis + 2] in self.ways), SIDE - depth * (WAYS[axis] in self.ways)

    def _walk_levels(self, way: Way) -> list[int]:
        points = (self._strip(way, (0, 0), (along, along)).middle for along in (0, SIDE // 2, SIDE))
        first, middle, last = (
            self._survey.level(*self._site.in_world(point, 0)[::2]) + WALK_HEIGHT for point in points
        )
        (up, landing), (on, down) = FLIGHTS
        return [
            *[first] * up,
            *flight(first, middle, landing - up),
            *[middle] * (on - landing - 1),
            *flight(middle, last, down - on),
            *[last] * (SIDE - down),
        ]

    def _walks(self, way: Way, depth: int) -> list[Span]:
        first, last = self._extent(way, depth)
        return (
            [(first, GATE_TOWERS[0][0]), (GATE_TOWERS[1][1], last)]
            if self._has_gate(way)
            else [(first, last)]
        )

    def _cut_walk(self, way: Way) -> None:
        site = self._site
        for first, last in self._walks(way, WALK[0]):
            walk = self._strip(way, WALK, (first, last))
            site.climb(walk, abs(way[0]), self._levels[way][first : last + 1], Ground.FLAGS)
            site.kept_clear[walk.tiles] = True
        for along in (10, 21, 42, 53):
            spot = self._strip(way, (WALK[0], WALK[0] + 1), (along, along + 1))
            site.place(Place.POST if along in (10, 53) else Place.VIEW, spot.middle, way)
        if not self._has_gate(way):
            site.house("guard", self._strip(way, WALK, (24, 25)).middle, way)

    def _outline(self, way: Way) -> None:
        for first, last in self._walks(way, BATTLEMENTS[0]):
            cuts = [first, *(cut for cut in (16, 48) if first < cut < last), last]
            for along in itertools.pairwise(cuts):
                top = self._levels[way][sum(along) // 2] * STEP + 0.9
                self._site.wall(self._strip(way, (BATTLEMENTS[0], WALK[1] + 1), along), top - 14, top)

    def _bastions(self, way: Way) -> None:
        """One in the middle of each side, half of one at each border, and a tall one on each corner of the city."""
        first, last = self._extent(way, 1)
        spans = [(4, 9) if first else (0, 3), (55, 60) if last < SIDE else (61, SIDE)]
        for along in spans if self._has_gate(way) else [*spans, (29, 35)]:
            self._tower(self._strip(way, (0, WALK[0]), along), self._levels[way][along[0]] * STEP + 3.5)
        if (way[1], -way[0]) in self.ways:
            along = (0, WALK[0]) if way[1] - way[0] < 0 else (SIDE - WALK[0], SIDE)
            self._tower(self._strip(way, (0, WALK[0]), along), self._levels[way][along[0]] * STEP + 7.5)

    def _tower(self, rect: Rect, top: float) -> None:
        floor = float(np.min(self._site.land[rect.corners]))
        self._site.building(rect, floor - 3, floor, top, Use.BASTION, Roof.BATTLEMENTS, 0)

    def _gate(self, way: Way, is_open: bool) -> None:
        site, level = self._site, self._survey.gate_level(way)
        floor = level * STEP
        for along in GATE_TOWERS:
            self._tower(self._strip(way, (0, WALL_DEPTH), along), floor + GATE_HEIGHT + 3)
        site.level(self._strip(way, (0, WALL_DEPTH), STREET), level, Ground.PAVING)
        passage = self._strip(way, (2, WALK[1]), STREET)
        size = STREET[1] - STREET[0], GATE_HEADROOM, WALK[1] - 2
        site.feature(Feature.GATE, passage.middle, floor, way, size, int(is_open), floor + GATE_HEIGHT)
        site.wall(passage, floor + GATE_HEADROOM * is_open, floor + GATE_HEIGHT)
        if not is_open:
            site.solid[self._strip(way, (0, 4), STREET).tiles] = Solid.FIELD
            site.occupy(self._strip(way, (4, 5), STREET), GATE_HEIGHT)
        inward = opposite(way)
        for along in ((STREET[0], STREET[0] + 1), (STREET[1] - 1, STREET[1])):
            post = self._strip(way, (WALK[1] - 1, WALK[1]), along).middle
            site.place(Place.POST, post, inward)
            site.house("guard", post, inward)
        name = next(name for name, each in GATE_WAYS.items() if each == way)
        board = passage.before(inward, 0)
        text = site.sign(sign(f"{name}_gate"))
        site.feature(Feature.SIGN, board, floor + GATE_HEADROOM + 0.5, inward, (2.6, 1.3, 0.05), text)
