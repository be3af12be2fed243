"""What the window shows while a game loads."""

from engine.scene.overlay import Overlay, Shape
from engine.ui.canvas import CENTRE, RIGHT, Canvas
from engine.ui.ornaments import draw_logo
from engine.ui.phrasebook import Phrasebook
from engine.ui.theme import AMBER, ASH, BRASS, FLAME, HINT, INK, LOGO

say = Phrasebook(__file__)

_BAR_WIDTH, _MARGIN = 380, 40


def loading_screen(size: tuple[int, int], title: str, progress: float, compiling: bool) -> Overlay:
    """The title over a wick that has burnt `progress` (0 to 1) of its way. If `compiling`, it says why that is slow."""
    canvas = Canvas(size)
    centre, middle, room = canvas.width / 2, canvas.height / 2, canvas.width - 2 * _MARGIN
    canvas.fill(INK)
    draw_logo(canvas, title, centre, middle - 24, LOGO, CENTRE, room)
    start, burnt, wick = centre - _BAR_WIDTH / 2, _BAR_WIDTH * progress, middle + 16
    canvas.box((start, wick - 0.5, _BAR_WIDTH, 1), BRASS, 0.35)
    canvas.gradient((start, wick - 1, burnt, 2), AMBER, 0.25, 1)
    canvas.box((start + burnt - 7, wick - 7, 14, 14), AMBER, 0.5, rounding=7, blur=14)
    canvas.mark(Shape.DIAMOND, start + burnt, wick, 6, FLAME)
    if compiling:
        canvas.paragraph(say("compiling"), _MARGIN, wick + 28, room, HINT._replace(colour=ASH), CENTRE)
    return canvas.overlay()


def skip_prompt(size: tuple[int, int], on_gamepad: bool) -> Overlay:
    """What lies over a film."""
    canvas = Canvas(size)
    words, style = say("skip_by_button" if on_gamepad else "skip_by_key"), HINT._replace(colour=ASH)
    canvas.text(words, canvas.width - _MARGIN, canvas.height - 28, style, RIGHT, width=canvas.width / 2)
    return canvas.overlay()
