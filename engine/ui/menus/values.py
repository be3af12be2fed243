"""The widgets that show a value beside their label, and call `change` with a new one."""

# ruff: noqa: D102 (`Widget` says what each method does)

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from engine.scene.overlay import Shape
from engine.ui.canvas import CENTRE, RIGHT, Box, Canvas
from engine.ui.menus.button import Badge, Button
from engine.ui.menus.page import Page
from engine.ui.menus.style import END_INSET, INSET, ROW, SMALL, lit, say
from engine.ui.menus.widget import Cue, Layout, Look, Outcome, Widget
from engine.ui.theme import AMBER, ASH, BONE, BRASS, FLAME, INK

_CONTROL_SHARE, _WIDEST_CONTROL, _NARROWEST_CONTROL, _CONTROL_HEIGHT = 0.44, 320, 210, 30
_ARROW_ROOM, _FIGURE_ROOM, _GAP = 26, 64, 12
_SWITCH_WIDTH, _SWITCH_HEIGHT = 40, 20
_PREVIOUS = -1  # the part of a choice that steps back
_FIGURE = ROW._replace(size=15, tabular=True)


def control_box(box: Box) -> Box:
    """Where a row's value stands."""
    x, y, width, height = box
    room = min(max(_CONTROL_SHARE * width, _NARROWEST_CONTROL), _WIDEST_CONTROL)
    return x + width - END_INSET - room, y + (height - _CONTROL_HEIGHT) / 2, room, _CONTROL_HEIGHT


def draw_label(canvas: Canvas, label: str, box: Box, end: float, look: Look) -> float:
    """Write a row's label, short of `end`, and return the row's middle."""
    start, middle = box[0] + INSET, box[1] + box[3] / 2
    canvas.text(label, start, ROW.baseline(middle), lit(ROW, look.focused), width=end - _GAP - start)
    return middle


@dataclass
class Toggle(Widget):
    """On or off, told by a word and by the side of its knob."""

    value: bool
    change: Callable[[bool], object]
    verbs = ("switch",)

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        left = box[0] + box[2] - END_INSET - _SWITCH_WIDTH
        middle = draw_label(canvas, self.label, box, left - _FIGURE_ROOM, look)
        word = say("on") if self.value else say("off")
        canvas.text(word, left - _GAP, SMALL.baseline(middle), SMALL, RIGHT)
        on, radius = look.settled if self.value else 1 - look.settled, _SWITCH_HEIGHT / 2
        track = (left, middle - radius, _SWITCH_WIDTH, _SWITCH_HEIGHT)
        canvas.box(track, ASH, 0.55, radius, outline=1.2)
        canvas.box(track, AMBER, on, radius)
        knob = left + radius + on * (_SWITCH_WIDTH - _SWITCH_HEIGHT)
        canvas.mark(Shape.DISC, knob, middle, 5 + 2 * on, INK if on > 0.5 else ASH)

    def choose(self, part: int) -> Outcome:
        return Outcome(action=partial(self.change, not self.value))

    def nudge(self, step: int) -> Outcome:
        return self.choose(0)


