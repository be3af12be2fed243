"""Lays out one frame's text and boxes."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from engine.scene.overlay import BOX, COLOUR, OPACITY, QUAD_WIDTH, Overlay
from engine.ui.font import Face, Font, Line

Colour = tuple[float, float, float]
Box = tuple[float, float, float, float]
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_DESIGN_WIDTH, _DESIGN_HEIGHT = 960, 720
_NO_GLYPH = (0, 0, 0, 0)


class TextStyle(NamedTuple):
    """How a kind of text looks. Its size is in canvas units, and its colour sRGB."""

    size: float
    weight: int
    colour: Colour
    tracking: float = 0.0  # extra space between letters, in ems


@functools.cache
def _font() -> Font:
    return Font()


@functools.lru_cache(maxsize=256)  # most text stays as it was from frame to frame
def _placed(line: Line, left: int, baseline: int, drop: int, colour: Colour, opacity: float) -> Floats:
    """A line's shadow, `drop` pixels down, and then the line."""
    placings = np.zeros((2, 1, QUAD_WIDTH), np.float32)
    placings[:, 0, :2] = (left, baseline + drop), (left, baseline)
    placings[:, 0, COLOUR] = (0, 0, 0, 0.7 * opacity), (*colour, opacity)
    return (line.quads + placings).reshape(-1, QUAD_WIDTH)


class Canvas:
    """Measures in units from the top left, at least 960 by 720 of them, so a layout suits every resolution."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._scale = min(size[0] / _DESIGN_WIDTH, size[1] / _DESIGN_HEIGHT)
        self.width, self.height = size[0] / self._scale, size[1] / self._scale
        self._quads = [np.empty((0, QUAD_WIDTH), np.float32)]
        _font().refresh()

    def box(self, box: Box, colour: Colour, opacity: float = 1.0, rounding: float = 0.0) -> None:
        """Fill a box: x, y, width and height."""
        place = [side * self._scale for side in box]
        self._quads.append(
            np.array([(*place, *_NO_GLYPH, *colour, opacity, rounding * self._scale)], np.float32)
        )

    def boxes(self, boxes: Floats, colour: Colour, opacity: ArrayLike = 1.0, rounding: float = 0.0) -> None:
        """Fill `[n, 4]` boxes at once. `opacity` may be given for each."""
        self.box((0, 0, 0, 0), colour, 0, rounding)
        quads = self._quads[-1] = self._quads[-1].repeat(len(boxes), axis=0)
        quads[:, BOX], quads[:, OPACITY] = boxes * self._scale, opacity

    def text(
        self, text: str, x: float, y: float, style: TextStyle, align: float = LEFT, opacity: float = 1.0
    ) -> float:
        """Write a line on the baseline `y`, over a slight shadow, and return its width."""
        line = _font().line(text, Face(round(style.size * self._scale), style.weight, style.tracking))
        left, baseline = round(x * self._scale - align * line.width), round(y * self._scale)
        drop = max(round(style.size * self._scale / 20), 1)
        self._quads.append(_placed(line, left, baseline, drop, style.colour, opacity))
        return line.width / self._scale

    def overlay(self) -> Overlay:
        """All that has been laid out, for a scene."""
        quads: Floats = np.concatenate(self._quads)
        return Overlay(quads, _font().atlas, _font().version)
