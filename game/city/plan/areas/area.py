"""An area as it was drawn, with its gate at the top."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Bytes, Floats
from game.city.plan.kinds import Ground, Solid
from game.city.plan.rect import Rect, Way

GATE, STAIRS, FIELD = "@", "/", " "
GROUNDS = {".": Ground.EARTH, ",": Ground.GRASS, ":": Ground.COBBLES, "=": Ground.FLAGS, GATE: Ground.PAVING}
WALLS = {"#": Solid.PARAPET, "|": Solid.GARDEN_WALL, "%": Solid.ROCK}
LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Mark(NamedTuple):
    """What a letter of the map stands for."""

    kind: str  # a key of `legend.CHOICES`, or "sign" or "person"
    name: str  # one of its choices, or the description
    lines: tuple[str, ...] = ()  # of a sign
    facing: Way | None = None  # on the map
    storeys: int = 1


@dataclass(frozen=True, eq=False)
class Area:
    """One that has passed every check."""

    title: str
    gate: str
    legend: dict[str, Mark]
    cells: Bytes  # [row, column] of the map's characters
    ground: Bytes  # of `Ground`, under letters too
    stairs: Bools
    heights: Floats  # [row, column] of corners, in metres above the gate; nan where the map does not say
    folder: Path  # that it was read from


class BrokenArea(NamedTuple):
    """One that has not. Its `gate` is None if not even that can be read."""

    folder: Path
    gate: str | None
    fault: str


def rectangles(tiles: Bools) -> list[Rect]:
    """Some rectangles that cover the tiles once each, in reading order."""
    left, found = tiles.copy(), []
    for north, west in np.argwhere(tiles).tolist():
        if left[north, west]:
            east = west + int(np.argmin(np.append(left[north, west:], False)))
            south = north + int(np.argmin(np.append(left[north:, west:east].all(axis=1), False)))
            found.append(Rect(west, north, east, south))
            left[north:south, west:east] = False
    return found
