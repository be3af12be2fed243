"""`Course`: errands in one sector of one city. Breeding, choosing and testing each have their own cities."""

import functools
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from engine.core.chance import stream
from engine.nav import NavGrid
from game.city.breeding.errand import goals_from, tiles_of
from game.city.plan.city import CityPlan
from game.city.plan.sector import Sector

COURIERS, MOST_BYSTANDERS = 16, 24  # on a course at once

# Cities' seeds. The test's are used for nothing but the last comparison.
CHOOSING_SEEDS = range(1_000, 1_024)
TEST_SEEDS = range(2_000, 2_060)
TRAINING_SEEDS = range(10_000, 2**31)


class Course(NamedTuple):
    """Places are `[n, 2]` of x and z."""

    sector: Sector
    starts: Floats
    headings: Floats
    goals: Floats
    ways: Floats  # [errand, row, column] of metres to its goal. They are for the judge: no courier sees them
    bystanders: Floats  # who stand where the plan has its people


@functools.lru_cache(len(CHOOSING_SEEDS) + len(TEST_SEEDS))
def course_in(seed: int) -> Course:
    """That of the city with this seed."""
    plan, chance = CityPlan(seed), stream(seed, "course")
    while True:  # nearly every sector has places enough
        sector = plan.sector((chance.randrange(plan.size), chance.randrange(plan.size)))
        nav, places = NavGrid(sector.walkable), sector.places["position"][:, ::2].tolist()
        errands = [
            (start, chance.choice(goals.tolist()))
            for start in chance.sample(places, min(len(places), 2 * COURIERS))
            if len(goals := goals_from(sector, nav, start))
        ]
        if len(errands) >= COURIERS:
            break
    starts, goals = np.transpose(errands[:COURIERS], (1, 0, 2))
    headings = np.array([chance.uniform(0, 360) for _ in starts])
    ways = np.array([nav.distances(tile) for tile in tiles_of(sector, goals)])
    crowd = np.reshape([each.position for each in sector.inhabitants], (-1, 2))
    is_aside = np.linalg.norm(crowd[:, np.newaxis] - starts, axis=2).min(axis=1) > 1
    return Course(sector, starts, headings, goals, ways, crowd[is_aside][:MOST_BYSTANDERS])
