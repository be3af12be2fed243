"""Flat quads drawn over the picture at full resolution: text, bars and panels."""

from dataclasses import dataclass

from engine.core.arrays import Bytes, Floats

BOX, COLOUR, OPACITY, QUAD_WIDTH = slice(0, 4), slice(8, 12), 11, 13


@dataclass(frozen=True, eq=False)
class Overlay:
    """Quads in drawing order. A row is its box, a box in the atlas, its colour, and the radius of its corners.

    Boxes are x, y, width and height in pixels, from the top left. A quad whose atlas box has no width is filled.
    """

    quads: Floats  # float32 [n, QUAD_WIDTH]; colours are sRGB and opacity
    atlas: Bytes  # [y, x] coverage
    atlas_version: int  # changes whenever the atlas does
