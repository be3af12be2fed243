"""Distance as a count of portals: which sectors are near, and how far an event carries."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from engine.core.arrays import Bytes, Ints

Key = tuple[int, int]
Portals = Mapping[
    Key, Collection[Key]
]  # where each sector's lead. Those of a sector that is absent are unknown

FAR = 255  # the hops between sectors that nothing joins


def distances(portals: Portals, centres: Iterable[Key], limit: int) -> dict[Key, int]:
    """The sectors within `limit` portals of any centre, nearest first, in an order that depends on nothing else."""
    found: dict[Key, int] = {}
    ring = set(centres)
    for distance in range(limit + 1):
        found |= dict.fromkeys(sorted(ring), distance)
        ring = {beyond for key in ring for beyond in portals.get(key, ())} - found.keys()
    return found


def near(distance_of: Mapping[Key, int], held: Collection[Key], depth: int) -> list[Key]:
    """Those within `depth`, and those already `held` within one more, so that pacing over a border changes nothing."""
    return [key for key, distance in distance_of.items() if distance <= depth + (key in held)]


def hops_between(portals: Portals, slots: Mapping[Key, int], count: int) -> Bytes:
    """`[slot, slot]` of the portals on the shortest way that keeps to the sectors in `slots`, or `FAR`."""
    hops = np.full((count, count), FAR, np.int16)
    for key, slot in slots.items():
        hops[slot, [slots[beyond] for beyond in portals[key] if beyond in slots]] = 1
        hops[slot, slot] = 0
    for between in slots.values():  # Floyd and Warshall
        np.minimum(hops, hops[:, between, None] + hops[between], out=hops)
    return hops.astype(np.uint8)


def reach_left(hops: Bytes, slots: Ints, reaches: Ints) -> Ints:
    """`[event, slot]` of what is left of each event's reach, which drops by one at each portal.

    It is negative where the event is not heard, and everywhere for one whose own slot is negative.
    """
    return np.where(slots[:, None] >= 0, reaches[:, None] - hops[slots].astype(np.int32), -1)
