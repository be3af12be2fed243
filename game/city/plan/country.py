"""The hills beyond the wall, which are there to be looked at."""

import numpy as np

from engine.core.chance import stream
from game.city.plan import props
from game.city.plan.kinds import Ground, Quarter, Solid, Tree
from game.city.plan.sector import SIDE, Key, corner_points
from game.city.plan.site import Site
from game.city.plan.survey import Survey

SPECIES = (Tree.OLIVE, Tree.OLIVE, Tree.OLIVE, Tree.CYPRESS)
ROAD_OUT, ROAD_WIDTH = 30.0, 4.0  # metres from the edge of the city to the middle of a road on each side


def open_country(survey: Survey, key: Key) -> Site:
    """Fields, with a few clumps of trees, and perhaps a road."""
    chance = stream(survey.seed, "country", *key)
    site = Site(key, Quarter.COUNTRY, survey.land(*corner_points(key)), chance)
    site.solid[:], site.ground[:] = Solid.FIELD, Ground.GRASS
    half = survey.size * SIDE / 2
    east, south = (abs(abs(at + 0.5 - half) - half - ROAD_OUT) for at in corner_points(key))
    off_road = np.minimum(east, south)[:SIDE, :SIDE] - ROAD_WIDTH / 2
    site.ground[off_road < 0] = Ground.EARTH
    for _ in range(chance.randint(1, 3)):
        species, clump = chance.choice(SPECIES), (chance.uniform(8, SIDE - 8), chance.uniform(8, SIDE - 8))
        for _ in range(chance.randint(3, 6)):
            x, z = (min(max(chance.gauss(middle, 7), 1), SIDE - 1) for middle in clump)
            if off_road[int(z), int(x)] > 2:
                props.grow(site, species, (x, z), site.height_at(x, z) - 0.2)
    return site
