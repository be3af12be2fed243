"""Cuts a rectangle into hallways and rooms, and finds the walls that they share."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from game.house.plan.plan import Rect

HALLWAY_WIDTH = 3
HALLWAY_BAND = HALLWAY_WIDTH + 2  # with its walls
DOOR_WIDTH = 2
LEAST_SIDE = 5  # of a room, and so of any block that is left to become rooms
LONGEST_SIDES = (11, 11, 12, 13, 13)  # each block draws one, so that a few rooms come out grand
LONGEST_SHAPE = 1.7  # length over breadth
DEEPEST_BLOCK = 22  # deeper than this, rooms would lie too far from any hallway
CROSS_WALL_SHARE = 0.25  # of big blocks get a wall instead, so that some hallways end at rooms


class Border(NamedTuple):
    """A stretch of wall between two spaces that has room for an opening."""

    first: int
    second: int
    wall: Rect


class Layout(NamedTuple):
    """A house with no openings yet. A *space* is a hallway or a room, known by its index in `spaces`."""

    inside: Rect  # all within the outer wall
    spaces: list[Rect]  # the hallways come first
    hallway_count: int
    borders: list[Border]

    @property
    def hallways(self) -> range:
        """The spaces that are hallways."""
        return range(self.hallway_count)

    @property
    def rooms(self) -> range:
        """The spaces that are rooms."""
        return range(self.hallway_count, len(self.spaces))


def lay_out(inside: Rect, least_hallways: int, chance: Random) -> Layout:
    """Run hallways across the biggest blocks of `inside`, then divide what is left into rooms.

    There may be fewer hallways than asked for if `inside` is too small for them.
    """
    hallways: list[Rect] = []
    rooms: list[Rect] = []
    blocks = [(-inside.area, inside)]
    while blocks:
        _, block = heapq.heappop(blocks)
        breadth, length = sorted((block.width, block.height))
        wanted = len(hallways) < least_hallways or breadth > DEEPEST_BLOCK
        if not wanted or length < 2 * LEAST_SIDE + HALLWAY_BAND:
            rooms += _rooms_of(block, chance)
            continue
        if length > DEEPEST_BLOCK and chance.random() < CROSS_WALL_SHARE:
            before, _, after = _cut(block, 1, chance)
        else:
            before, band, after = _cut(block, HALLWAY_BAND, chance)
            hallways.append(_without_side_walls(band, block))
        heapq.heappush(blocks, (-before.area, before))
        heapq.heappush(blocks, (-after.area, after))
    spaces = hallways + rooms
    return Layout(inside, spaces, len(hallways), list(_borders(spaces)))


def _cut(block: Rect, thickness: int, chance: Random) -> tuple[Rect, Rect, Rect]:
    """A band across the block's length, most often near the middle, with the parts on either side."""
    if block.height > block.width:
        before, band, after = _cut(block.transposed(), thickness, chance)
        return before.transposed(), band.transposed(), after.transposed()
    x, y, width, height = block
    first = round(chance.triangular(LEAST_SIDE, width - thickness - LEAST_SIDE))
    rest = first + thickness
    return (
        Rect(x, y, first, height),
        Rect(x + first, y, thickness, height),
        Rect(x + rest, y, width - rest, height),
    )


def _without_side_walls(band: Rect, block: Rect) -> Rect:
    if band.height == block.height:
        return band._replace(x=band.x + 1, width=HALLWAY_WIDTH)
    return band._replace(y=band.y + 1, height=HALLWAY_WIDTH)


def _rooms_of(block: Rect, chance: Random) -> list[Rect]:
    breadth, length = sorted((block.width, block.height))
    is_a_room = length <= min(chance.choice(LONGEST_SIDES), LONGEST_SHAPE * breadth)
    if is_a_room or length <= 2 * LEAST_SIDE:
        return [block]
    before, _, after = _cut(block, 1, chance)
    return _rooms_of(before, chance) + _rooms_of(after, chance)


def _borders(spaces: list[Rect]) -> Iterator[Border]:
    yield from _east_borders(spaces)
    for first, second, wall in _east_borders([space.transposed() for space in spaces]):
        yield Border(first, second, wall.transposed())


def _east_borders(spaces: list[Rect]) -> Iterator[Border]:
    """Walls that fit a door with a tile to spare at each side, or that are the whole end of a hallway."""
    by_west_wall = defaultdict(list)
    for index, space in enumerate(spaces):
        by_west_wall[space.x - 1].append((index, space))
    for first, west in enumerate(spaces):
        wall_x = west.x + west.width
        for second, east in by_west_wall[wall_x]:
            top = max(west.y, east.y)
            length = min(west.y + west.height, east.y + east.height) - top
            if length >= DOOR_WIDTH + 2 or length == min(west.height, east.height) == HALLWAY_WIDTH:
                yield Border(first, second, Rect(wall_x, top, 1, length))
