"""Shapes text with HarfBuzz, and draws its glyphs into an atlas with FreeType, at the exact size shown."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

import fontpkg
import freetype
import numpy as np
import uharfbuzz

from engine.core.arrays import Bytes, Floats
from engine.scene.overlay import QUAD_WIDTH

ATLAS_WIDTH, ATLAS_HEIGHT = 2048, 1024
LARGEST_TEXT = 400  # pixels
_MOST_LINES = 2000
_versions = itertools.count()  # shared, so that no two atlases ever have the same


class Face(NamedTuple):
    """One size and weight of the font."""

    pixels: int  # to the em
    weight: int  # 300, light, to 900, black
    tracking: float = 0.0  # extra space between letters, in ems


@dataclass(frozen=True, eq=False)
class Line:
    """A line of text as overlay quads with no colour, starting on the baseline at (0, 0)."""

    quads: Floats
    width: float


class Font:
    """Rubik. Lines and glyphs are kept once made; `refresh` starts again when there are too many."""

    def __init__(self) -> None:
        path = str(fontpkg.path("Rubik"))
        self._outlines = freetype.Face(path)
        self._shaper = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))
        self._start_again()

    def refresh(self) -> None:
        """Call between frames, when no line is in use."""
        if self._shelf_top + self._shelf_height > ATLAS_HEIGHT:
            self._start_again()
        elif len(self._lines) > _MOST_LINES:
            self._lines.clear()

    def line(self, text: str, face: Face) -> Line:
        """Lay out one line."""
        if (text, face) not in self._lines:
            self._lines[text, face] = self._lay_out(
                text, face._replace(pixels=min(max(face.pixels, 1), LARGEST_TEXT))
            )
        return self._lines[text, face]

    def _start_again(self) -> None:
        self.atlas, self.version = np.zeros((ATLAS_HEIGHT, ATLAS_WIDTH), np.uint8), next(_versions)
        self._lines: dict[tuple[str, Face], Line] = {}
        self._glyphs: dict[tuple[int, int, int], tuple[int, ...]] = {}
        self._shelf_top = self._shelf_height = self._shelf_used = 0

    def _lay_out(self, text: str, face: Face) -> Line:
        run = uharfbuzz.Buffer()
        run.add_str(text)
        run.guess_segment_properties()
        self._shaper.set_variations({"wght": face.weight})
        uharfbuzz.shape(self._shaper, run)
        scale, spacing, pen = face.pixels / self._shaper.face.upem, face.tracking * face.pixels, 0.0
        quads = np.zeros((len(run.glyph_infos), QUAD_WIDTH), np.float32)
        for quad, glyph, place in zip(quads, run.glyph_infos, run.glyph_positions or (), strict=True):
            left, top, x, y, width, height = self._glyph(glyph.codepoint, face)
            left, top = round(pen + place.x_offset * scale) + left, round(place.y_offset * scale) + top
            quad[:8] = left, -top, width, height, x, y, width, height
            pen += place.x_advance * scale + spacing
        return Line(quads, pen - spacing)

    def _glyph(self, number: int, face: Face) -> tuple[int, ...]:
        """Its left and top bearings, and its box in the atlas."""
        key = (number, face.pixels, face.weight)
        if key not in self._glyphs:
            self._outlines.set_var_design_coords([face.weight])
            self._outlines.set_pixel_sizes(0, face.pixels)
            self._outlines.load_glyph(number, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_LIGHT)
            drawn, bitmap = self._outlines.glyph, self._outlines.glyph.bitmap
            coverage = np.array(bitmap.buffer, np.uint8).reshape(bitmap.rows, bitmap.pitch)[:, : bitmap.width]
            self._glyphs[key] = (drawn.bitmap_left, drawn.bitmap_top, *self._shelve(coverage))
        return self._glyphs[key]

    def _shelve(self, coverage: Bytes) -> tuple[int, int, int, int]:
        """Put a glyph on the current row of the atlas, or start a new one. In a full atlas it gets no room."""
        height, width = coverage.shape
        if self._shelf_used + width > ATLAS_WIDTH:
            self._shelf_top, self._shelf_height, self._shelf_used = self._shelf_top + self._shelf_height, 0, 0
        x, y = self._shelf_used, self._shelf_top
        self._shelf_used, self._shelf_height = x + width, max(self._shelf_height, height)
        if y + height > ATLAS_HEIGHT:
            return 0, 0, 0, 0
        self.atlas[y : y + height, x : x + width] = coverage
        self.version = next(_versions)
        return x, y, width, height
