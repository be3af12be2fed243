"""Short messages that pass by themselves."""

from dataclasses import dataclass

from engine.ui.canvas import CENTRE, Canvas
from engine.ui.menus.style import eased
from engine.ui.ornaments import draw_frame
from engine.ui.theme import HINT

MOST_TOASTS = 3
_LEAST_SECONDS, _LETTERS_A_SECOND = 2.5, 18
_TEXT = HINT._replace(balanced=True)
_WIDEST, _PADDING, _MARGIN = 380, 12, 18


@dataclass
class _Toast:
    text: str
    seconds_left: float
    age: float = 0.0


class Toasts:
    """They stack in the top trailing corner, and each stays long enough to be read."""

    def __init__(self) -> None:
        self.showing: list[_Toast] = []

    def add(self, text: str) -> None:
        """Show it, in place of an equal one, or of the oldest if there are too many."""
        others = [toast for toast in self.showing if toast.text != text]
        self.showing = [*others, _Toast(text, _LEAST_SECONDS + len(text) / _LETTERS_A_SECOND)][-MOST_TOASTS:]

    def draw(self, canvas: Canvas, seconds: float) -> None:
        """Let `seconds` pass, and draw those that are left."""
        top = float(_MARGIN)
        for toast in self.showing:
            toast.age, toast.seconds_left = toast.age + seconds, max(toast.seconds_left - seconds, 0)
            lines = canvas.wrap(toast.text, _TEXT, _WIDEST)
            width = max(canvas.measure(line, _TEXT) for line in lines) + 3 * _PADDING
            height, left = len(lines) * _TEXT.leading + 2 * _PADDING, canvas.width - _MARGIN - width
            presence = eased(min(toast.age, toast.seconds_left))
            with canvas.faded(presence, _MARGIN * (1 - presence)):
                draw_frame(canvas, (left, top, width, height))
                canvas.paragraph(
                    toast.text, left + (width - _WIDEST) / 2, top + _PADDING, _WIDEST, _TEXT, CENTRE
                )
            top += (height + 8) * presence
        self.showing = [toast for toast in self.showing if toast.seconds_left]
