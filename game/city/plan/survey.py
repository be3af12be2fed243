"""The few facts on which neighbouring sectors must agree, each worked out from the seed alone.

A sector is cut into three by three cells, with a junction or a square in each. The cuts depend only on the sector's
column or row, so cells line up across borders, and lanes cross from cell to cell.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from engine.core.chance import stream
from game.city.plan.ground import STEP
from game.city.plan.kinds import Quarter
from game.city.plan.rect import EAST, NORTH, SOUTH, WEST, Span, Way
from game.city.plan.sector import SIDE, Key

SMALLEST_SIZE = 4
GATE_WAYS = {"north": NORTH, "east": EAST, "south": SOUTH, "west": WEST}
STREET = (29, 35)  # across the two main streets, which run from gate to gate through the plaza
QUARRY_LANE = (30, 34)  # and across the one from the market to the quarry
WALL_DEPTH = 9  # tiles that the city wall takes from its sectors
MARGIN = 5  # between a cell's edge and the band in which its lanes run
PLAZA_RISE = 23  # steps above the hill
SUMMIT, HILL_RADIUS, SWELL = 22.0, 160.0, 1.5


class Crossing(NamedTuple):
    """Where a lane meets the edge of a sector's cells."""

    across: Span
    level: int  # in steps


class Survey:
    """The lie of the land, and the places that there is only one of."""

    def __init__(self, seed: int, size: int) -> None:
        if size < SMALLEST_SIZE:
            raise ValueError(f"a city is at least {SMALLEST_SIZE} sectors across, not {size}")
        self.seed, self.size = seed, size
        half = size // 2
        self.plaza: Key = half - 1, half - 1
        self.market: Key = half - 1, half
        self.quarry: Key = half, half
        self.summit = (half - 0.5) * SIDE  # both x and z
        chance = stream(seed, "hill")
        self._phases = [chance.uniform(0, math.tau) for _ in range(4)]

    def holds(self, key: Key) -> bool:
        """Whether a sector is one of the city's."""
        return 0 <= key[0] < self.size and 0 <= key[1] < self.size

    def quarter(self, key: Key) -> Quarter:
        """Of a sector of the city."""
        east, south = (index >= self.size // 2 for index in key)
        return ((Quarter.SCHOLARS, Quarter.GARDENS), (Quarter.MERCHANTS, Quarter.POTTERS))[south][east]

    def gate_key(self, way: Way) -> Key:
        """The sector that holds the gate facing `way`."""
        column, row = ((self.plaza[0], self.size - 1, 0)[step] for step in way)
        return column, row

    def gate_level(self, way: Way) -> int:
        """The ground under that gate, in steps."""
        x, z = ((self.summit, self.size * SIDE, 0)[step] for step in way)
        return self.level(x, z)

    def hill(self, x: Any, z: Any) -> Any:
        """The height of the land before anything was built, at points or arrays of them within the wall."""
        dome = np.exp(-((x - self.summit) ** 2 + (z - self.summit) ** 2) / HILL_RADIUS**2)
        swell = np.sin(x / 31 + z / 83 + self._phases[0]) + np.sin(z / 27 - x / 71 + self._phases[1])
        return SUMMIT * dome + SWELL * swell * (1 - dome)

    def land(self, x: Any, z: Any) -> Any:
        """The same anywhere. Valleys lie below the wall, but for a ridge from each gate, and hills beyond them."""
        half = self.size * SIDE / 2
        out = np.hypot(np.maximum(abs(x - half) - half, 0), np.maximum(abs(z - half) - half, 0))
        off_ridge = _ease(np.minimum(abs(x - self.summit), abs(z - self.summit)) / 190)
        peaks = np.sin(x / 97 + self._phases[2]) * np.sin(z / 113 + self._phases[3])
        valley = -26 * _ease(out / 110) * (0.2 + 0.8 * off_ridge)
        return self.hill(x, z) + valley + _ease((out - 120) / 330) * (52 + 26 * peaks)

    def roofline(self, x: float, z: float) -> float:
        """How high a house may rise there, and leave the plaza its view."""
        away = math.hypot(x - self.summit, z - self.summit)
        return SUMMIT + PLAZA_RISE * STEP + 1 - away * 0.01

    def level(self, x: float, z: float) -> int:
        """The hill at a point, in steps."""
        return round(self.hill(x, z) / STEP)

    def cuts(self, index: int) -> tuple[int, int, int, int]:
        """The edges of the cells in a column or a row of sectors."""
        if index == 0:
            return WALL_DEPTH, 29, 46, SIDE
        if index == self.size - 1:
            return 0, 18, 35, SIDE - WALL_DEPTH
        if index in (self.plaza[0], self.quarry[0]):
            return 0, 14, 50, SIDE
        chance = stream(self.seed, "cuts", index)
        return 0, chance.randint(19, 23), chance.randint(41, 45), SIDE

    def band(self, index: int, cell: int) -> Span:
        """Where lanes may run in one of those cells."""
        cuts = self.cuts(index)
        margin = MARGIN - (cuts[cell + 1] - cuts[cell] < 16)  # a narrow cell still leaves room to bend
        return cuts[cell] + margin, cuts[cell + 1] - margin

    def is_street(self, key: Key, axis: int) -> bool:
        """Whether a main street runs through a sector's middle along an axis."""
        return key[1 - axis] == self.plaza[0]

    def is_straight(self, key: Key, axis: int) -> bool:
        """Whether the way through a sector's middle along an axis is one that newcomers must not miss."""
        return key in (self.plaza, self.market) or (key == self.quarry and axis == 0)

    def crossings(self, key: Key, way: Way) -> dict[int, Crossing]:
        """The lanes over a border between two sectors of the city, by the cell along it: always one or more."""
        axis = abs(way[1])
        line, index = key[axis] + (way[axis] > 0), key[1 - axis]
        chance = stream(self.seed, "crossings", axis, line, index)
        certain = 1 if index in (self.plaza[0], self.quarry[0]) else chance.randrange(3)
        found = {}
        for cell in range(3):
            first, last = self.band(index, cell)
            if cell == 1 and self.is_street(key, axis):
                across = STREET
            elif cell == 1 and axis == 0 and index == self.quarry[1]:
                across = QUARRY_LANE
            elif cell == certain or chance.random() < 0.6:
                width = chance.choice((3, 3, 4))
                start = chance.randint(first, last - width)
                across = start, start + width
            else:
                continue
            point = line * SIDE, index * SIDE + sum(across) / 2
            found[cell] = Crossing(across, self.level(*(point[::-1] if axis else point)))
        return found


def _ease(share: Any) -> Any:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)
