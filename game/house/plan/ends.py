"""The two ends of a level: where the player comes in, and the way out."""

import heapq
import math
from collections import defaultdict
from random import Random
from typing import NamedTuple

from game.house.plan.layout import Border, Layout
from game.house.plan.plan import Point, Rect, Tile
from game.house.plan.wings import ENTRANCE_WING

ROOM_BEHIND = 3  # tiles between the player's back and the wall, for the camera
SHORTEST_ENTRANCE = 9
LONGEST_PORCH = 0.5  # of the house's breadth
CORNER_MARGIN = 2  # tiles between the exit and its room's corners
POST_DEPTH = 3  # tiles from the exit to the master
SHORTEST_WALK = 0.5  # of the house's length plus its breadth
FAR_SHARE = 0.85  # of the longest walk to any room that could hold the exit


class Entrance(NamedTuple):
    """Where the player starts."""

    hallway: int
    spawn: Point
    heading: float


class WayOut(NamedTuple):
    """The exit, the room that it leads from, and the tile where the master stands guard."""

    room: int
    exit: Tile
    post: Tile


def choose_entrance(layout: Layout, chance: Random) -> Entrance | None:
    """Near a hallway's end at the outer wall, facing along it; None if no such hallway is long enough."""
    entrances = []
    for hallway in layout.hallways:
        rect = layout.spaces[hallway]
        (x, y), length = rect.centre, max(rect.width, rect.height)
        from_centre = length / 2 - ROOM_BEHIND - 0.5
        for out_x, out_y in _outer_sides(rect, layout.inside):
            if length >= SHORTEST_ENTRANCE:
                spawn = x + out_x * from_centre, y + out_y * from_centre
                entrances.append(Entrance(hallway, spawn, math.degrees(math.atan2(out_y, -out_x)) % 360))
    return chance.choice(entrances) if entrances else None


def with_porch(layout: Layout, entrance: Entrance, porch: float) -> Layout:
    """The layout without the borders that would let a doorway into the entrance within `porch` of the spawn."""
    porch = min(porch, LONGEST_PORCH * min(layout.inside.width, layout.inside.height))

    def is_too_near(border: Border) -> bool:
        x, y, width, height = border.wall
        gap = min(math.dist(entrance.spawn, end) for end in ((x, y), (x + width, y + height)))
        return entrance.hallway in (border.first, border.second) and gap < porch

    return layout._replace(borders=[border for border in layout.borders if not is_too_near(border)])


def walks_from(entrance: Entrance, openings: list[Border]) -> dict[int, float]:
    """Roughly how far it is, from opening to opening, to each space that can be reached."""
    ways_on = defaultdict(list)
    for first, second, opening in openings:
        ways_on[first].append((second, opening.centre))
        ways_on[second].append((first, opening.centre))
    walks: dict[int, float] = {}
    waiting = [(0.0, entrance.hallway, entrance.spawn)]
    while waiting:
        walk, space, place = heapq.heappop(waiting)
        if space not in walks:
            walks[space] = walk
            for other, door in ways_on[space]:
                heapq.heappush(waiting, (walk + math.dist(place, door), other, door))
    return walks


def choose_way_out(
    layout: Layout, wings: list[int], openings: list[Border], walks: dict[int, float], chance: Random
) -> WayOut | None:
    """An exit from a distant outer room; None if all are too near, or in wings that adjoin the entrance's.

    With no opening between those two wings, every path from the one to the other crosses a third.
    """
    joined = [{wings[first], wings[second]} for first, second, _ in openings]
    too_near = {ENTRANCE_WING}.union(*(pair for pair in joined if ENTRANCE_WING in pair))
    sides = [
        (room, side)
        for room in layout.rooms
        if wings[room] not in too_near
        for side in _outer_sides(layout.spaces[room], layout.inside)
    ]
    longest = max((walks[room] for room, _ in sides), default=0)
    if longest < SHORTEST_WALK * (layout.inside.width + layout.inside.height):
        return None
    far = FAR_SHARE * longest
    room, (out_x, out_y) = chance.choice([(room, side) for room, side in sides if walks[room] >= far])
    rect = layout.spaces[room]
    x, y = _along(rect.x, rect.width, out_x, chance), _along(rect.y, rect.height, out_y, chance)
    return WayOut(room, (x, y), (x - POST_DEPTH * out_x, y - POST_DEPTH * out_y))


def _outer_sides(space: Rect, inside: Rect) -> list[Tile]:
    """The outward steps from a space that meet the outer wall."""
    meets = {
        (-1, 0): space.x == inside.x,
        (1, 0): space.x + space.width == inside.x + inside.width,
        (0, -1): space.y == inside.y,
        (0, 1): space.y + space.height == inside.y + inside.height,
    }
    return [side for side, is_outer in meets.items() if is_outer]


def _along(start: int, length: int, outward: int, chance: Random) -> int:
    """One coordinate of the exit: in the wall if `outward` points at one, or else somewhere along it."""
    if outward:
        return start - 1 if outward < 0 else start + length
    return chance.randrange(start + CORNER_MARGIN, start + length - CORNER_MARGIN)
