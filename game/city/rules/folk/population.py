"""Who is out in a sector: at first, and as the day goes on."""

import functools
import random
from collections.abc import Sequence

import numpy as np

from engine.core.formulas import heading_toward
from game.city.body.roster import roster
from game.city.body.row import ROLES
from game.city.body.words import describe
from game.city.plan.sector import Inhabitant, Point

HOURS, BUSTLE = (0, 4.5, 8, 18, 20.5, 23, 24), (0.2, 0.15, 1, 1, 0.65, 0.25, 0.2)
RESIDENTS = tuple(map(ROLES.index, ("guard", "herder", "goat")))
LOOKALIKES = 3
_UNLIKENESS = {"female": 20, "age": 0.3, "height": 8, "girth": 5, "limp": 4, "stoop": 2, "pace": 2}


def bustle(hour: float) -> float:
    """The share of the passers-by who are out at an hour."""
    return float(np.interp(hour, HOURS, BUSTLE))


@functools.lru_cache(256)
def bodies_like(description: str) -> Sequence[int]:
    """Of the roster: all who have a role, or else the few who are most like the description."""
    if description in ROLES:
        return roster().with_role(description).tolist()
    wanted = describe(description)
    indices = roster().with_role(ROLES[wanted["role"]])
    bodies = roster().bodies[indices]
    unlikeness = sum(weight * abs(bodies[trait] - wanted[trait]) for trait, weight in _UNLIKENESS.items())
    return indices[np.argsort(unlikeness, kind="stable")[:LOOKALIKES]].tolist()


def role_of(inhabitant: Inhabitant) -> int:
    """An index of `ROLES`."""
    return int(roster().bodies["role"][bodies_like(inhabitant.description)[0]])


def those_out(inhabitants: Sequence[Inhabitant], hour: float, chance: random.Random) -> list[Inhabitant]:
    """The residents, and a share of the rest."""
    share = bustle(hour)
    return [each for each in inhabitants if chance.random() < share or role_of(each) in RESIDENTS]


def heading_of(facing: Point) -> float:
    """In degrees anticlockwise from east."""
    return heading_toward(facing[0], facing[1]) % 360
