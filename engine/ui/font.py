"""Draws glyphs into an atlas with FreeType, at the exact size shown, and makes lines of quads from them."""

import ctypes
import functools
import threading

import freetype
import numpy as np

from engine.core.arrays import Floats
from engine.scene.overlay import QUAD_WIDTH, RED, SHAPE, Atlas, Shape
from engine.ui.shaping import Cut, font_file, shaped

LARGEST_TEXT = 400  # pixels
_CROWDED_ROWS = 3500  # of the atlas. The busiest 4K screen needs about a third of that
_drawing = threading.Lock()  # the loading screen writes while another thread draws a game's first frame


class Font:
    """The glyphs drawn so far."""

    def __init__(self) -> None:
        self.atlas = Atlas()
        self._glyphs: dict[tuple[int, int, int], tuple[int, ...]] = {}

    def line(self, text: str, cut: Cut, pixels: int) -> Floats:
        """A line as quads with no colour, starting on the baseline at (0, 0), with `pixels` to the em."""
        glyphs = shaped(text, cut).glyphs
        quads = np.zeros((len(glyphs), QUAD_WIDTH), np.float32)
        if glyphs:
            quads[:, :RED] = [self._glyph(number, cut.weight, pixels) for number, _, _ in glyphs]
            quads[:, :2] += np.rint(np.array(glyphs)[:, 1:] * (pixels, -pixels))
            quads[:, SHAPE] = Shape.GLYPH
        return quads

    def _glyph(self, number: int, weight: int, pixels: int) -> tuple[int, ...]:
        """Its box from the pen, and its box in the atlas."""
        key = (number, weight, pixels)
        if key not in self._glyphs:
            with _drawing:
                outlines = _outlines(weight)
                outlines.set_pixel_sizes(0, pixels)
                outlines.load_glyph(number, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_LIGHT)
                drawn, bitmap = outlines.glyph, outlines.glyph.bitmap
                # The public `buffer` builds a list, byte by byte.
                rows = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)
                coverage = np.frombuffer(rows, np.uint8).reshape(bitmap.rows, bitmap.pitch)[:, : bitmap.width]
                place = self.atlas.shelve(coverage)
                self._glyphs[key] = (drawn.bitmap_left, -drawn.bitmap_top, *place[2:], *place)
        return self._glyphs[key]


@functools.cache
def _outlines(weight: int) -> freetype.Face:
    outlines = freetype.Face(font_file())
    outlines.set_var_design_coords([weight])
    return outlines


_shared = functools.cache(Font)


def current_font() -> Font:
    """The font for a new canvas. A crowded one is left to the overlays that use it, and a new one begun."""
    if _shared().atlas.shelf_bottom > _CROWDED_ROWS:
        _shared.cache_clear()
    return _shared()
