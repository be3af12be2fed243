"""Turns text into glyphs and their places with HarfBuzz, in ems, so that measuring draws nothing."""

import functools
import unicodedata
from typing import NamedTuple

import fontpkg
import uharfbuzz

from engine.ui.direction import INVISIBLE, has_right_to_left, plain, runs

LONGEST_LINE = 400  # characters; no screen is wide enough for more
SANS, SERIF = "Rubik", "Frank Ruhl Libre"
_UNKNOWN = "?"
_WIDER_SPACE = 0.04  # ems. Both families run words together when light on dark


class Cut(NamedTuple):
    """How text is set, at any size."""

    weight: int  # 300, light, to 900, black
    tracking: float = 0.0  # extra space between letters, in ems. Hebrew takes none
    tabular: bool = False  # all figures have one width
    family: str = SANS


class Shaped(NamedTuple):
    """A line from left to right, starting on the baseline at (0, 0)."""

    glyphs: tuple[tuple[int, float, float], ...]  # each one's number in the font, x, and y upward
    width: float
    family: str


@functools.cache
def font_file(family: str) -> str:
    """Where a family's variable font is."""
    return str(fontpkg.path(family))


@functools.cache
def _shaper(family: str, weight: int) -> uharfbuzz.Font:
    shaper = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font_file(family))))
    shaper.set_variations({"wght": weight})
    return shaper


@functools.cache
def drawable(character: str) -> str:
    """The character, or what stands in for one that the font lacks."""
    if unicodedata.category(character) in ("Cc", "Zs", "Zl", "Zp"):
        return " "
    if unicodedata.category(character) == "Cf":
        return character if INVISIBLE.match(character) else ""
    return character if _shaper(SANS, 400).get_nominal_glyph(ord(character)) else _UNKNOWN


@functools.lru_cache(maxsize=4096)
def shaped(text: str, cut: Cut) -> Shaped:
    """Shape one line. Each run is shaped in the order in which it is read. What its family lacks puts it in `SANS`."""
    text, family = "".join(map(drawable, text[:LONGEST_LINE])), cut.family
    if not all(_shaper(family, cut.weight).get_nominal_glyph(ord(each)) for each in plain(text)):
        family = SANS
    shaper, glyphs, pen = _shaper(family, cut.weight), [], 0.0
    em, tracking = shaper.face.upem, 0.0 if has_right_to_left(text) else cut.tracking
    for run in runs(text):
        if not run.text:
            continue
        buffer = uharfbuzz.Buffer()
        buffer.add_str(run.text)
        buffer.direction = "rtl" if run.right_to_left else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(shaper, buffer, {"tnum": cut.tabular, "lnum": True, "liga": not tracking})
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            glyphs.append((glyph.codepoint, pen + place.x_offset / em, place.y_offset / em))
            pen += place.x_advance / em + tracking + _WIDER_SPACE * (run.text[glyph.cluster] == " ")
    return Shaped(tuple(glyphs), max(pen - tracking, 0.0), family)
