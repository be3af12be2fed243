"""The widget that is typed into, and a line of text with its caret, which a chat can use too."""

# ruff: noqa: D102 (`Widget` says what each method does)

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.input.events import ERASE
from engine.ui.canvas import Box, Canvas
from engine.ui.direction import reads_from_right
from engine.ui.menus.style import ROW
from engine.ui.menus.values import control_box, draw_label
from engine.ui.menus.widget import Cue, Look, Outcome, Widget
from engine.ui.theme import AMBER, ASH, BRASS, INK

_PADDING, _BLINK = 9, 1.0
_TYPING_KEYS = re.compile(r"\w|space|backspace")  # that would otherwise steer a menu


def edited(text: str, typed: str, longest: int) -> str:
    """After a `Typed` event. Line ends become spaces, and whatever cannot be shown is left out."""
    if typed == ERASE:
        return text[:-1]
    return (text + "".join(filter(str.isprintable, re.sub(r"\s", " ", typed[: 4 * longest]))))[:longest]


def draw_typing(canvas: Canvas, text: str, hint: str, box: Box, seconds: float | None) -> None:
    """As much of the text's end as fits, or else the hint. The caret blinks unless `seconds` is None."""
    canvas.box(box, INK, 0.8, rounding=4)
    canvas.box(box, BRASS if seconds is None else AMBER, 0.35 if seconds is None else 0.9, 4, outline=1)
    (x, y, width, height), shown = canvas.flipped(box), text[-120:]
    room, middle = width - 2 * _PADDING, y + height / 2
    while (over := canvas.measure(shown, ROW) - room) > 0:
        shown = shown[max(int(over / ROW.size), 1) :]
    from_right = reads_from_right(text or hint)
    start = x + width - _PADDING if from_right else x + _PADDING
    with canvas.unmirrored():
        style = ROW if text else ROW._replace(colour=ASH, size=15)
        used = canvas.text(shown or hint, start, style.baseline(middle), style, from_right, 1, room)
        if seconds is not None and seconds % _BLINK < 0.6 * _BLINK:
            reach = used + 1 if text else -3
            canvas.box((start + (-reach if from_right else reach) - 0.75, middle - 9, 1.5, 18), AMBER)


@dataclass
class TextField(Widget):
    """While it has the focus, typing and pasting add to its end. Enter calls `submit`."""

    value: str
    change: Callable[[str], object]
    longest: int
    hint: str = ""  # shown while it is empty
    submit: Callable[[], object] | None = None
    verbs = ("clear",)

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        control = control_box(box)
        draw_label(canvas, self.label, box, control[0], look)
        draw_typing(canvas, self.value, self.hint, control, look.age if look.focused else None)

    def choose(self, part: int) -> Outcome | None:
        return Outcome(action=self.submit) if self.submit and self.value else None

    def clear(self, part: int) -> Outcome:
        return Outcome(action=partial(self.change, ""), cue=Cue.BACK)

    def take(self, typed: str) -> Outcome:
        """A `Typed` event."""
        return Outcome(action=partial(self.change, edited(self.value, typed, self.longest)), cue=Cue.MOVED)

    def keeps(self, name: str) -> bool:
        """Whether a key is for typing with, and so means nothing to the menu."""
        return bool(_TYPING_KEYS.fullmatch(name))
