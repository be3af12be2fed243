"""Stands columns, partitions and furniture in rooms.

No two pieces touch, even at a corner, and each meets the walls in one place at most. So no piece can cut a
room in two, and every gap is a whole tile wide.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools
from game.house.plan.plan import Obstacle, ObstacleKind, Rect, Tile

FEWEST_PIECES = 2  # in a fully furnished room
TILES_PER_PIECE = 22  # for those beyond the fewest
AISLE = 2  # tiles left free around whatever stands away from the walls
APPROACH = 2  # tiles left free on each side of an opening
COLUMN_SPACING = 3
LEAST_COLONNADE = 2 * AISLE + COLUMN_SPACING + 1  # the breadth of a room that can have rows of columns
TRIES = 8

Size = tuple[int, int]


class Taste(NamedTuple):
    """What the rooms of one style like to hold."""

    colonnades: float  # the share of big rooms that have rows of columns
    middle: tuple[tuple[ObstacleKind, Size], ...]  # free-standing pieces, as length by breadth
    walls: tuple[Size, ...]  # furniture, as its length along the wall by its depth


TASTES = {
    "parlour": Taste(
        0.25,
        (("furniture", (2, 2)), ("furniture", (2, 1)), ("furniture", (1, 1)), ("partition", (3, 1))),
        ((2, 1), (3, 1), (2, 1), (1, 1), (1, 1)),
    ),
    "library": Taste(
        0.2,
        (("partition", (4, 1)), ("partition", (3, 1)), ("furniture", (2, 1)), ("furniture", (3, 2))),
        ((3, 1), (3, 1), (2, 1), (1, 1)),
    ),
    "kitchen": Taste(
        0.2,
        (("furniture", (3, 2)), ("furniture", (3, 1)), ("furniture", (2, 1)), ("furniture", (2, 2))),
        ((3, 1), (2, 1), (2, 1), (1, 1)),
    ),
    "bedroom": Taste(
        0.0,
        (("partition", (2, 1)), ("furniture", (1, 1)), ("furniture", (2, 1))),
        ((2, 3), (2, 2), (2, 1), (2, 1), (1, 1), (1, 1)),
    ),
    "gallery": Taste(
        0.9,
        (("furniture", (1, 1)), ("partition", (3, 1)), ("furniture", (2, 1)), ("column", (1, 1))),
        ((1, 1), (1, 1), (2, 1), (3, 1)),
    ),
    "cellar": Taste(
        0.9,
        (("column", (1, 1)), ("furniture", (2, 2)), ("partition", (3, 1)), ("furniture", (1, 1))),
        ((1, 1), (2, 1), (3, 1), (2, 2)),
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

    def furnish(self, room: Rect, style: str, fullness: float) -> None:
        """Give a room about the pieces that its size calls for, times `fullness`."""
        goal = len(self.obstacles) + round((FEWEST_PIECES + room.area // TILES_PER_PIECE) * fullness)
        if goal == len(self.obstacles):
            return
        if self._chance.random() < TASTES[style].colonnades and self._add_colonnade(room):
            goal += 2
        else:
            for _ in range((goal - len(self.obstacles)) // 3):
                self._add_free_standing(room, style)
        for _ in range(goal - len(self.obstacles)):
            self.add_against_wall(room, style)

    def add_against_wall(self, room: Rect, style: str) -> None:
        """Try to stand one more piece of furniture with its back to a wall."""
        for _ in range(TRIES):
            turned = self._chance.random() < 0.5
            x, y, width, height = room.transposed() if turned else room
            length, depth = self._chance.choice(TASTES[style].walls)
            if 2 * depth + AISLE <= height:
                left = x + self._chance.randint(0, width - length)
                piece = Rect(left, self._chance.choice((y, y + height - depth)), length, depth)
                piece = piece.transposed() if turned else piece
                if self._is_free(piece):
                    self._add("furniture", piece, margin=1)
                    return

    def _add_free_standing(self, room: Rect, style: str) -> None:
        """Try the middle of the room first, lengthwise, then anywhere."""
        middle = room.grown(-AISLE)
        for attempt in range(TRIES):
            kind, size = self._chance.choice(TASTES[style].middle)
            width, height = size if room.width >= room.height else size[::-1]
            spare_x, spare_y = middle.width - width, middle.height - height
            if spare_x >= 0 and spare_y >= 0:
                share_x, share_y = (self._chance.random(), self._chance.random()) if attempt else (0.5, 0.5)
                x, y = middle.x + round(share_x * spare_x), middle.y + round(share_y * spare_y)
                piece = Rect(x, y, width, height)
                if self._is_free(piece.grown(1)):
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
