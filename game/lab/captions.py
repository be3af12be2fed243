"""The words and legends that are part of the picture, and so show in a screenshot too."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.scene.scene import Viewport
from engine.ui.canvas import CENTRE, Box, Canvas, Colour, TextStyle
from engine.ui.shaping import SERIF
from engine.ui.theme import ASH, BONE, HINT, INK
from game.lab.framing import free_box

NAME = TextStyle(22, 500, BONE, family=SERIF)
NOTE = HINT._replace(size=14, colour=(0.82, 0.79, 0.73))
_TICK = HINT._replace(size=12, colour=ASH, tabular=True)
_MARGIN, _PADDING, _WIDEST, _LEGEND_WIDTH, _LEGEND_HEIGHT = 14, 14, 580, 260, 36


class Legend(NamedTuple):
    """A strip of colours, with labels spread evenly under it."""

    colours: Sequence[Colour]
    labels: Sequence[str]


def in_units(canvas: Canvas, box: Box) -> Box:
    """From pixels to a layout's units."""
    x, y, width, height = (side / canvas.scale for side in box)
    return canvas.flipped((x, y, width, height))


def draw_caption(
    canvas: Canvas, viewport: Viewport, title: str, text: str = "", legend: Legend | None = None
) -> None:
    """A card in the top leading corner of the free part of the picture."""
    x, y, room, _ = in_units(canvas, free_box(viewport))
    most = max(min(_WIDEST, room - 2 * (_MARGIN + _PADDING)), 60)
    lines = canvas.wrap(text, NOTE, most) if text else ()
    widths = [canvas.measure(title, NAME, most), *(canvas.measure(line, NOTE) for line in lines)]
    width = max(*widths, min(_LEGEND_WIDTH, most) * bool(legend))
    height = 48 + len(lines) * NOTE.leading + 4 * bool(lines) + _LEGEND_HEIGHT * bool(legend)
    canvas.box((x + _MARGIN, y + _MARGIN, width + 2 * _PADDING, height), INK, 0.82, rounding=4)
    x, y = x + _MARGIN + _PADDING, y + _MARGIN
    canvas.text(title, x, NAME.baseline(y + 24), NAME, width=most)
    if text:
        y += canvas.paragraph(text, x, y + 42, most, NOTE) + 4
    if legend:
        _draw_legend(canvas, canvas.flipped((x, y + 44, min(_LEGEND_WIDTH, most), 10)), legend)


def _draw_legend(canvas: Canvas, box: Box, legend: Legend) -> None:
    """With as many labels as colours, each stands under its own. Or else the first and last mark the ends."""
    x, y, width, height = box
    count, last = len(legend.colours), len(legend.labels) - 1
    edges = np.round(np.linspace(x, x + width, count + 1) * canvas.scale) / canvas.scale
    boxes = np.column_stack((edges[:-1], np.full(count, y), np.diff(edges), np.full(count, height)))
    with canvas.unmirrored():
        canvas.boxes(boxes, legend.colours)
        canvas.box(box, ASH, 0.4, outline=1)
        for place, label in enumerate(legend.labels):
            share, align = ((place + 0.5) / count, CENTRE) if last + 1 == count else (place / last,) * 2
            canvas.text(label, x + share * width, y + height + 15, _TICK, align)
