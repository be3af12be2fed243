"""The widgets that are only read."""

# ruff: noqa: D102 (`Widget` says what each method does)

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.scene.overlay import Shape
from engine.ui.canvas import CENTRE, Box, Canvas, TextStyle
from engine.ui.menus.style import END_INSET, INSET, NUMBER, PROSE, ROW, SMALL, section_style
from engine.ui.menus.widget import Layout, Look, Widget
from engine.ui.theme import AMBER, BONE, BRASS, INK

_ABOVE, _BELOW, _BELOW_PROSE = 2, 12, 20  # a paragraph
_CARD_GAP, _CARD_PADDING, _CARD_HEAD, _MARK_ROOM = 8, 8, 70, 24
_CARD_NOTE = SMALL._replace(size=13)


@dataclass
class Heading(Widget):
    """Names the rows below it."""

    focusable = False

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        x, y, width, height = box
        middle, room, style = y + height - 14, width - INSET - END_INSET, section_style()
        if look.layout.align == CENTRE:
            canvas.text(self.label, x + width / 2, style.baseline(middle), style, CENTRE, 1, room)
        else:
            used = canvas.text(self.label, x + INSET, style.baseline(middle), style, width=room) + 14
            canvas.gradient((x + INSET + used, middle, max(room - used, 0), 1), BRASS, 0.4, 0.05)


@dataclass
class Paragraph(Widget):
    """Wrapped text. A quiet one is smaller and dimmer."""

    quiet: bool = False
    focusable = False

    def height(self, canvas: Canvas, width: float, layout: Layout) -> float:
        style = self._style(layout)
        return (
            _ABOVE
            + len(canvas.wrap(self.label, style, _room(width, layout))) * style.leading
            + (_BELOW_PROSE if layout == Layout.PROSE else _BELOW)
        )

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        (x, y, width, _), layout = box, look.layout
        room = _room(width, layout)
        canvas.paragraph(
            self.label, x + width - END_INSET - room, y + _ABOVE, room, self._style(layout), layout.align
        )

    def _style(self, layout: Layout) -> TextStyle:
        return SMALL if self.quiet else PROSE if layout == Layout.PROSE else ROW


class Figure(NamedTuple):
    """A result, and whether it met its goal, if it has one."""

    label: str
    value: str
    note: str = ""
    met: bool = False


class Figures(Widget):
    """Results side by side, with a tick on each that met its goal. A cross would read as "times"."""

    focusable = False

    def __init__(self, figures: Sequence[Figure]) -> None:
        super().__init__(", ".join(f"{figure.label} {figure.value}" for figure in figures))
        self.figures = figures

    def height(self, canvas: Canvas, width: float, layout: Layout) -> float:
        room = self._card_width(width, layout) - 2 * _CARD_PADDING
        lines = max(
            len(canvas.wrap(each.note, _CARD_NOTE, room)) if each.note else 0 for each in self.figures
        )
        return _CARD_HEAD + lines * _CARD_NOTE.leading + _CARD_PADDING + _BELOW

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        x, y, width, height = box
        card = self._card_width(width, look.layout)
        x += width - END_INSET - _room(width, look.layout)
        for place, figure in enumerate(self.figures):
            _draw_card(canvas, (x + place * (card + _CARD_GAP), y, card, height - _BELOW), figure)

    def _card_width(self, width: float, layout: Layout) -> float:
        return (_room(width, layout) + _CARD_GAP) / len(self.figures) - _CARD_GAP


def _room(width: float, layout: Layout) -> float:
    return width - END_INSET - (END_INSET if layout.align == CENTRE else INSET)


def _draw_card(canvas: Canvas, box: Box, figure: Figure) -> None:
    x, y, width, _ = box
    centre, room = x + width / 2, width - 2 * _CARD_PADDING
    canvas.box(box, INK, 0.6, rounding=3)
    canvas.box(box, AMBER if figure.met else BONE, 0.07 if figure.met else 0.04, rounding=3)
    canvas.box(box, BRASS, 0.7 if figure.met else 0.22, rounding=3, outline=1)
    canvas.text(figure.label, centre, y + 24, section_style(), CENTRE, 1, room)
    mark = _MARK_ROOM * figure.met
    used = canvas.text(figure.value, centre + mark / 2, y + 58, NUMBER, CENTRE, 1, room - mark)
    if figure.met:
        canvas.mark(Shape.TICK, centre - (used + mark) / 2 + 8, y + 48, 8, AMBER)
    if figure.note:
        canvas.paragraph(figure.note, x + _CARD_PADDING, y + _CARD_HEAD - 3, room, _CARD_NOTE, CENTRE)
