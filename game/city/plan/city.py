"""`CityPlan`: any sector of the world, on demand."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.core.errand import resting_by_itself
from game.city.plan.areas.area import Area, BrokenArea
from game.city.plan.areas.landscape import Landscape
from game.city.plan.country import open_country
from game.city.plan.ground import STEP
from game.city.plan.rampart import WALK
from game.city.plan.rect import NORTH, Way
from game.city.plan.sector import SIDE, Key, Outline, Sector, corner_points
from game.city.plan.site import Site
from game.city.plan.squares import START
from game.city.plan.survey import GATE_WAYS, Survey
from game.city.plan.town import dress_town, raise_town

BELOW_THE_STREETS = 4.0


class Gate(NamedTuple):
    """It is open if an area has a `title` here. If that area is broken, `fault` says where and why."""

    name: str  # north, east, south or west
    position: tuple[float, float, float]  # on the ground, at its inner face
    facing: Way  # outward
    title: str = ""
    fault: str = ""


class CityPlan:
    """A walled city of `size` by `size` sectors, in country that goes on for ever.

    It keeps only its areas: a sector is worked out from the seed and its key alone, on any thread, in any order.
    """

    start_facing = NORTH

    def __init__(self, seed: int = 1, size: int = 8, areas: Iterable[Area | BrokenArea] = ()) -> None:
        """`areas` are as `areas.finding.installed_areas` gives them."""
        self.seed, self.size = seed, size
        self._survey = Survey(seed, size)
        by_gate = {area.gate: area for area in areas}
        self.gates = tuple(self._gate(name, by_gate.get(name)) for name in GATE_WAYS)
        landscapes = [Landscape(area, self._survey) for area in by_gate.values() if isinstance(area, Area)]
        self._landscapes = {key: landscape for landscape in landscapes for key in landscape.keys}
        self.start_key = self._survey.market
        market = self._site(self.start_key)
        self.start = market.in_world(START, market.height_at(*START))

    @resting_by_itself()
    def sector(self, key: Key) -> Sector:
        """In full."""
        if key in self._landscapes:
            return self._landscapes[key].sector(key)
        site = self._site(key)
        if self._survey.holds(key):
            dress_town(site, self._survey)
        return site.finish()

    @resting_by_itself()
    def outline(self, key: Key) -> Outline:
        """As it looks from afar."""
        if key in self._landscapes:
            return self._landscapes[key].outline(key)
        site = self._site(key)
        x, z = corner_points(key, 8)
        within = (x > 0) & (z > 0) & (x < self.size * SIDE) & (z < self.size * SIDE)
        return site.outline(site.land[::8, ::8] - BELOW_THE_STREETS * within)

    def _site(self, key: Key) -> Site:
        if self._survey.holds(key):
            return raise_town(self._survey, key, [gate.facing for gate in self.gates if gate.title])
        return open_country(self._survey, key)

    def _gate(self, name: str, area: Area | BrokenArea | None) -> Gate:
        way = GATE_WAYS[name]
        x, z = ((self._survey.summit, self.size * SIDE - WALK[1], WALK[1])[step] for step in way)
        title = area.title if isinstance(area, Area) else ""
        fault = area.fault if isinstance(area, BrokenArea) else ""
        return Gate(name, (x, self._survey.gate_level(way) * STEP, z), way, title, fault)
