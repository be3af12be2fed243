"""Rectangles of tiles, and the four ways to face."""

from typing import NamedTuple

Way = tuple[int, int]
EAST, SOUTH, WEST, NORTH = WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)
Span = tuple[int, int]  # a first tile, and the one after the last


def opposite(way: Way) -> Way:
    """The way back."""
    return -way[0], -way[1]


def joined(one: Span, other: Span) -> Span:
    """The least span that holds both."""
    return min(one[0], other[0]), max(one[1], other[1])


class Rect(NamedTuple):
    """Tiles from `west` and `north` up to, but without, `east` and `south`."""

    west: int
    north: int
    east: int
    south: int

    @classmethod
    def of(cls, axis: int, along: Span, across: Span) -> "Rect":
        """From its spans along an axis (0 is x, 1 is z) and across it."""
        x, z = (across, along) if axis else (along, across)
        return cls(x[0], z[0], x[1], z[1])

    @classmethod
    def sized(cls, west: int, north: int, width: int = 1, depth: int = 1) -> "Rect":
        """From its first tile and its size."""
        return cls(west, north, west + width, north + depth)

    @property
    def tiles(self) -> tuple[slice, slice]:
        """An index into a grid of tiles. Whatever lies off the grid is left out."""
        return slice(max(self.north, 0), self.south), slice(max(self.west, 0), self.east)

    @property
    def corners(self) -> tuple[slice, slice]:
        """An index into a grid of their corners."""
        return slice(self.north, self.south + 1), slice(self.west, self.east + 1)

    @property
    def middle(self) -> tuple[float, float]:
        """Its centre's x and z."""
        return (self.west + self.east) / 2, (self.north + self.south) / 2

    def span(self, axis: int) -> Span:
        """Its extent along an axis."""
        return self[axis], self[axis + 2]

    def length(self, axis: int) -> int:
        """Its size along an axis."""
        return self[axis + 2] - self[axis]

    def grown(self, by: int) -> "Rect":
        """Larger on every side, or smaller."""
        return Rect(self.west - by, self.north - by, self.east + by, self.south + by)

    def beside(self, way: Way, depth: int = 1) -> "Rect":
        """The tiles just beyond one of its sides."""
        axis = abs(way[1])
        first, last = self.span(axis)
        along = (last, last + depth) if way[axis] > 0 else (first - depth, first)
        return Rect.of(axis, along, self.span(1 - axis))

    def before(self, way: Way, distance: float) -> tuple[float, float]:
        """The point at a distance from the middle of one of its sides."""
        x, z = self.middle
        reach = self.length(abs(way[1])) / 2 + distance
        return x + way[0] * reach, z + way[1] * reach
