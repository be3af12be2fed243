"""Lays out one frame's text and shapes."""

import functools
import math
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from engine.core.arrays import Floats
from engine.scene.overlay import OPACITY, QUAD_WIDTH, RED, Overlay
from engine.ui.audience import audience
from engine.ui.fitting import shortened, wrapped
from engine.ui.font import LARGEST_TEXT, Font, current_font
from engine.ui.shapes import Box, Colour, Shapes
from engine.ui.shaping import SANS, Cut, shaped

__all__ = ["CENTRE", "LEFT", "RIGHT", "Box", "Canvas", "Colour", "TextStyle"]

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # as an unmirrored layout has them
SMALLEST_SHRINK = 0.75
_MOST_REMEMBERED = 512

Drawn = TypeVar("Drawn")
_remembered: dict[Hashable, tuple[bytes, Any]] = {}


class TextStyle(NamedTuple):
    """How a kind of text looks. Its size is in canvas units, and its colour sRGB."""

    size: float
    weight: int
    colour: Colour
    tracking: float = 0.0  # extra space between letters, in ems
    capitals: bool = False
    tabular: bool = False  # all figures have one width, so that a count does not jiggle
    shadow: float = 0.7  # its opacity
    family: str = SANS
    balanced: bool = False  # wrapped lines are of like lengths, so that no word is left alone

    @property
    def leading(self) -> float:
        """From one baseline of a paragraph to the next."""
        return 1.4 * self.size

    def baseline(self, middle: float) -> float:
        """The baseline that centres capitals on `middle`."""
        return middle + 0.35 * self.size


class Canvas(Shapes):
    """Shapes, and text. Make one for each frame: what it works out is kept for the next."""

    def __init__(self, size: tuple[int, int], text_scale: float | None = None) -> None:
        """`size` is in pixels. With no `text_scale`, the audience's."""
        super().__init__(size, text_scale)
        self._font = current_font()

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: TextStyle,
        align: float = LEFT,
        opacity: float = 1.0,
        width: float = math.inf,
    ) -> float:
        """Write a line on the baseline `y`, and return its width. To fit `width` it shrinks, and then is cut short."""
        line = _fitted(text, style, self.scale, width)
        if self.mirrored:
            x, align = self.width - x, 1 - align
        left, baseline = round(x * self.scale - align * line.width), round(y * self.scale)
        self._chunks.append(_placed(self._font, line, left, baseline, style.colour, opacity, style.shadow))
        return line.width / self.scale

    def measure(self, text: str, style: TextStyle, width: float = math.inf) -> float:
        """The width that `text` would return."""
        return _fitted(text, style, self.scale, width).width / self.scale

    def wrap(self, text: str, style: TextStyle, width: float) -> tuple[str, ...]:
        """The lines of a paragraph, which is `style.leading` high for each."""
        text = text.upper() if style.capitals else text
        return wrapped(text, _cut(style), width * self.scale / _pixels(style, self.scale), style.balanced)

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        width: float,
        style: TextStyle,
        align: float = LEFT,
        opacity: float = 1.0,
    ) -> float:
        """Write wrapped lines in the column from `x` to `x + width`, and return their height."""
        lines = self.wrap(text, style, width)
        for row, line in enumerate(lines):
            baseline = style.baseline(top + (row + 0.5) * style.leading)
            self.text(line, x + align * width, baseline, style, align, opacity)
        return len(lines) * style.leading

    def digits(self, style: TextStyle) -> tuple[Floats, float]:
        """For kernels that write numbers: quads of 0 to 9, each with its pen at (0, 0), and their width in pixels."""
        return _digits(self._font, style, _pixels(style, self.scale))

    def remember(self, key: Hashable, draw: Callable[[], Drawn], opacity: float = 1.0) -> Drawn:
        """Call `draw`, or repeat what it drew and returned for an equal `key` on a like canvas."""
        key = (key, self.size, self.scale, self.mirrored, audience.language, self._font)
        if (known := _remembered.get(key)) is None:
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
            start, result = len(self._chunks), draw()
            known = _remembered[key] = (self._take_back(start).tobytes(), result)
        if opacity == 1:
            self._chunks.append(known[0])
        else:
            with self.faded(opacity):
                self._chunks.append(known[0])
        return known[1]

    def overlay(self) -> Overlay:
        """All that has been laid out, for a scene."""
        quads = np.frombuffer(b"".join(self._chunks), np.float32).reshape(-1, QUAD_WIDTH)
        return Overlay(quads, self._font.atlas)


class _Line(NamedTuple):
    text: str
    cut: Cut
    pixels: int  # to the em
    width: float  # pixels


def _cut(style: TextStyle) -> Cut:
    return Cut(style.weight, style.tracking, style.tabular, style.family)


def _pixels(style: TextStyle, scale: float) -> int:
    return min(max(round(style.size * scale), 1), LARGEST_TEXT)


@functools.lru_cache(maxsize=1024)
def _fitted(text: str, style: TextStyle, scale: float, width: float) -> _Line:
    text, cut = text.upper() if style.capitals else text, _cut(style)
    pixels, ems, room = _pixels(style, scale), shaped(text, cut).width, width * scale + 0.01
    if ems * pixels > room:
        pixels = max(int(room / (ems or 1)), math.ceil(SMALLEST_SHRINK * pixels))
    if ems * pixels > room:
        text = shortened(text, cut, room / pixels)
    return _Line(text, cut, pixels, shaped(text, cut).width * pixels)


@functools.lru_cache(maxsize=512)
def _quads(font: Font, line: _Line) -> Floats:
    quads = font.line(line.text, line.cut, line.pixels)
    return quads[quads[:, 2] > 0]  # spaces draw nothing


@functools.lru_cache(maxsize=512)  # most text stays as it was from frame to frame
def _placed(
    font: Font, line: _Line, left: int, baseline: int, colour: Colour, opacity: float, shadow: float
) -> bytes:
    """A line's shadow, a little lower, and then the line."""
    placings = np.zeros((2, 1, QUAD_WIDTH), np.float32)
    placings[:, 0, :2] = (left, baseline + max(round(line.pixels / 20), 1)), (left, baseline)
    placings[:, 0, RED : OPACITY + 1] = (0, 0, 0, shadow * opacity), (*colour, opacity)
    return (_quads(font, line) + placings[0 if shadow else 1 :]).tobytes()


@functools.lru_cache(maxsize=16)
def _digits(font: Font, style: TextStyle, pixels: int) -> tuple[Floats, float]:
    cut = _cut(style._replace(tabular=True, tracking=0))
    quads = np.concatenate([font.line(digit, cut, pixels) for digit in "0123456789"])
    quads[:, RED : OPACITY + 1] = (*style.colour, 1)
    return quads, shaped("0", cut).width * pixels
