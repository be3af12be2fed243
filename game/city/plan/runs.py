"""Finds the level ground at the foot of walls."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array
from game.city.plan.kinds import Solid
from game.city.plan.rect import WAYS, Rect, Way, opposite
from game.city.plan.sector import Point
from game.city.plan.site import Site


class Run(NamedTuple):
    """A row of open tiles along one wall."""

    rect: Rect
    facing: Way  # away from the wall
    owner: int  # whose wall it is

    @property
    def length(self) -> int:
        """In tiles."""
        return self.rect.length(abs(self.facing[0]))

    def part(self, start: int, width: int) -> Rect:
        """Some of its tiles."""
        axis = abs(self.facing[0])
        first = self.rect[axis] + start
        return Rect.of(axis, (first, first + width), self.rect.span(1 - axis))

    def face(self, part: Rect, out: float = 0.0) -> Point:
        """The point on the wall behind the middle of a part, or a little `out` from it."""
        return part.before(opposite(self.facing), -out)


def wall_runs(site: Site, owners: Array) -> list[Run]:
    """The runs before the tiles whose `owners` are not 0. Each has one owner."""
    level = (site.solid == Solid.OPEN) & ~site.stairs
    padded, runs = np.pad(owners.astype(np.int16), 1), []
    rows, columns = level.shape
    for east, south in WAYS:
        behind = padded[1 - south : 1 - south + rows, 1 - east : 1 - east + columns] * level
        lines = np.pad(behind if south else behind.T, ((0, 0), (1, 1)))
        line, cut = np.nonzero(lines[:, 1:] != lines[:, :-1])
        changes = zip(
            line.tolist(), cut.tolist(), cut[1:].tolist(), lines[line, cut + 1].tolist(), strict=False
        )
        runs += [
            Run(Rect.of(abs(east), (first, last), (across, across + 1)), (east, south), owner)
            for across, first, last, owner in changes
            if owner
        ]
    return runs
