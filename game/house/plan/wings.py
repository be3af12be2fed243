"""Groups a layout's spaces into wings, each of which gets a style of its own."""

import heapq
import math
from collections import defaultdict
from random import Random

from game.house.plan.layout import Layout
from game.house.plan.plan import STYLES

ENTRANCE_WING = 0
FEWEST_WINGS = 3
ROOMS_PER_WING = 2
UNCLAIMED = -1


def grow_wings(layout: Layout, entrance: int, chance: Random) -> list[int]:
    """Each space's wing. The smallest wing always takes the next space, the nearest that it borders.

    Only rooms count toward a wing's size, so that one that takes a hallway gets rooms along it too.
    The hallway `entrance` starts ENTRANCE_WING. A space that no border leads to stays UNCLAIMED.
    """
    neighbours = defaultdict(list)
    for first, second, _ in layout.borders:
        neighbours[first].append(second)
        neighbours[second].append(first)
    centres = [space.centre for space in layout.spaces]
    hearts = _hearts(layout, entrance, chance)
    frontiers = [[(0.0, heart)] for heart in hearts]
    growing = [(0, wing) for wing in range(len(hearts))]
    wings = [UNCLAIMED] * len(layout.spaces)
    while growing:
        area, wing = heapq.heappop(growing)
        _, space = heapq.heappop(frontiers[wing])
        if wings[space] == UNCLAIMED:
            wings[space] = wing
            area += layout.spaces[space].area if space in layout.rooms else 0
            for other in neighbours[space]:
                heapq.heappush(frontiers[wing], (math.dist(centres[other], centres[hearts[wing]]), other))
        if frontiers[wing]:
            heapq.heappush(growing, (area, wing))
    return wings


def wing_depths(layout: Layout, wings: list[int], chance: Random) -> dict[int, int]:
    """How deep into the house each wing lies, on a random depth-first tour from the entrance."""
    touching = defaultdict(set)
    for first, second, _ in layout.borders:
        touching[wings[first]].add(wings[second])
        touching[wings[second]].add(wings[first])
    depths: dict[int, int] = {}
    waiting = [(ENTRANCE_WING, 0)]
    while waiting:
        wing, depth = waiting.pop()
        if wing not in depths:
            depths[wing] = depth
            onward = sorted(touching[wing])
            chance.shuffle(onward)
            waiting += [(other, depth + 1) for other in onward]
    return depths


def _hearts(layout: Layout, entrance: int, chance: Random) -> list[int]:
    """The spaces that wings start from: each is a room about as far as can be from those before it."""
    count = min(len(STYLES), max(FEWEST_WINGS, len(layout.rooms) // ROOMS_PER_WING))
    hearts = [entrance]
    gaps = dict.fromkeys(layout.rooms, math.inf)
    while gaps and len(hearts) < count:
        latest = layout.spaces[hearts[-1]].centre
        gaps = {room: min(gap, math.dist(layout.spaces[room].centre, latest)) for room, gap in gaps.items()}
        hearts.append(max(gaps, key=lambda room: gaps[room] * chance.uniform(0.7, 1)))
        del gaps[hearts[-1]]
    return hearts
