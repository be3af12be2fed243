"""Key caps, and rows of them that say what each does."""

import math
from collections.abc import Sequence

from engine.scene.overlay import Shape
from engine.ui.canvas import CENTRE, LEFT, RIGHT, Canvas
from engine.ui.theme import BONE, CAP, HINT, INK

Hints = Sequence[tuple[str, str]]
"""Pairs of a control's label and what it does."""

KEY_HEIGHT, WORD_GAP, HINT_GAP = 24, 8, 22
_PADDING = 7
_ARROWS = {"↑": 0.0, "→": math.pi / 2, "↓": math.pi, "←": -math.pi / 2}  # the font has none


def key_width(canvas: Canvas, label: str, widest: float = math.inf) -> float:
    """How wide `draw_key` makes it."""
    return max(canvas.measure(label, CAP, widest - 2 * _PADDING) + 2 * _PADDING, KEY_HEIGHT)


def draw_key(
    canvas: Canvas,
    label: str,
    x: float,
    middle: float,
    align: float = LEFT,
    opacity: float = 1.0,
    widest: float = math.inf,
    rounding: float = 5,
) -> float:
    """Draw the cap of a key or button, and return its width."""
    width = key_width(canvas, label, widest)
    box = (x - align * width, middle - KEY_HEIGHT / 2, width, KEY_HEIGHT)
    canvas.box(box, INK, 0.7 * opacity, rounding)
    canvas.box(box, BONE, 0.5 * opacity, rounding, outline=1)
    centre = box[0] + width / 2
    if label in _ARROWS:
        angle = -_ARROWS[label] if canvas.mirrored else _ARROWS[label]  # a key points as it is printed
        canvas.mark(Shape.ARROW, centre, middle, 6, BONE, opacity, angle)
    else:
        canvas.text(label, centre, CAP.baseline(middle), CAP, CENTRE, opacity, widest - 2 * _PADDING)
    return width


def draw_hints(canvas: Canvas, hints: Hints, right: float, baseline: float, opacity: float = 1.0) -> None:
    """Write controls and what they do in one row that ends at `right`."""
    for control, action in reversed(hints):
        right -= canvas.text(action, right, baseline, HINT, RIGHT, opacity) + WORD_GAP
        right -= draw_key(canvas, control, right, baseline - HINT.baseline(0), RIGHT, opacity) + HINT_GAP


def draw_prompt(canvas: Canvas, control: str, action: str, centre: float, middle: float) -> None:
    """Write what can be done just here, after its control if it has one, on a patch that is dark in any picture."""
    indent = key_width(canvas, control) + WORD_GAP if control else 0.0
    width = indent + canvas.measure(action, HINT)
    x = centre - width / 2
    canvas.box((x - 14, middle - 20, width + 28, 40), INK, 0.75, rounding=8)
    if control:
        draw_key(canvas, control, x, middle)
    canvas.text(action, x + indent, HINT.baseline(middle), HINT)
