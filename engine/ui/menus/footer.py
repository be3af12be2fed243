"""The bottom of a page: its way back, which can be clicked, and prompts for the device last used."""

from engine.ui.canvas import Box, Canvas
from engine.ui.keycaps import HINT_GAP, KEY_HEIGHT, WORD_GAP, draw_key, key_width
from engine.ui.menus.intents import INPUTS, Intent
from engine.ui.menus.layouts import contains
from engine.ui.menus.sheet import Sheet
from engine.ui.menus.style import SMALL, lit, say
from engine.ui.prompts import Prompts
from engine.ui.theme import AMBER, BRASS, HINT

_INTENTS = {"select": Intent.CHOOSE, "switch": Intent.CHOOSE, "rebind": Intent.CHOOSE, "clear": Intent.CLEAR}
_PADDING, _BACK_HEIGHT = 6, 34


def cap(prompts: Prompts, intent: Intent) -> str:
    """The label of an intent's usual input, on the device last used."""
    return prompts.label(INPUTS[intent][prompts.on_gamepad])


def draw_cap(
    canvas: Canvas, prompts: Prompts, label: str, x: float, middle: float, align: float = 0.0
) -> float:
    """A key's cap is square, and a gamepad's round. Returns its width."""
    return draw_key(canvas, label, x, middle, align, rounding=KEY_HEIGHT if prompts.on_gamepad else 5)


def back_label(sheet: Sheet) -> str:
    """What the way back is called."""
    return sheet.page.back_label or say("back")


def back_box(canvas: Canvas, sheet: Sheet, prompts: Prompts) -> Box | None:
    """Where to click to go back, if the page allows that."""
    x, y, _, height = sheet.at.footer
    if not (sheet.page.can_go_back and height):
        return None
    width = key_width(canvas, _back_cap(sheet, prompts)) + WORD_GAP + canvas.measure(back_label(sheet), HINT)
    return x - _PADDING, y + (height - _BACK_HEIGHT) / 2, width + 3 * _PADDING, _BACK_HEIGHT


def draw_footer(canvas: Canvas, sheet: Sheet, prompts: Prompts, pointer: tuple[float, float]) -> None:
    """Back, and then as many of the focused widget's prompts as there is room for."""
    x, y, width, height = sheet.at.footer
    middle, end = y + height / 2, x + width
    if box := back_box(canvas, sheet, prompts):
        hovered = contains(box, *pointer)
        canvas.box(box, AMBER, 0.14 if hovered else 0.04, rounding=4)
        canvas.box(box, BRASS, 0.9 if hovered else 0.3, rounding=4, outline=1)
        x += draw_cap(canvas, prompts, _back_cap(sheet, prompts), x, middle) + WORD_GAP
        canvas.text(back_label(sheet), x, HINT.baseline(middle), lit(HINT, hovered))
        x = box[0] + box[2] + HINT_GAP
    if not (sheet.widget and sheet.widget.enabled) or sheet.page.listener:
        return
    for verb in sheet.widget.verbs:
        caps = (
            [cap(prompts, _INTENTS[verb])]
            if verb in _INTENTS
            else ["←", "→"][:: -1 if canvas.mirrored else 1]
        )
        text = say(f"verb.{verb}")
        if x + sum(key_width(canvas, each) + 4 for each in caps) + 4 + canvas.measure(text, SMALL) > end:
            return
        for each in caps:
            x += draw_cap(canvas, prompts, each, x, middle) + 4
        x += canvas.text(text, x + 4, SMALL.baseline(middle), SMALL) + 4 + HINT_GAP


def _back_cap(sheet: Sheet, prompts: Prompts) -> str:
    """B can itself be bound, so a page that listens offers Start."""
    return (
        prompts.label("pad_start")
        if sheet.page.listener and prompts.on_gamepad
        else cap(prompts, Intent.BACK)
    )
