"""Where a sector's errands lead: the places of its plan, and a step beyond each of its portals."""

import math

import numpy as np

from engine.core.arrays import Array
from game.city.plan.sector import Sector
from game.city.rules.folk.minds import NEXT_SECTOR, SPOT

MOST_SPOTS = 320  # in a sector
HUB, FULL_HUB = 11, 30  # a place with so many others within so many metres is as lively as can be
BEYOND, FROM_THE_RIGHT = 1.5, 1.0  # metres. Those who leave keep right, and so pass those who come


def spots_of(sector: Sector) -> Array:
    """As `SPOT`."""
    ways_out = []
    for portal in sector.portals:
        east, south = portal.to[0] - sector.key[0], portal.to[1] - sector.key[1]
        aside = max(math.dist(portal.start, portal.end) / 2 - FROM_THE_RIGHT, 0)
        x, z = ((start + end) / 2 for start, end in zip(portal.start, portal.end, strict=True))
        ways_out.append(
            (
                NEXT_SECTOR,
                0,
                x + east * BEYOND - south * aside,
                z + south * BEYOND + east * aside,
                east,
                south,
                0,
            )
        )
    places = np.zeros(len(sector.places), SPOT)
    places["errand"], places["ware"] = sector.places["kind"], sector.places["ware"]
    places["x"], _, places["z"] = sector.places["position"].T
    places["facing_x"], places["facing_z"] = sector.places["facing"].T
    east, south = (np.subtract.outer(places[axis], places[axis]) for axis in "xz")
    places["appeal"] = np.minimum((abs(east) + abs(south) < HUB).sum(axis=1) / FULL_HUB, 1)
    return np.concatenate([np.array(ways_out, SPOT), places], dtype=SPOT)[:MOST_SPOTS]
