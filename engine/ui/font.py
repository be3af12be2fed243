"""Draws glyphs into an atlas with FreeType, at the exact size shown, and makes lines of quads from them."""

import ctypes
import functools
import threading
from pathlib import Path

import freetype
import numpy as np

from engine.core.arrays import Floats
from engine.scene.overlay import QUAD_WIDTH, RED, SHAPE, Atlas, Shape
from engine.ui.shaping import Cut, font_file, shaped

LARGEST_TEXT = 400  # pixels
_CROWDED_ROWS = (
    3500  # of the atlas. All the menus of one language at 4K, in the largest text, take about 1,000
)
_SMALL, _SMALL_PLACES = 28, 3  # smaller letters are placed to a third of a pixel, or their gaps look uneven
_UPRIGHT = freetype.Matrix(0x10000, 0, 0, 0x10000)
_drawing = threading.Lock()  # the loading screen writes while another thread draws a game's first frame


class Font:
    """The glyphs drawn so far."""

    def __init__(self) -> None:
        self.atlas = Atlas()
        self._glyphs: dict[tuple[freetype.Face, int, int, int], tuple[int, ...]] = {}

    def line(self, text: str, cut: Cut, pixels: int) -> Floats:
        """A line as quads with no colour, starting on the baseline at (0, 0), with `pixels` to the em."""
        line, rows = shaped(text, cut), []
        outlines, places = (
            _outlines(line.family, cut.weight),
            _SMALL_PLACES if pixels < _SMALL and not cut.tabular else 1,
        )
        for number, x, y in line.glyphs:
            pen, between = divmod(round(x * pixels * places), places)
            key = (outlines, number, pixels, 64 * between // places)
            left, top, *in_atlas = self._glyphs.get(key) or self._glyphs.setdefault(key, self._draw(*key))
            rows.append((pen + left, -round(y * pixels) - top, *in_atlas[2:], *in_atlas))
        quads = np.zeros((len(rows), QUAD_WIDTH), np.float32)
        quads[:, :RED], quads[:, SHAPE] = np.reshape(rows, (-1, RED)), Shape.GLYPH
        return quads

    def _draw(self, outlines: freetype.Face, number: int, pixels: int, shift: int) -> tuple[int, ...]:
        """Its left and top bearings, and its box in the atlas. `shift` is in 64ths of a pixel."""
        with _drawing:
            outlines.set_pixel_sizes(0, pixels)
            outlines.set_transform(_UPRIGHT, freetype.Vector(shift, 0))
            outlines.load_glyph(number, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_LIGHT)
            drawn, bitmap = outlines.glyph, outlines.glyph.bitmap
            # The public `buffer` builds a list, byte by byte.
            rows = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)
            coverage = np.frombuffer(rows, np.uint8).reshape(bitmap.rows, bitmap.pitch)[:, : bitmap.width]
            return drawn.bitmap_left, drawn.bitmap_top, *self.atlas.shelve(coverage)


@functools.cache
def _outlines(family: str, weight: int) -> freetype.Face:
    # On Windows, FreeType cannot itself open a path with an accent, such as a user's name.
    font = Path(font_file(family)).read_bytes()
    with _drawing:  # all faces are in one list of FreeType's, which has no lock
        outlines = freetype.Face.from_bytes(font)
    outlines.set_var_design_coords([weight])
    return outlines


_shared = functools.cache(Font)


def current_font() -> Font:
    """The font for a new canvas. A crowded one is left to the overlays that use it, and a new one begun."""
    if _shared().atlas.shelf_bottom > _CROWDED_ROWS:
        _shared.cache_clear()
    return _shared()
