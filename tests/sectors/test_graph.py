"""Portal distances against scipy's, on grids with portals missing."""

import itertools
import random

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from engine.sectors.graph import FAR, distances, hops_between, reach_left

KEYS = list(itertools.product(range(-3, 4), repeat=2))


def maze(seed):
    chance, portals, joined = random.Random(seed), {key: set() for key in KEYS}, np.zeros((49, 49))
    for (a, one), (b, other) in itertools.combinations(enumerate(KEYS), 2):
        if abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1 and chance.random() < 0.6:
            portals[one].add(other)
            portals[other].add(one)
            joined[a, b] = 1
    return portals, shortest_path(joined, directed=False)


@pytest.mark.parametrize("seed", range(4))
def test_distance_is_the_count_of_portals_from_the_nearest_centre(seed):
    portals, answer = maze(seed)
    least = answer[[3, 30]].min(axis=0)
    found = distances(portals, [KEYS[3], KEYS[30]], 4)
    assert found == {key: distance for key, distance in zip(KEYS, least, strict=True) if distance <= 4}
    assert list(found.values()) == sorted(found.values())
    hops = hops_between(portals, {key: slot for slot, key in enumerate(KEYS)}, 50)
    assert (hops[:49, :49] == np.minimum(answer, FAR)).all() and (hops[49] == FAR).all()


def test_reach_drops_by_one_at_each_portal_and_does_not_pass_a_wall():
    portals = {(0, 0): [(1, 0)], (1, 0): [(0, 0), (1, 1)], (1, 1): [(1, 0), (0, 1)], (0, 1): [(1, 1)]}
    hops = hops_between(portals, {key: slot for slot, key in enumerate(portals)}, 4)
    talk, crash, nowhere = reach_left(hops, np.array([1, 0, -1]), np.array([0, 2, 9]))
    assert (talk >= 0).tolist() == [False, True, False, False]
    assert crash.tolist() == [2, 1, 0, -1]  # the last is next door, but three portals away
    assert (nowhere < 0).all()
