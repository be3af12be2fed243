"""Where a level's relic stands, and the floor plates that open its case."""

import math
from itertools import product
from random import Random
from typing import NamedTuple

from engine.core.arrays import Bytes
from game.house.plan.ends import Entrance
from game.house.plan.plan import HALLWAY, ROOM, WALL, Point, Rect, Tile

# In the entrance hallway, as tiles ahead of the spawn and to its left. The shortest has five ahead.
HALLWAY_PLATES = (2, 1), (5, -1), (-1, -1)
HALLWAY_RELICS = (5, 1), (4, 1), (3, -1), (2, -1), (1, -1), (5, 0)
LEAST_PLATE_GAP = 3  # tiles


class RelicSite(NamedTuple):
    """The middles of the plates' tiles and of the relic's. All are on the floor."""

    plates: tuple[Point, ...] = ()
    relic: Point | None = None


def in_the_entrance(tiles: Bytes, entrance: Entrance, plates: int) -> RelicSite:
    """Within sight of the spawn, with the case against a wall if there is one, and not in a doorway."""
    angle = math.radians(entrance.heading)
    dx, dy = round(math.cos(angle)), -round(math.sin(angle))

    def tile(ahead: int, left: int) -> Tile:
        return int(entrance.spawn[0]) + ahead * dx + left * dy, int(
            entrance.spawn[1]
        ) + ahead * dy - left * dx

    relic = max(HALLWAY_RELICS, key=lambda place: tiles[tile(place[0], 2 * place[1])[::-1]] == WALL)
    return RelicSite(tuple(_middle(tile(*place)) for place in HALLWAY_PLATES[:plates]), _middle(tile(*relic)))


def in_a_room(tiles: Bytes, room: Rect, plates: int, chance: Random) -> RelicSite | None:
    """The case at the room's heart, and plates spread round it; None if they cannot be far enough apart."""
    free = [
        (x, y)
        for x, y in product(range(room.x, room.x + room.width), range(room.y, room.y + room.height))
        if tiles[y, x] == ROOM and HALLWAY not in tiles[Rect(x, y, 1, 1).grown(1).slices]
    ]
    chance.shuffle(free)
    places = [min(map(_middle, free), key=lambda place: math.dist(place, room.centre))]
    for _ in range(plates):
        gap, place = max((min(math.dist(at, other) for other in places), at) for at in map(_middle, free))
        if gap < LEAST_PLATE_GAP:
            return None
        places.append(place)
    return RelicSite(tuple(places[1:]), places[0])


def _middle(tile: Tile) -> Point:
    return tile[0] + 0.5, tile[1] + 0.5
