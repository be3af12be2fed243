"""A finished floor plan, as the rules play it and the view dresses it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from engine.core.arrays import Bools, Bytes, Ints
from game.common.grid_file import text_rows

WALL, OBSTACLE, ROOM, HALLWAY, EXIT = b"#o.,E"
NO_REGION = -1
STYLES = ("parlour", "library", "kitchen", "bedroom", "gallery", "cellar")

Tile = tuple[int, int]
Point = tuple[float, float]
ObstacleKind = Literal["column", "partition", "furniture"]
ZombieKind = Literal["random", "line", "master"]


class Rect(NamedTuple):
    """A block of tiles, from its north-west corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def area(self) -> int:
        """The number of tiles."""
        return self.width * self.height

    @property
    def centre(self) -> Point:
        """The middle, in tiles."""
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index of these tiles in a `[y, x]` array."""
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)

    def grown(self, margin: int) -> "Rect":
        """This block with `margin` more tiles on every side."""
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def transposed(self) -> "Rect":
        """This block with x and y exchanged."""
        return Rect(self.y, self.x, self.height, self.width)


class Obstacle(NamedTuple):
    """Something solid that stands on the floor."""

    kind: ObstacleKind
    rect: Rect


class Zombie(NamedTuple):
    """Where a zombie starts: the middle of a tile."""

    kind: ZombieKind
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Plan:
    """One level's house. A plan read from a map has no rooms, hallways or openings."""

    seed: int
    tiles: Bytes  # [y, x] of WALL, OBSTACLE, ROOM, HALLWAY and EXIT
    regions: Ints  # [y, x] index into `floors`, or NO_REGION where solid
    floors: tuple[str, ...]  # from STYLES; each covers one unbroken wing
    rooms: tuple[Rect, ...]  # inner floor only
    hallways: tuple[Rect, ...]
    openings: tuple[Rect, ...]  # the doorways through walls, marked HALLWAY
    obstacles: tuple[Obstacle, ...]
    exit: Tile  # in the outer wall
    spawn: Point
    spawn_heading: float  # degrees anticlockwise from east
    zombies: tuple[Zombie, ...]
    plates: tuple[Point, ...] = ()  # middles of floor tiles; a self on each at once opens the relic's case
    relic: Point | None = None  # the middle of a floor tile, if there are plates

    @property
    def walkable(self) -> Bools:
        """A new `[y, x]` array of where the player can stand, the exit included."""
        return is_floor(self.tiles)

    @property
    def rows(self) -> list[str]:
        """The tiles as text."""
        return text_rows(self.tiles)


def is_floor(tiles: Bytes) -> Bools:
    """Which tiles are neither wall nor obstacle."""
    return np.logical_and(tiles != WALL, tiles != OBSTACLE)
