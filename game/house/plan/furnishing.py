"""Stands columns, partitions and furniture in rooms.

No two pieces touch, even at a corner, and each meets the walls in one place at most. So no piece can cut a
room in two, and every gap is a whole tile wide.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools
from game.house.plan.plan import Obstacle, ObstacleKind, Rect, Tile

TILES_PER_WALL_PIECE, TILES_PER_MIDDLE_PIECE = 11, 45  # of a fully furnished room's floor
AISLE = 2  # tiles between the walls and whatever stands away from them
APPROACH = 2  # tiles left free on each side of an opening
COLUMN_SPACING = 3
LEAST_COLONNADE = 2 * AISLE + COLUMN_SPACING + 1  # the breadth of a room that can have rows of columns
TRIES, SHOWPIECE_TRIES = 8, 24

Size = tuple[int, int]


class Taste(NamedTuple):
    """What the rooms of one style like to hold."""

    colonnades: float  # the share of big rooms that have rows of columns
    middle: tuple[tuple[ObstacleKind, Size], ...]  # free-standing pieces, as length by breadth
    showpieces: tuple[Size, ...]  # the bed, the stove: one is stood against a wall before the rest
    walls: tuple[Size, ...]  # other furniture; both are given as length along the wall by depth


TASTES = {
    "parlour": Taste(
        colonnades=0.25,
        middle=(("furniture", (2, 2)), ("furniture", (2, 1)), ("furniture", (1, 1)), ("partition", (3, 1))),
        showpieces=((3, 1), (2, 1)),
        walls=((2, 1), (3, 1), (2, 1), (1, 1)),
    ),
    "library": Taste(
        colonnades=0.2,
        middle=(("partition", (4, 1)), ("partition", (3, 1)), ("furniture", (2, 1)), ("furniture", (3, 2))),
        showpieces=((3, 1),),
        walls=((3, 1), (3, 1), (2, 1), (1, 1)),
    ),
    "kitchen": Taste(
        colonnades=0.2,
        middle=(("furniture", (3, 2)), ("furniture", (3, 1)), ("furniture", (2, 1)), ("furniture", (2, 2))),
        showpieces=((3, 1), (2, 1)),
        walls=((3, 1), (2, 1), (2, 1), (1, 1)),
    ),
    "bedroom": Taste(
        colonnades=0.0,
        middle=(("partition", (2, 1)), ("furniture", (1, 1)), ("furniture", (2, 1))),
        showpieces=((2, 3), (2, 2)),
        walls=((3, 1), (2, 1), (2, 1), (1, 1)),
    ),
    "gallery": Taste(
        colonnades=0.9,
        middle=(("furniture", (1, 1)), ("partition", (3, 1)), ("furniture", (2, 1)), ("column", (1, 1))),
        showpieces=((3, 1), (2, 1)),
        walls=((1, 1), (1, 1), (2, 1), (3, 1)),
    ),
    "cellar": Taste(
        colonnades=0.9,
        middle=(("column", (1, 1)), ("furniture", (2, 2)), ("partition", (3, 1)), ("furniture", (1, 1))),
        showpieces=((3, 1), (2, 2)),
        walls=((1, 1), (2, 1), (2, 1), (3, 1)),
    ),
}


class Furnisher:
    """Adds obstacles to a house, a piece at a time."""

    def __init__(self, shape: tuple[int, int], chance: Random) -> None:
        self.obstacles: list[Obstacle] = []
        self._taken: Bools = np.zeros(shape, np.bool_)
        self._chance = chance

    def keep_opening_clear(self, opening: Rect) -> None:
        """Leave room to come at an opening from either side."""
        along_x, along_y = (APPROACH, 1) if opening.width == 1 else (1, APPROACH)
        x, y, width, height = opening
        self._taken[Rect(x - along_x, y - along_y, width + 2 * along_x, height + 2 * along_y).slices] = True

    def keep_line_clear(self, start: Tile, end: Tile) -> None:
        """Leave a lane three tiles wide between two tiles of one row or column."""
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        self._taken[max(top - 1, 0) : bottom + 2, max(left - 1, 0) : right + 2] = True

    def furnish(self, room: Rect, taste: Taste, fullness: float) -> None:
        """Give a room about the pieces that its size calls for, times `fullness`."""
        by_walls = round(room.area / TILES_PER_WALL_PIECE * fullness)
        if not by_walls:
            return
        has_columns = self._chance.random() < taste.colonnades * fullness and self._add_colonnade(room)
        self.add_against_wall(room, taste.showpieces, SHOWPIECE_TRIES)
        for _ in range(0 if has_columns else int(room.area / TILES_PER_MIDDLE_PIECE * fullness)):
            self._add_free_standing(room, taste)
        for _ in range(by_walls - 1):
            self.add_against_wall(room, taste.walls)

    def add_against_wall(self, room: Rect, sizes: tuple[Size, ...], tries: int = TRIES) -> None:
        """Try to stand one more piece of furniture, of one of `sizes`, with its back to a wall."""
        for _ in range(tries):
            turned = self._chance.random() < 0.5
            x, y, width, height = room.transposed() if turned else room
            length, depth = self._chance.choice(sizes)
            if height - depth > AISLE:
                left = x + self._chance.randint(0, width - length)
                piece = Rect(left, self._chance.choice((y, y + height - depth)), length, depth)
                piece = piece.transposed() if turned else piece
                if self._is_free(piece):
                    self._add("furniture", piece, margin=1)
                    return

    def _add_free_standing(self, room: Rect, taste: Taste) -> None:
        """Try the middle of the room first, lengthwise, then anywhere."""
        middle = room.grown(-AISLE)
        for attempt in range(TRIES):
            kind, size = self._chance.choice(taste.middle)
            width, height = size if room.width >= room.height else size[::-1]
            spare_x, spare_y = middle.width - width, middle.height - height
            if spare_x >= 0 and spare_y >= 0:
                share_x, share_y = (self._chance.random(), self._chance.random()) if attempt else (0.5, 0.5)
                x, y = middle.x + round(share_x * spare_x), middle.y + round(share_y * spare_y)
                piece = Rect(x, y, width, height)
                if self._is_free(piece):
                    self._add(kind, piece, margin=AISLE)
                    return

    def _add_colonnade(self, room: Rect) -> bool:
        """Two even rows of columns down the room's length, if the room is big enough and all of them fit."""
        turned = room.height > room.width
        x, y, length, breadth = room.transposed() if turned else room
        if breadth < LEAST_COLONNADE:
            return False
        span = length - 1 - 2 * AISLE
        bays = max(count for count in range(1, span // COLUMN_SPACING + 1) if span % count == 0)
        places = range(AISLE, AISLE + span + 1, span // bays)
        columns = [
            Rect(x + along, y + across, 1, 1) for along in places for across in (AISLE, breadth - 1 - AISLE)
        ]
        columns = [column.transposed() if turned else column for column in columns]
        if not all(map(self._is_free, columns)):
            return False
        for column in columns:
            self._add("column", column, margin=1)
        return True

    def _is_free(self, rect: Rect) -> bool:
        return not np.count_nonzero(self._taken[rect.slices])

    def _add(self, kind: ObstacleKind, rect: Rect, margin: int) -> None:
        self.obstacles.append(Obstacle(kind, rect))
        self._taken[rect.grown(margin).slices] = True
