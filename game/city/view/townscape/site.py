"""A sector while it is being dressed: what stands where, and the stamps, lamps and ceilings so far."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.errand import rest_if_due
from game.city.plan.kinds import Quarter
from game.city.plan.sector import SIDE, Key
from game.city.view.townscape.kit import city_kit
from game.city.view.townscape.looks import STYLES
from game.city.view.townscape.stamps import Spot, Stamps
from game.city.view.townscape.thrift import PLAIN_BELOW

CELL = 8  # metres along the side of a cell of a whole chunk
Box = tuple[float, float, float, float]  # west, north, east and south, in the world


class Face(NamedTuple):
    """One side of a box of whole tiles. Places along it are in metres from its left, as one looks at it."""

    left: Spot  # at height 0
    length: int
    before: list[float]  # how high things stand on each tile before it
    street: list[bool]  # whether that is the ground

    def at(self, along: float, y: float, out: float = 0.0) -> Spot:
        """A spot on it."""
        return self.left.moved(along, y, out)

    def highest(self, along: float, width: float) -> float:
        """Of what stands before a part of it."""
        return max(self.before[max(int(along - width / 2), 0) : math.ceil(along + width / 2)])


class Site(Stamps):
    """`tops` are the heights of all that is solid from the ground up, and `street` is where that is the ground."""

    def __init__(
        self, key: Key, quarter: Quarter, tops: Floats, street: Bools, detail: float, cell: int = CELL
    ) -> None:
        super().__init__(city_kit())
        self.x, self.z = key[0] * SIDE, key[1] * SIDE
        self.quarter, self.style = quarter, STYLES[quarter]
        self.tops, self.street, self.is_plain = tops, street, detail < PLAIN_BELOW
        self.ceilings = np.full((SIDE, SIDE), np.inf, np.float32)
        self.vaults = np.full((SIDE, SIDE), -np.inf, np.float32)  # the tops of arches
        self._lamps: list[tuple[float, float, float, float, float]] = []
        self._cell_size = cell
        # What lies over the border is unknown, so it is taken to be low.
        self._tops = np.pad(tops, 1, constant_values=tops.min() - 6)
        self._street = np.pad(street, 1)

    def chance_at(self, x: float, z: float, purpose: int = 0) -> random.Random:
        """Random numbers that belong to a place, whatever else has been built."""
        return random.Random(round(x * 2) * 1_000_003 + round(z * 2) * 16 + purpose)

    def tile(self, x: float, z: float) -> tuple[int, int]:
        """The row and column of the nearest tile."""
        row, column = math.floor(z) - self.z, math.floor(x) - self.x
        if 0 <= row < SIDE and 0 <= column < SIDE:
            return row, column
        return min(max(row, 0), SIDE - 1), min(max(column, 0), SIDE - 1)

    def tiles(self, spot: Spot, width: float, depth: float) -> tuple[slice, slice]:
        """Those under a rectangle about a spot."""
        across, down = (width, depth) if abs(spot.south) > 0.5 else (depth, width)
        north, west = self.tile(spot.x - across / 2 + 0.01, spot.z - down / 2 + 0.01)
        south, east = self.tile(spot.x + across / 2 - 0.01, spot.z + down / 2 - 0.01)
        return slice(north, south + 1), slice(west, east + 1)

    def work_at(self, x: float, z: float) -> None:
        """What is put from now on belongs to the cell of this place."""
        rest_if_due()
        row, column = self.tile(x, z)
        self.cell = row // self._cell_size * SIDE + column // self._cell_size

    def cover(self, spot: Spot, width: float, depth: float) -> None:
        """Tell cameras of something overhead, whose underside is at the spot."""
        tiles = self.tiles(spot, width, depth)
        self.ceilings[tiles] = np.minimum(self.ceilings[tiles], spot.y)

    def light(self, spot: Spot, strength: float = 1.0, reach: float = 9.0) -> None:
        """A lamp, unless it would be inside something."""
        if spot.y > self.tops[self.tile(spot.x, spot.z)]:
            self._lamps.append((spot.x, spot.y, spot.z, strength, reach))

    def lamp_rows(self) -> Floats:
        """The lamps, as a chunk holds them."""
        return np.array(self._lamps, np.float32).reshape(-1, 5)

    def faces(self, box: Box, top: float) -> Iterator[Face]:
        """The sides of a box that are not wholly hidden. The work moves to the cell of each."""
        west, north, east, south = map(round, box)
        left, upper, right, lower = (
            west - self.x + 1,
            north - self.z + 1,
            east - self.x + 1,
            south - self.z + 1,
        )
        for corner, tiles, way in (
            (Spot(west, 0, south, 0, 1), np.s_[lower, left:right], 1),
            (Spot(east, 0, south, 1, 0), np.s_[upper:lower, right], -1),
            (Spot(east, 0, north, 0, -1), np.s_[upper - 1, left:right], -1),
            (Spot(west, 0, north, -1, 0), np.s_[upper:lower, left - 1], 1),
        ):
            before = self._tops[tiles].tolist()[::way]
            if min(before) < top - 0.01:
                middle = corner.moved(len(before) / 2, 0, 0.5)
                self.work_at(middle.x, middle.z)
                yield Face(corner, len(before), before, self._street[tiles].tolist()[::way])

    def rectangles(self, labels: Ints, longest: int = CELL) -> Iterator[tuple[int, int, Box]]:
        """Cover the tiles whose label is not 0 with boxes of one label each, none of which crosses a multiple of
        `longest`. Gives the row and column of each one's first tile too. The work moves to its cell.
        """
        left = labels.tolist()
        for row, line in enumerate(left):
            for column in np.flatnonzero(labels[row]).tolist():
                if not (label := line[column]):
                    continue
                east, south = column + 1, row + 1
                while east % longest and line[east] == label:
                    east += 1
                while south % longest and left[south][column:east] == line[column:east]:
                    south += 1
                for covered in left[row:south]:
                    covered[column:east] = [0] * (east - column)
                self.work_at(self.x + column, self.z + row)
                yield row, column, (self.x + column, self.z + row, self.x + east, self.z + south)


def middle_of(box: Box, y: float) -> Spot:
    """The spot at the middle of a box, facing south."""
    return Spot((box[0] + box[2]) / 2, y, (box[1] + box[3]) / 2)


def size_of(box: Box) -> tuple[float, float, float]:
    """What stretches a piece of one metre over a box."""
    return box[2] - box[0], 1.0, box[3] - box[1]


def labels_of(shown: Bools, *grids: Floats | Ints) -> Ints:
    """The same number wherever all the grids agree to the millimetre, and 0 where nothing is shown."""
    labels = np.zeros((SIDE, SIDE), np.int64)
    for grid in grids:
        labels = labels * 1_000_003 + np.rint(grid * 1000.0).astype(np.int64)
    return (labels * 2 + 1) * shown
