"""The hills beyond the wall, which are there to be looked at."""

from engine.core.arrays import Floats
from engine.core.chance import stream
from game.city.plan import props
from game.city.plan.kinds import Ground, Quarter, Solid, Tree
from game.city.plan.sector import SIDE, Key
from game.city.plan.site import Site

SPECIES = (Tree.OLIVE, Tree.OLIVE, Tree.OLIVE, Tree.CYPRESS)


def open_country(seed: int, key: Key, land: Floats) -> Site:
    """Bare fields."""
    site = Site(key, Quarter.COUNTRY, land, stream(seed, "country", *key))
    site.solid[:], site.ground[:] = Solid.FIELD, Ground.GRASS
    return site


def plant_groves(site: Site) -> None:
    """A few clumps of trees, on whatever is still field."""
    chance = site.chance
    for _ in range(chance.randint(1, 3)):
        species, x, z = chance.choice(SPECIES), chance.uniform(8, SIDE - 8), chance.uniform(8, SIDE - 8)
        for _ in range(chance.randint(3, 6)):
            point = min(max(chance.gauss(x, 7), 1), SIDE - 2), min(max(chance.gauss(z, 7), 1), SIDE - 2)
            if (
                site.solid[int(point[1]), int(point[0])] == Solid.FIELD
                and not site.kept_clear[int(point[1]), int(point[0])]
            ):
                props.grow(site, species, point, site.height_at(*point) - 0.2)
