"""`CityPlan`: any sector of the world, on demand."""

from collections.abc import Sequence

from game.city.plan.country import open_country, plant_groves
from game.city.plan.rect import NORTH
from game.city.plan.sector import SIDE, Key, Outline, Sector, corner_points
from game.city.plan.site import Site
from game.city.plan.squares import START
from game.city.plan.survey import Survey
from game.city.plan.town import dress_town, raise_town

BELOW_THE_STREETS = 4.0


class CityPlan:
    """A walled city of `size` by `size` sectors, in country that goes on for ever.

    It keeps nothing: a sector is worked out from the seed and its key alone, on any thread, in any order.
    """

    start_facing = NORTH

    def __init__(self, seed: int = 1, size: int = 8, areas: Sequence = ()) -> None:
        self.seed, self.size = seed, size
        self._survey = Survey(seed, size)
        self.start_key = self._survey.market
        market = self._site(self.start_key)
        self.start = market.in_world(START, market.height_at(*START))

    def sector(self, key: Key) -> Sector:
        """In full."""
        site = self._site(key)
        if self._survey.holds(key):
            dress_town(site, self._survey)
        return site.finish()

    def outline(self, key: Key) -> Outline:
        """As it looks from afar."""
        site = self._site(key)
        x, z = corner_points(key, 8)
        within = (x > 0) & (z > 0) & (x < self.size * SIDE) & (z < self.size * SIDE)
        return site.outline(site.land[::8, ::8] - BELOW_THE_STREETS * within)

    def _site(self, key: Key) -> Site:
        if self._survey.holds(key):
            return raise_town(self._survey, key, ())
        site = open_country(self.seed, key, self._survey.land(*corner_points(key)))
        plant_groves(site)
        return site
