"""Draws the bar's buttons: a sign about 20 units across, and under it the key that does the same."""

import math

from engine.scene.overlay import Shape
from engine.ui.canvas import CENTRE, Canvas, Colour, TextStyle
from engine.ui.prompts import Prompts
from engine.ui.theme import ASH, BONE

KEY = TextStyle(11, 600, ASH, shadow=0)
KEY_HEIGHT = 17
_PUNCTUATION = KEY._replace(size=18)  # or it would be a speck
_EAST = math.pi / 2
_ARROWS = {"faster": 0.0, "later": _EAST, "slower": 2 * _EAST, "earlier": -_EAST}  # of keys and D-pad alike


def draw_sign(canvas: Canvas, name: str, x: float, y: float, colour: Colour) -> None:
    """Centred on a point. Those that lead back in time are mirror images of those that lead on."""
    way = -1 if name in ("earlier", "step_back") else 1
    match name:
        case "play":
            canvas.mark(Shape.TRIANGLE, x + 1, y, 10, colour, angle=_EAST)
        case "pause":
            for left in (x - 6.5, x + 2):
                canvas.box((left, y - 8, 4.5, 16), colour, rounding=1)
        case "again":
            canvas.arc(x, y + 1, 9, 2.5, 0, -1.6 * math.pi, colour)
            canvas.mark(Shape.TRIANGLE, x + 2, y - 6.5, 5, colour, angle=_EAST)
        case "earlier" | "later":
            for offset in (-5, 5):
                canvas.mark(Shape.TRIANGLE, x + offset, y, 7, colour, angle=way * _EAST)
        case "step_back" | "step":
            canvas.box((x - way * 6 - 1.5, y - 6.5, 3, 13), colour, rounding=1)
            canvas.mark(Shape.TRIANGLE, x + way * 3, y, 7, colour, angle=way * _EAST)
        case "slower" | "faster":
            canvas.line(x - 6, y, x + 6, y, 2.5, colour)
            if name == "faster":
                canvas.line(x, y - 6, x, y + 6, 2.5, colour)
        case "camera":
            canvas.box((x - 11, y - 6.5, 15, 13), colour, rounding=2.5)
            canvas.mark(Shape.TRIANGLE, x + 7, y, 6, colour, angle=-_EAST)
        case "hud":
            canvas.box((x - 12, y - 8.5, 24, 17), colour, rounding=3, outline=1.8)
            canvas.box((x - 8, y + 1.5, 9, 3), colour)
            canvas.box((x + 3.5, y - 4.5, 4.5, 4.5), colour)
        case "leave":
            canvas.mark(Shape.CROSS, x, y, 9, colour)


def draw_key(canvas: Canvas, action: str, prompts: Prompts, x: float, y: float, room: float) -> None:
    """A small cap, centred on a point. An arrow is drawn, since its name would not fit."""
    width = float(KEY_HEIGHT)
    if action in _ARROWS:
        canvas.mark(Shape.CHEVRON, x, y, 5, ASH, angle=_ARROWS[action])
    else:
        label = prompts.prompt(action)
        style, baseline = (_PUNCTUATION, y + 2) if label in ",." else (KEY, KEY.baseline(y))
        width = max(canvas.text(label, x, baseline, style, CENTRE, width=room - 8) + 8, width)
    canvas.box((x - width / 2, y - KEY_HEIGHT / 2, width, KEY_HEIGHT), BONE, 0.25, rounding=4, outline=1)
