"""The screens that any game shows: loading and pause."""

from engine.scene.overlay import Overlay
from engine.ui.canvas import CENTRE, RIGHT, Canvas
from engine.ui.keycaps import Hints, draw_hints  # noqa: F401
from engine.ui.theme import AMBER, ASH, BODY, INK, KEY, TITLE

_BAR_WIDTH, _ROW_HEIGHT = 380, 32


def loading_screen(size: tuple[int, int], title: str, progress: float, note: str) -> Overlay:
    """The title over a bar that is `progress` (0 to 1) full."""
    canvas = Canvas(size)
    middle, top = canvas.width / 2, canvas.height / 2
    canvas.box((-1, -1, canvas.width + 2, canvas.height + 2), INK)
    canvas.text(title.upper(), middle, top - 24, TITLE, CENTRE)
    canvas.box((middle - _BAR_WIDTH / 2, top + 16, _BAR_WIDTH, 4), ASH, 0.2, rounding=2)
    canvas.box((middle - _BAR_WIDTH / 2, top + 16, _BAR_WIDTH * progress, 4), AMBER, rounding=2)
    canvas.text(note, middle, top + 60, BODY, CENTRE, 0.6)
    return canvas.overlay()


def pause_screen(size: tuple[int, int], hints: Hints) -> Overlay:
    """The game's controls, and how to go on or quit, over the dimmed game."""
    canvas = Canvas(size)
    rows = [*hints, ("", ""), ("Esc or click", "Carry on"), ("Q", "Quit")]
    middle, top = canvas.width / 2, (canvas.height - len(rows) * _ROW_HEIGHT) / 2
    canvas.box((-1, -1, canvas.width + 2, canvas.height + 2), INK, 0.78)
    canvas.text("PAUSED", middle, top - 12, TITLE, CENTRE)
    for row, (control, action) in enumerate(rows):
        canvas.text(control, middle - 14, top + 52 + row * _ROW_HEIGHT, KEY, RIGHT)
        canvas.text(action, middle + 14, top + 52 + row * _ROW_HEIGHT, BODY)
    return canvas.overlay()
