"""Flat quads drawn over the picture at full resolution: text, bars and panels."""

from dataclasses import dataclass

from engine.core.arrays import Bytes, Floats

BOX, GLYPH, COLOUR, ROUNDING, SOFTNESS, QUAD_WIDTH = slice(0, 4), slice(4, 8), slice(8, 12), 12, 13, 14


@dataclass(frozen=True, eq=False)
class Overlay:
    """Quads in drawing order. Boxes are x, y, width and height in pixels, from the top left.

    A quad whose `GLYPH` box has a width shows that part of the atlas. Any other is a filled box, with corners
    rounded by `ROUNDING` pixels and an edge that fades inward over `SOFTNESS` pixels.
    """

    quads: Floats  # float32 [n, QUAD_WIDTH]; colours are sRGB and opacity
    atlas: Bytes  # [y, x] coverage
    atlas_version: int  # changes whenever the atlas does
