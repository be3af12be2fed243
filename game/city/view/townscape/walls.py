"""Stretches of plain wall: round holes, and along the ground."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from game.city.view.townscape.looks import Look
from game.city.view.townscape.site import Face, Site
from game.city.view.townscape.stamps import CLOSE, MIDWAY, WITHIN_SIGHT

LONGEST_STRIP = 3.0  # metres. Weathering is worked out at vertices
FOOTING = 0.85


class Hole(NamedTuple):
    """A rectangle of a face that a piece fills."""

    along: float  # to its middle
    y: float
    width: float
    height: float
    levels: int = WITHIN_SIGHT  # at the others, the piece is stuck on a whole wall
    is_planned: bool = True  # or else is only for the eye

    def meets(self, other: "Hole", margin: float) -> bool:
        """Whether they come within a margin of each other."""
        is_level = other.y - self.height - margin < self.y < other.y + other.height + margin
        return is_level and abs(self.along - other.along) < (self.width + other.width) / 2 + margin


def panel(
    site: Site,
    face: Face,
    look: Look,
    span: tuple[float, float],
    low: float,
    high: float,
    levels: int,
    piece: str = "wall",
) -> None:
    """A rectangle of wall. Near, it is cut into strips."""
    width = span[1] - span[0]
    if width < 0.005 or high - low < 0.005:
        return
    if levels & CLOSE and width > LONGEST_STRIP and not site.is_plain:
        strips, levels = math.ceil(width / LONGEST_STRIP), levels & ~CLOSE
        for strip in range(strips):
            spot = face.at(span[0] + (strip + 0.5) * width / strips, low)
            site.put(piece, spot, look, (width / strips, high - low, 1), CLOSE)
    if levels:
        site.put(piece, face.at(span[0] + width / 2, low), look, (width, high - low, 1), levels)


def pierced(
    site: Site, face: Face, look: Look, low: float, high: float, holes: Sequence[Hole], levels: int
) -> None:
    """A band of wall across a whole face, but for its holes, of which none overlaps another."""
    holes = sorted((hole for hole in holes if hole.levels & levels), key=lambda hole: hole.y)
    edges = {hole.along + side * hole.width for hole in holes for side in (-0.5, 0.5)}
    for span in itertools.pairwise(sorted({0, face.length, *edges})):
        done = low
        for hole in holes:
            if abs(sum(span) - 2 * hole.along) < hole.width:
                panel(site, face, look, span, done, hole.y, levels)
                done = hole.y + hole.height
        panel(site, face, look, span, done, high, levels)


def footing(site: Site, face: Face, look: Look, ground: Sequence[float], holes: Sequence[Hole]) -> None:
    """A plinth wherever a face meets the street. `ground` is the height at each whole metre along it."""
    gaps = sorted(
        (hole.along - hole.width / 2, hole.along + hole.width / 2)
        for hole in holes
        if hole.y < max(ground[int(hole.along) :][:2]) + FOOTING and hole.is_planned
    )
    rises = [
        round(ground[tile + 1] - ground[tile], 3) if face.street[tile] else None
        for tile in range(face.length)
    ]
    end = 0
    for rise, tiles in itertools.groupby(rises):
        start, end = end, end + len(list(tiles))
        cuts = [start, *(min(max(edge, start), end) for gap in gaps for edge in gap), end]
        for left, right in zip(cuts[::2], cuts[1::2], strict=True):
            if rise is not None and right - left > 0.05:
                middle = (left + right) / 2
                spot = face.at(middle, ground[start] + rise * (middle - start))
                site.put("footing", spot, look, (right - left, FOOTING, 0.4), CLOSE, slope=rise)
                site.put("footing", spot, look, (right - left, FOOTING, 0.8), MIDWAY, slope=rise)
