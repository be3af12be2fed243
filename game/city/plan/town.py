"""Builds one sector of the city, step by step."""

from collections.abc import Collection

import numpy as np

from engine.core.chance import stream
from game.city.plan.courts import hollow_out
from game.city.plan.fronts import Fronts, span_lanes
from game.city.plan.houses import build_houses
from game.city.plan.kinds import Solid
from game.city.plan.lanes import Lanes
from game.city.plan.nodes import MIDDLE
from game.city.plan.quarters import CHARACTERS
from game.city.plan.rampart import Rampart
from game.city.plan.rect import WAYS, Way
from game.city.plan.sector import SIDE, Key, corner_points
from game.city.plan.site import Site
from game.city.plan.squares import START, furnish, welcome
from game.city.plan.survey import Survey

SHOPPERS = ("townsfolk",) * 10 + ("official", "trader")
PASSERS_BY = (*SHOPPERS, "guard")
BUSY_TILES_EACH = 26  # of market and bazaar, for each further person


def raise_town(survey: Survey, key: Key, open_gates: Collection[Way]) -> Site:
    """All that shows from afar."""
    site = Site(
        key, survey.quarter(key), survey.hill(*corner_points(key)), stream(survey.seed, "sector", *key)
    )
    nodes = Lanes(site, survey, Rampart(site, survey, open_gates)).nodes
    if key == survey.market:
        welcome(site, nodes[MIDDLE])
    for node in nodes.values():
        furnish(site, node)
    hollow_out(site)
    build_houses(site, survey.roofline, 2 if key == survey.market else 1)
    return site


def dress_town(site: Site, survey: Survey) -> None:
    """And all that does not."""
    span_lanes(site)
    fronts = Fronts(site)
    if site.key == survey.market:
        fronts.welcome(START)
    fronts.dress(CHARACTERS[site.quarter].trades)
    _people(site)


def _people(site: Site) -> None:
    street = (site.solid == Solid.OPEN) & ~site.private
    for tiles, count, kinds in (
        (street, CHARACTERS[site.quarter].people, PASSERS_BY),
        (street & site.busy, int((street & site.busy).sum()) // BUSY_TILES_EACH, SHOPPERS),
    ):
        for tile in site.chance.sample(np.flatnonzero(tiles).tolist(), count):
            point = tile % SIDE + 0.5, tile // SIDE + 0.5
            site.house(site.chance.choice(kinds), point, site.chance.choice(WAYS))
