"""Flat quads drawn over the picture at full resolution: text, bars, panels and small signs."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from engine.core.arrays import Bytes, Floats

# The columns of a quad, all lengths in pixels. A row of zeros with a box and a colour is a filled box.
X, Y, WIDTH, HEIGHT = range(4)  # from the top left, before it is turned about its centre
DETAIL = 4  # four numbers, which `Shape` explains
RED, OPACITY = 8, 11  # sRGB
SHAPE, ROUNDING, OUTLINE, ANGLE = range(12, 16)  # an outline of 0 fills; angles are radians, clockwise
CLIP = 16  # left, top, right and bottom; all 0 for none
QUAD_WIDTH = 20
BOX, COLOUR = slice(X, DETAIL), slice(RED, OPACITY)
ATLAS_WIDTH = 2048


class Shape(IntEnum):
    """What a quad shows. Those from `DISC` to `DIAMOND` fill a square box, and point up."""

    BOX = 0  # detail: how far its edge is blurred
    GLYPH = 1  # detail: its box in the atlas
    GRADIENT = 2  # detail: its opacity at the start and at the end, and 1 if it runs down
    DISC = 3
    ARC = 4  # detail: half its sweep, to either side of its angle. Its outline is its width
    TRIANGLE = 5
    ARROW = 6
    CHEVRON = 7
    TICK = 8
    CROSS = 9
    STAR = 10
    DIAMOND = 11
    WASH = 12  # a gradient across that is cheap to fill: hard-edged, and never clipped


class Atlas:
    """Glyphs' coverage, on shelves from the top down. It grows, and a glyph never moves."""

    def __init__(self) -> None:
        self.pixels: Bytes = np.zeros((512, ATLAS_WIDTH), np.uint8)
        self.count = 0  # of glyphs
        self.shelf_top = self.shelf_bottom = 0  # the rows above the last shelf will not change
        self._shelf_used = 0

    def shelve(self, coverage: Bytes) -> tuple[int, int, int, int]:
        """Store a glyph, and return its box."""
        height, width = coverage.shape
        if self._shelf_used + width > ATLAS_WIDTH:
            self.shelf_top, self._shelf_used = self.shelf_bottom, 0
        x, y = self._shelf_used, self.shelf_top
        while y + height > len(self.pixels):
            self.pixels = np.concatenate((self.pixels, np.zeros_like(self.pixels)))
        self.pixels[y : y + height, x : x + width] = coverage
        self._shelf_used, self.shelf_bottom = x + width, max(self.shelf_bottom, y + height)
        self.count += 1
        return x, y, width, height


@dataclass(frozen=True, eq=False)
class Overlay:
    """Quads in drawing order, and the atlas that holds their glyphs."""

    quads: Floats  # float32 [n, QUAD_WIDTH]
    atlas: Atlas
    beneath: "Overlay | None" = None  # drawn first


def joined(*overlays: Overlay | None) -> Overlay | None:
    """One overlay that draws them all, the last on top."""
    below = None
    for overlay in filter(None, overlays):
        below = replace(overlay, beneath=joined(below, overlay.beneath))
    return below
