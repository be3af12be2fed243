"""The signs on the bar's buttons, each about 20 units across."""

import math

from engine.scene.overlay import Shape
from engine.ui.canvas import Canvas, Colour

_EAST = math.pi / 2


def draw_icon(canvas: Canvas, name: str, x: float, y: float, colour: Colour) -> None:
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
        case "leave":
            canvas.mark(Shape.CROSS, x, y, 9, colour)
