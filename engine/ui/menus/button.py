"""The widget that does something."""

# ruff: noqa: D102 (`Widget` says what each method does)

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.scene.overlay import Shape
from engine.ui.canvas import CENTRE, RIGHT, Box, Canvas, TextStyle
from engine.ui.menus.style import END_INSET, ENTRY, INSET, ROW, ROW_HEIGHT, SMALL, lit
from engine.ui.menus.widget import Layout, Look, Outcome, Widget
from engine.ui.theme import AMBER, ASH, BRASS

_BADGE_RADIUS, _BADGE_STEP, _GAP = 8, 21, 12
_NOTE_SHARE = 0.4  # of the row, at most


class Badge(NamedTuple):
    """A small sign: filled once earned, and hollow until then."""

    shape: Shape
    earned: bool


@dataclass
class Button(Widget):
    """Calls `action`. With `closes`, its page closes first."""

    action: Callable[[], object] | None = None
    detail: str = ""  # under the label
    note: str = ""  # at the trailing end, before any badges
    badges: Sequence[Badge] = ()
    closes: bool = False

    def height(self, canvas: Canvas, width: float, layout: Layout) -> float:
        if not self.detail:
            return ROW_HEIGHT
        return ROW_HEIGHT + len(canvas.wrap(self.detail, SMALL, _room(width, layout))) * SMALL.leading

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        x, y, width, height = box
        align, room = look.layout.align, _room(width, look.layout)
        start, end, middle = x + INSET, x + INSET + room, y + min(height, ROW_HEIGHT) / 2
        if align == CENTRE:  # where nothing else tells a button from a line of text
            canvas.box((x, y + 2, width, height - 4), BRASS, 0.2, rounding=3, outline=1)
        if self.detail:
            canvas.paragraph(self.detail, start, y + ROW_HEIGHT - 7, room, SMALL, align)
        for badge in reversed(self.badges):
            colour, outline = (AMBER, 0.0) if badge.earned else (ASH, 1.1)
            canvas.mark(badge.shape, end - _BADGE_RADIUS, middle, _BADGE_RADIUS, colour, 1, 0, outline)
            end -= _BADGE_STEP
        if self.note:
            end -= _GAP / 2 * bool(self.badges)
            end -= (
                canvas.text(self.note, end, SMALL.baseline(middle), SMALL, RIGHT, 1, _NOTE_SHARE * room)
                + _GAP
            )
        style = lit(_style(look.layout), look.focused)
        canvas.text(
            self.label, start + align * (end - start), style.baseline(middle), style, align, 1, end - start
        )

    def choose(self, part: int) -> Outcome:
        return Outcome(self.closes, self.action)


def _room(width: float, layout: Layout) -> float:
    return width - INSET - (INSET if layout.align == CENTRE else END_INSET)


def _style(layout: Layout) -> TextStyle:
    return ENTRY if layout.is_column or layout == Layout.PROSE else ROW
