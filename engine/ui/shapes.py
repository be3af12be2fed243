"""The shapes of a canvas, and the units and mirroring in which they are placed."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from engine.scene.overlay import (
    ANGLE,
    BOX,
    CLIP,
    COLOUR,
    OPACITY,
    OUTLINE,
    QUAD_WIDTH,
    ROUNDING,
    SHAPE,
    Shape,
    X,
)
from engine.ui.audience import audience

Colour = tuple[float, float, float]
Box = tuple[float, float, float, float]
"""x, y, width and height."""

_DESIGN_WIDTH, _DESIGN_HEIGHT = 960, 720
_SNAPPED = (Shape.BOX, Shape.GRADIENT)
_THIN = 5  # pixels
_NO_DETAIL = (0.0, 0.0, 0.0)
_pack = struct.Struct("7f4x8f16x").pack  # a quad with no clip. Far quicker than making an array


class Shapes:
    """Measures in units from the top leading corner, which is the right one for a right-to-left audience.

    There are at least 960 by 720 units divided by the text scale, so a layout suits every resolution.
    Colours are sRGB. Angles are radians, clockwise from up. An `outline` lies inside its shape, and 0 fills it.
    """

    def __init__(self, size: tuple[int, int], text_scale: float | None = None) -> None:
        fitting = min(size[0] / _DESIGN_WIDTH, size[1] / _DESIGN_HEIGHT)
        self.scale = fitting * (text_scale or audience.text_scale)  # pixels to the unit
        self.size, self.width, self.height = size, size[0] / self.scale, size[1] / self.scale
        self.mirrored = audience.right_to_left
        self._chunks: list[bytes] = []

    def box(
        self,
        box: Box,
        colour: Colour,
        opacity: float = 1.0,
        rounding: float = 0.0,
        outline: float = 0.0,
        blur: float = 0.0,
    ) -> None:
        """A box, on whole pixels. With `blur`, its edge fades over that far to either side: a shadow or a glow."""
        self._quad(Shape.BOX, box, colour, opacity, (blur * self.scale, 0, 0), rounding, outline)

    def fill(self, colour: Colour, opacity: float = 1.0) -> None:
        """Cover the whole canvas."""
        self.wash((0, 0, self.width, self.height), colour, opacity, opacity)

    def wash(self, box: Box, colour: Colour, first: float, last: float) -> None:
        """A `gradient` for much of the screen. With no graphics card it fills far faster; it cannot be clipped."""
        self._quad(Shape.WASH, box, colour, 1.0, (last, first, 0) if self.mirrored else (first, last, 0))

    def gradient(self, box: Box, colour: Colour, first: float, last: float, downward: bool = False) -> None:
        """A box whose opacity eases from `first` to `last`: from its leading side, or from its top."""
        ends = (last, first) if self.mirrored and not downward else (first, last)
        self._quad(Shape.GRADIENT, box, colour, 1.0, (*ends, downward))

    def line(
        self, x0: float, y0: float, x1: float, y1: float, width: float, colour: Colour, opacity: float = 1.0
    ) -> None:
        """A straight line with round ends."""
        length = math.hypot(x1 - x0, y1 - y0) + width
        box = ((x0 + x1 - length) / 2, (y0 + y1 - width) / 2, length, width)
        self._quad(Shape.BOX, box, colour, opacity, _NO_DETAIL, width / 2, 0, math.atan2(y1 - y0, x1 - x0))

    def mark(
        self,
        shape: Shape,
        x: float,
        y: float,
        radius: float,
        colour: Colour,
        opacity: float = 1.0,
        angle: float = 0.0,
        outline: float = 0.0,
    ) -> None:
        """A disc, an arrow or another sign, centred on a point. Mirroring turns it, but never flips a tick."""
        box = (x - radius, y - radius, 2 * radius, 2 * radius)
        self._quad(shape, box, colour, opacity, _NO_DETAIL, 0, outline, angle)

    def arc(
        self,
        x: float,
        y: float,
        radius: float,
        width: float,
        start: float,
        sweep: float,
        colour: Colour,
        opacity: float = 1.0,
    ) -> None:
        """Part of a ring of that outer radius. A `width` of 0 makes it a slice."""
        if sweep:
            box = (x - radius, y - radius, 2 * radius, 2 * radius)
            self._quad(Shape.ARC, box, colour, opacity, (abs(sweep) / 2, 0, 0), 0, width, start + sweep / 2)

    def boxes(
        self,
        boxes: Floats,
        colour: ArrayLike,
        opacity: ArrayLike = 1.0,
        rounding: float = 0.0,
        outline: float = 0.0,
    ) -> None:
        """`[n, 4]` boxes at once. Colour and opacity may be given for each."""
        quads = self._quads(Shape.BOX, boxes, colour, opacity, outline)
        quads[:, ROUNDING] = rounding * self.scale
        self.add(quads)

    def marks(
        self,
        shape: Shape,
        centres: Floats,
        radius: ArrayLike,
        colour: ArrayLike,
        opacity: ArrayLike = 1.0,
        angle: ArrayLike = 0.0,
        outline: float = 0.0,
    ) -> None:
        """Signs at `[n, 2]` points at once. Radius, colour, opacity and angle may be given for each."""
        radii = np.broadcast_to(np.reshape(radius, (-1, 1)), centres.shape)
        quads = self._quads(shape, np.hstack((centres - radii, 2 * radii)), colour, opacity, outline)
        quads[:, ANGLE] = np.multiply(angle, -1 if self.mirrored else 1)
        self.add(quads)

    def add(self, quads: Floats) -> None:
        """Append float32 rows of an overlay as they are: in pixels, and unmirrored."""
        self._chunks.append(quads.tobytes())

    def flipped(self, box: Box) -> Box:
        """A box of this layout, measured from the left of the screen."""
        return (self.width - box[0] - box[2], *box[1:]) if self.mirrored else box

    def in_pixels(self, box: Box) -> Box:
        """A box of this layout, in the window's pixels."""
        x, y, width, height = self.flipped(box)
        return x * self.scale, y * self.scale, width * self.scale, height * self.scale

    @contextmanager
    def unmirrored(self) -> Iterator[None]:
        """Within this, x runs from the left for everybody: for what is tied to the world, and for time."""
        mirrored, self.mirrored = self.mirrored, False
        yield
        self.mirrored = mirrored

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """What is drawn within this shows only inside `box`, or inside a clip of its own."""
        x, y, width, height = self.in_pixels(box)
        start = len(self._chunks)
        yield
        quads = self._take_back(start)
        quads[~quads[:, CLIP:].any(axis=1), CLIP:] = x, y, x + width, y + height
        self.add(quads)

    @contextmanager
    def faded(self, opacity: float, dx: float = 0.0, dy: float = 0.0) -> Iterator[None]:
        """What is drawn within this is fainter, and moved by whole pixels, so that text stays sharp."""
        start = len(self._chunks)
        yield
        if opacity == 1 and not dx and not dy:
            return
        quads = self._take_back(start)
        quads[:, OPACITY] *= opacity
        if dx or dy:
            shift = (round((-dx if self.mirrored else dx) * self.scale), round(dy * self.scale))
            quads[:, :2] += shift
            quads[quads[:, CLIP:].any(axis=1), CLIP:] += shift * 2
        self.add(quads)

    def _take_back(self, start: int) -> Floats:
        """Remove what has been drawn since there were `start` chunks, and return it."""
        quads = np.frombuffer(bytearray().join(self._chunks[start:]), np.float32).reshape(-1, QUAD_WIDTH)
        del self._chunks[start:]
        return quads

    def _quad(
        self,
        shape: Shape,
        box: Box,
        colour: Colour,
        opacity: float,
        detail: tuple[float, float, float],
        rounding: float = 0.0,
        outline: float = 0.0,
        angle: float = 0.0,
    ) -> None:
        (x, y, width, height), scale = box, self.scale
        if self.mirrored:
            x, angle = self.width - x - width, -angle
        x, y, width, height = x * scale, y * scale, width * scale, height * scale
        if shape in _SNAPPED and not angle:
            (x, width), (y, height) = _on_pixels(x, width), _on_pixels(y, height)
        self._chunks.append(
            _pack(
                x,
                y,
                width,
                height,
                *detail,
                *colour,
                opacity,
                shape,
                rounding * scale,
                outline * scale,
                angle,
            )
        )

    def _quads(
        self, shape: Shape, boxes: Floats, colour: ArrayLike, opacity: ArrayLike, outline: float
    ) -> Floats:
        quads = np.zeros((len(boxes), QUAD_WIDTH), np.float32)
        quads[:, BOX], quads[:, COLOUR], quads[:, OPACITY] = boxes * self.scale, colour, opacity
        quads[:, SHAPE], quads[:, OUTLINE] = shape, outline * self.scale
        if self.mirrored:
            quads[:, X] = self.size[0] - (boxes[:, 0] + boxes[:, 2]) * self.scale
        return quads


def _on_pixels(start: float, length: float) -> tuple[float, float]:
    """Sharp edges. A hairline keeps one thickness wherever it lies, and what is under a pixel stays faint."""
    first = (start + 0.5) // 1
    if length >= _THIN:
        return first, (start + length + 0.5) // 1 - first
    return first, (length + 0.5) // 1 if length > 1 else length