@dataclass
class Choice(Widget):
    """One of a few `options`, from value to text, between two arrows."""

    options: Mapping[Any, str]
    value: Any
    change: Callable[[Any], object]
    verbs: ClassVar[tuple[str, ...]] = ("adjust",)

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        x, _, width, _ = control_box(box)
        middle, centre = draw_label(canvas, self.label, box, x, look), x + width / 2
        text = self.options.get(self.value, "")
        canvas.text(
            text, centre, ROW.baseline(middle - 2), ROW, CENTRE, look.settled, width - 2 * _ARROW_ROOM
        )
        for side in (-1, 1):
            place, colour = centre + side * (width - _ARROW_ROOM) / 2, AMBER if look.focused else ASH
            canvas.mark(Shape.CHEVRON, place, middle, 7, colour, 1, side * math.pi / 2)
        step = min(14, (width - 2 * _ARROW_ROOM) / max(len(self.options), 1))
        for index, value in enumerate(self.options):
            left, chosen = centre + (index - len(self.options) / 2 + 0.15) * step, value == self.value
            canvas.box((left, middle + 12, 0.7 * step, 2), AMBER if chosen else ASH, 1 if chosen else 0.3)

    def part_at(self, x: float, box: Box) -> int:
        left, _, width, _ = control_box(box)
        return _PREVIOUS if left - _GAP <= x < left + width / 3 else 0

    def choose(self, part: int) -> Outcome | None:
        return self.nudge(-1 if part == _PREVIOUS else 1)

    def nudge(self, step: int) -> Outcome | None:
        values = list(self.options)
        index = values.index(self.value) + step if self.value in values else 0
        return (
            Outcome(action=partial(self.change, values[index % len(values)]), cue=Cue.MOVED)
            if values
            else None
        )


@dataclass
class DropDown(Choice):
    """One of any number of `options`, from a list that opens."""

    verbs = ("select",)

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        x, _, width, _ = field = control_box(box)
        middle = draw_label(canvas, self.label, box, x, look)
        canvas.box(field, INK, 0.55, rounding=3)
        canvas.box(
            field, AMBER if look.focused else BRASS, 0.8 if look.focused else 0.4, rounding=3, outline=1
        )
        text = self.options.get(self.value, "")
        canvas.text(text, x + _GAP, ROW.baseline(middle), ROW, width=width - _GAP - _ARROW_ROOM - 4)
        canvas.mark(Shape.CHEVRON, x + width - 16, middle, 6, AMBER if look.focused else ASH, 1, math.pi)

    def choose(self, part: int) -> Outcome:
        return Outcome(opens=self._list)

    def _list(self) -> Page:
        ticks = [Badge(Shape.TICK, True)]
        buttons = [
            Button(
                text,
                partial(self.change, value),
                badges=ticks * (value == self.value),
                closes=True,
                first=value == self.value,
            )
            for value, text in self.options.items()
        ]
        return Page("", buttons, Layout.POPUP)


@dataclass
class Slider(Widget):
    """A number from `low` to `high`, in whole steps from `low`. `shown` is how it is written."""

    value: float
    low: float
    high: float
    step: float
    change: Callable[[float], object]
    shown: str = ""
    verbs = ("adjust",)

    def track(self, box: Box) -> Box:
        """The stretch that the knob runs along."""
        x, y, width, height = control_box(box)
        return x + 8, y, width - 8 - _FIGURE_ROOM, height

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        x, _, width, _ = self.track(box)
        middle = draw_label(canvas, self.label, box, x - 8, look)
        filled = width * min(max((self.value - self.low) / (self.high - self.low), 0), 1)
        canvas.box((x, middle - 1.5, width, 3), ASH, 0.25, rounding=1.5)
        canvas.box((x, middle - 1.5, filled, 3), AMBER if look.focused else BRASS, rounding=1.5)
        canvas.mark(Shape.DISC, x + filled, middle, 8 if look.focused else 6, FLAME if look.focused else BONE)
        end = x + width + _FIGURE_ROOM
        canvas.text(self.shown, end, _FIGURE.baseline(middle), _FIGURE, RIGHT, 1, _FIGURE_ROOM - _GAP)

    def nudge(self, step: int) -> Outcome | None:
        return self._moved_to(self.value + step * self.step)

    def slide(self, share: float) -> Outcome | None:
        """The knob dragged that far along its track."""
        return self._moved_to(self.low + share * (self.high - self.low))

    def _moved_to(self, value: float) -> Outcome | None:
        steps = max(round((value - self.low) / self.step), 0)
        value = min(round(self.low + steps * self.step, 9), self.high)
        return None if value == self.value else Outcome(action=partial(self.change, value), cue=Cue.MOVED)
