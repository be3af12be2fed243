"""How the map is cut into blocks: the city's four quarters, each with all the country beyond it."""

from typing import Annotated, Any

import msgspec
import numpy as np

from engine.sectors.graph import Key
from game.city.plan.sector import SIDE
from game.city.rules.land import DIRECTORY_SIDE

NAMES = "north-west", "north-east", "south-west", "south-east"
BLOCKS = len(NAMES)

_Coordinate = Annotated[int, msgspec.Meta(gt=-DIRECTORY_SIDE // 2, lt=DIRECTORY_SIDE // 2)]
SentKey = tuple[_Coordinate, _Coordinate]  # a sector's, from another server


class Blocks:
    """They are numbered as their `NAMES` are."""

    def __init__(self, size: int) -> None:
        """`size` is the city's, in sectors."""
        self._middle = size // 2  # the first column of the east, and the first row of the south

    def at(self, column: Any, row: Any) -> Any:
        """That of a sector, or of arrays of them."""
        return (column >= self._middle) + 2 * (row >= self._middle)

    def around(self, x: float, z: float, metres: float) -> set[int]:
        """Those that come so close to a place, along each axis."""
        ways = -metres, metres
        return {int(self.at((x + east) // SIDE, (z + south) // SIDE)) for east in ways for south in ways}

    def are_near(self, records: Any, metres: float) -> Any:
        """Whether a person or a thing, or each of a table of them, is so close to a border."""
        middle = self._middle * SIDE
        return (np.minimum(abs(records["x"] - middle), abs(records["z"] - middle)) < metres) & (
            records["id"] != 0
        )

    def steps_to(self, block: int, key: Key) -> int:
        """The fewest portals that can lie between a sector and a block."""
        return sum(
            max(self._middle - at if is_beyond else at - self._middle + 1, 0)
            for at, is_beyond in zip(key, (block % 2, block // 2), strict=True)
        )
