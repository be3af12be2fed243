"""`Sector`: 64 by 64 tiles of the world, and all that is in them at first.

Grids are `[row, column]` from the sector's own corner. Everything else is in world metres: x east, y up, z south.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Floats
from game.city.plan.kinds import Quarter

SIDE = 64
Key = tuple[int, int]  # column and row
Point = tuple[float, float]  # x and z

_PLACED = [("position", "f4", 3), ("facing", "f4", 2)]  # facing is a unit vector (x, z)
FEATURE = np.dtype(
    [
        ("kind", "u1"),
        *_PLACED,
        ("width", "f4"),
        ("height", "f4"),
        ("depth", "f4"),
        ("top", "f4"),
        ("variant", "i4"),
    ]
)
"""A `kinds.Feature`. Where the kind gives `variant` no meaning, it is a random number from 0 to 255."""
PLACE = np.dtype([("kind", "u1"), *_PLACED, ("ware", "u1")])
"""A `kinds.Place`: where to stand, on a walkable tile, which way to look, and which of `kinds.OBJECTS` is to be had."""
OBJECT = np.dtype([("kind", "U24"), *_PLACED])
"""Something that can change, by the name of its definition, placed at the middle of its base."""
BUILDING = np.dtype(
    [
        *[(edge, "i4") for edge in ("west", "north", "east", "south")],
        ("base", "f4"),  # the lowest ground beside it
        ("floor", "f4"),  # the highest, from which its storeys count
        ("top", "f4"),  # of its walls
        ("use", "u1"),
        ("roof", "u1"),
        ("variant", "u1"),  # a random number
    ]
)
"""A box on whole tiles, with a `kinds.Use` and a `kinds.Roof`. No two overlap."""

PANE_SIZE = 0.9, 1.2  # the width and height of every glazed window
SILL = 1.0
DOOR_SIZE = 1.0, 2.2  # of every door that opens


def corner_points(key: Key, spacing: int = 1) -> tuple[Floats, Floats]:
    """The world x, as a row, and z, as a column, of the corners of a sector's tiles."""
    along = np.arange(0.0, SIDE + 1, spacing)
    return key[0] * SIDE + along[np.newaxis], key[1] * SIDE + along[:, np.newaxis]


class Portal(NamedTuple):
    """An opening into a neighbouring sector, between two points of their border."""

    to: Key
    start: Point
    end: Point


class Sign(NamedTuple):
    """What a sign says. Its `arrow` points to the reader's left (-1), to the right (1), or is absent (0)."""

    lines: tuple[str, ...]
    arrow: int = 0


class Structure(NamedTuple):
    """Free-standing masonry, which can fall. The plan leaves the tiles beneath it walkable and level."""

    corner: tuple[float, float, float]  # the least
    blocks: Bools  # [up, row, column] of half-metre cubes


class Inhabitant(NamedTuple):
    """Somebody, or a goat, who belongs to a sector."""

    description: str  # such as "woman, 80y, herder"
    position: Point
    facing: Point = (0.0, 1.0)


@dataclass(frozen=True, eq=False)
class Outline:
    """A sector as it looks from afar: the same buildings, with none of the detail."""

    key: Key
    quarter: Quarter
    land: Floats  # [9, 9] of heights, every 8 m; within the wall it lies below the streets
    buildings: Array  # of BUILDING
    walls: Floats  # [n, 6] of boxes of rampart and rock: least x, y, z, then greatest
    trees: Array  # of FEATURE


@dataclass(frozen=True, eq=False)
class Sector:
    """One sector's plan, which never changes.

    Neighbouring walkable tiles share their corners, so they always join, and a drop always has a solid tile on it.
    """

    key: Key
    quarter: Quarter
    walkable: Bools  # where `solid` is OPEN
    heights: Floats  # [65, 65] of the ground at the tiles' corners; meaningless where only columns meet
    stairs: Bools  # tiles whose slope, along one axis only, is cut into steps: see `ground.ground_height`
    ground: Bytes  # of `kinds.Ground`
    solid: Bytes  # of `kinds.Solid`
    tops: Floats  # the height of each tile's column, or of its prop; elsewhere that of its lowest corner
    buildings: Array  # of BUILDING
    features: Array  # of FEATURE
    signs: tuple[Sign, ...]
    places: Array  # of PLACE
    objects: Array  # of OBJECT
    inhabitants: tuple[Inhabitant, ...]
    portals: tuple[Portal, ...]
    masonry: tuple[Structure, ...]

    @property
    def origin(self) -> tuple[int, int]:
        """The world x and z of its north-west corner."""
        return self.key[0] * SIDE, self.key[1] * SIDE
