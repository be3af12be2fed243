"""The row that binds an action to inputs, and the dialog that waits for one."""

# ruff: noqa: D102 (`Widget` says what each method does)

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from engine.input.bindings import PAD
from engine.ui.canvas import CENTRE, Box, Canvas
from engine.ui.keycaps import KEY_HEIGHT, draw_key
from engine.ui.menus.button import Button
from engine.ui.menus.page import Listener, Page
from engine.ui.menus.style import END_INSET, INSET, NUMBER, SMALL, say, section_style
from engine.ui.menus.texts import Paragraph
from engine.ui.menus.values import draw_label
from engine.ui.menus.widget import Layout, Look, Outcome, Widget
from engine.ui.theme import AMBER, ASH, BONE

LISTENING_SECONDS = 6
_SLOT_SHARES, _SLOT_GAP, _SLOT_HEIGHT = (0.19, 0.19, 0.25), 6, 32  # the gamepad's names are the longest
_DIAL_RADIUS = 26


def _slot_boxes(box: Box) -> list[Box]:
    x, y, width, height = box
    left = x + width * (1 - sum(_SLOT_SHARES)) - END_INSET + _SLOT_GAP
    boxes: list[Box] = []
    for share in _SLOT_SHARES:
        boxes.append((left, y + (height - _SLOT_HEIGHT) / 2, share * width - _SLOT_GAP, _SLOT_HEIGHT))
        left += share * width
    return boxes


@dataclass
class BindingHeading(Widget):
    """A heading that also names the columns of the bindings below it."""

    focusable = False

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        slots, baseline = _slot_boxes(box), SMALL.baseline(box[1] + box[3] - 14)
        canvas.text(self.label, box[0] + INSET, baseline, section_style(), width=slots[0][0] - box[0] - INSET)
        for (x, _, width, _), name in zip(slots, (say("first"), say("second"), say("gamepad")), strict=True):
            canvas.text(name, x + width / 2, baseline, SMALL, CENTRE, 1, width)


@dataclass
class Binding(Widget):
    """An action with two slots for keyboard or mouse, and one for a gamepad."""

    slots: Sequence[str]  # their labels; "" if empty
    fits: Callable[[int, str], bool]  # whether a slot can take the input of that name
    change: Callable[[int, str], object]  # gets a slot and a name, or "" to clear it
    parts = 3
    verbs = ("rebind", "clear")

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        boxes = _slot_boxes(box)
        middle = draw_label(canvas, self.label, box, boxes[0][0], look)
        for slot, (label, cell) in enumerate(zip(self.slots, boxes, strict=True)):
            centre = cell[0] + cell[2] / 2
            canvas.box(cell, BONE, 0.035, rounding=3)
            if slot == look.part:
                canvas.box(cell, AMBER, rounding=3, outline=1.5)
            if label:
                draw_key(
                    canvas, label, centre, middle, CENTRE, 1, cell[2] - 8, KEY_HEIGHT if slot == PAD else 5
                )
            else:
                canvas.box((centre - 5, middle, 10, 1), ASH, 0.5)

    def part_at(self, x: float, box: Box) -> int:
        return sum(x >= cell[0] for cell in _slot_boxes(box)[1:])

    def choose(self, part: int) -> Outcome:
        return Outcome(opens=partial(self._dialog, part))

    def clear(self, part: int) -> Outcome | None:
        return Outcome(action=partial(self.change, part, "")) if self.slots[part] else None

    def _dialog(self, slot: int) -> Page:
        def hear(name: str) -> Outcome | None:
            return Outcome(True, partial(self.change, slot, name)) if self.fits(slot, name) else None

        widgets = [Paragraph(say("press_button") if slot == PAD else say("press_key")), _Countdown("")]
        if self.slots[slot]:
            widgets.append(Button(say("verb.clear"), partial(self.change, slot, ""), closes=True))
        listener = Listener(hear, LISTENING_SECONDS)
        return Page(self.label, widgets, Layout.DIALOG, back_label=say("cancel"), listener=listener)


class _Countdown(Widget):
    focusable = False

    def height(self, canvas: Canvas, width: float, layout: Layout) -> float:
        return 2 * _DIAL_RADIUS + 14

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        x, y, left = box[0] + box[2] / 2, box[1] + _DIAL_RADIUS, max(LISTENING_SECONDS - look.age, 0)
        canvas.arc(x, y, _DIAL_RADIUS, 2, 0, math.tau, ASH, 0.25)
        canvas.arc(x, y, _DIAL_RADIUS, 2, 0, math.tau * left / LISTENING_SECONDS, AMBER)
        canvas.text(str(math.ceil(left)), x, NUMBER.baseline(y - 1), NUMBER, CENTRE)
