"""A canvas's shapes and numbers for kernels, so that hundreds of moving signs cost no Python.

`Sketcher.draw` calls a kernel with a `Pen`, which that kernel hands to `box`, `mark`, `arc` and `numeral`.
Units, colours, angles and mirroring are the canvas's.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel
from engine.scene.overlay import (
    ANGLE,
    DETAIL,
    HEIGHT,
    OPACITY,
    OUTLINE,
    QUAD_WIDTH,
    RED,
    ROUNDING,
    SHAPE,
    WIDTH,
    Shape,
    X,
    Y,
)
from engine.ui.canvas import Box, Canvas, Colour, TextStyle

Paint = tuple[Colour, float]
"""A colour and its opacity."""

NUMERALS = TextStyle(12, 700, (1.0, 1.0, 1.0))


class Pen(NamedTuple):
    """Where a kernel's shapes go. What does not fit in `quads` is dropped."""

    quads: Floats  # the last row takes what is dropped
    used: Ints  # one number, so that kernels can change it
    digits: Floats
    digit_width: float  # pixels
    scale: float  # pixels to the unit
    mirror: float  # the canvas's width if it is mirrored, or else 0


class Sketcher:
    """Owns the room that kernels draw into."""

    def __init__(self, most_shapes: int = 1024) -> None:
        self._quads, self._used = np.empty((most_shapes + 1, QUAD_WIDTH), np.float32), np.zeros(1, np.int64)

    def draw(
        self, canvas: Canvas, painter: Callable[..., None], *arguments: Any, numerals: TextStyle = NUMERALS
    ) -> None:
        """Put on the canvas what the kernel `painter(pen, *arguments)` draws."""
        self._used[0] = 0
        mirror = canvas.width if canvas.mirrored else 0.0
        painter(Pen(self._quads, self._used, *canvas.digits(numerals), canvas.scale, mirror), *arguments)
        self.repeat(canvas)

    def repeat(self, canvas: Canvas) -> None:
        """Put the last drawing on a canvas of the same size."""
        canvas.add(self._quads[: self._used[0]])


@kernel
def box(pen: Pen, place: Box, paint: Paint, rounding: float, outline: float) -> int:
    """A box, filled if `outline` is 0. Returns its row of the pen's quads."""
    x, y, width, height = place
    row, quads, scale = _next_row(pen), pen.quads, pen.scale
    for column in range(QUAD_WIDTH):
        quads[row, column] = 0
    quads[row, X], quads[row, Y] = (pen.mirror - x - width if pen.mirror else x) * scale, y * scale
    quads[row, WIDTH], quads[row, HEIGHT] = width * scale, height * scale
    quads[row, ROUNDING], quads[row, OUTLINE] = rounding * scale, outline * scale
    _paint(quads, row, paint)
    return row


@kernel
def mark(
    pen: Pen, shape: Shape, x: float, y: float, radius: float, paint: Paint, angle: float, outline: float
) -> int:
    """A sign centred on a point, filled if `outline` is 0. Returns its row of the pen's quads."""
    row = box(pen, (x - radius, y - radius, 2 * radius, 2 * radius), paint, 0.0, outline)
    pen.quads[row, SHAPE], pen.quads[row, ANGLE] = shape.value, -angle if pen.mirror else angle
    return row


@kernel
def arc(
    pen: Pen, x: float, y: float, radius: float, width: float, start: float, sweep: float, paint: Paint
) -> None:
    """Part of a ring of that outer radius. A `width` of 0 makes it a slice."""
    pen.quads[mark(pen, Shape.ARC, x, y, radius, paint, start + sweep / 2, width), DETAIL] = sweep / 2


@kernel
def numeral_width(pen: Pen, value: int) -> float:
    """How wide `numeral` makes it."""
    return _count_digits(value) * pen.digit_width / pen.scale


@kernel
def numeral(pen: Pen, value: int, x: float, y: float, paint: Paint) -> None:
    """A whole number from 0 up, centred on a point. Its digits keep their order when mirrored."""
    right = ((pen.mirror - x if pen.mirror else x) + numeral_width(pen, value) / 2) * pen.scale
    baseline = round(y * pen.scale - pen.digits[1, Y] / 2)  # a 1 stands on it, and is as high as a capital
    for _ in range(_count_digits(value)):
        right -= pen.digit_width
        row = _next_row(pen)
        for column in range(QUAD_WIDTH):
            pen.quads[row, column] = pen.digits[value % 10, column]
        pen.quads[row, X] += round(right)
        pen.quads[row, Y] += baseline
        _paint(pen.quads, row, paint)
        value //= 10


@kernel
def _count_digits(value: int) -> int:
    return 1 + int(math.log10(max(value, 1)))


@kernel
def _next_row(pen: Pen) -> int:
    row = pen.used[0]
    pen.used[0] = min(row + 1, len(pen.quads) - 1)
    return row


@kernel
def _paint(quads: Floats, row: int, paint: Paint) -> None:
    quads[row, RED], quads[row, RED + 1], quads[row, RED + 2] = paint[0]
    quads[row, OPACITY] = paint[1]
