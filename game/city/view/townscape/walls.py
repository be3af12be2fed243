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


def panel(
    site: Site, face: Face, look: Look, span: tuple[float, float], low: float, high: float, levels: int
) -> None:
    """A rectangle of wall. Near, it is cut into strips."""
    width = span[1] - span[0]
    if width < 0.005 or high - low < 0.005:
        return
    if levels & CLOSE and width > LONGEST_STRIP:
        strips, levels = math.ceil(width / LONGEST_STRIP), levels & ~CLOSE
        for strip in range(strips):
            spot = face.at(span[0] + (strip + 0.5) * width / strips, low)
            site.put("wall", spot, look, (width / strips, high - low, 1), CLOSE)
    if levels:
        site.put("wall", face.at(span[0] + width / 2, low), look, (width, high - low, 1), levels)


def pierced(
    site: Site, face: Face, look: Look, low: float, high: float, holes: Sequence[Hole], levels: int
) -> None:
    """A band of wall across a whole face, but for its holes, which are in order from the left."""
    done = 0.0
    for along, y, width, height, _ in (hole for hole in holes if hole.levels & levels):
        span = along - width / 2, along + width / 2
        panel(site, face, look, (done, span[0]), low, high, levels)
        panel(site, face, look, span, low, y, levels)
        panel(site, face, look, span, y + height, high, levels)
        done = span[1]
    panel(site, face, look, (done, face.length), low, high, levels)


def footing(site: Site, face: Face, look: Look, ground: Sequence[float], holes: Sequence[Hole]) -> None:
    """A plinth wherever a face meets the street. `ground` is the height at each whole metre along it."""
    gaps = [(hole.along - hole.width / 2, hole.along + hole.width / 2) for hole in holes if hole.height > 1.5]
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
