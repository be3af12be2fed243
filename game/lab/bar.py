"""The strip under a tool's picture: a button that plays, room for a track, and a row of hints."""

import math

from engine.scene.overlay import Shape
from engine.ui.canvas import Box, Canvas
from engine.ui.keycaps import HINT_GAP, WORD_GAP, Hints, draw_key, key_width
from engine.ui.menus.layouts import DOCK_WIDTH
from engine.ui.menus.style import SMALL
from engine.ui.ornaments import draw_frame
from engine.ui.theme import AMBER, BRASS

_TRACK_ROW, _HINTS_ROW, _PADDING, _BUTTON = 56, 44, 20, 36
_NOWHERE: Box = (0, 0, 0, 0)


class Bar:
    """Its boxes on one canvas. All but `frame` are measured from the left of the screen, as time runs for everybody."""

    def __init__(self, canvas: Canvas, has_track: bool) -> None:
        height = _HINTS_ROW + _TRACK_ROW * has_track
        self.frame: Box = (DOCK_WIDTH, canvas.height - height, canvas.width - DOCK_WIDTH, height)
        self.button = self.track = self.track_row = _NOWHERE
        if has_track:
            x, y, width, _ = canvas.flipped(self.frame)
            self.track_row = (x, y, width, _TRACK_ROW)
            self.button = (x + _PADDING, y + 14, _BUTTON, _BUTTON)
            self.track = (x + _BUTTON + 2 * _PADDING, y + 14, max(width - _BUTTON - 3 * _PADDING, 1), _BUTTON)

    def draw(self, canvas: Canvas, playing: bool, hints: Hints) -> None:
        """All but the track, with as many of the hints as there is room for."""
        x, y, width, height = self.frame
        draw_frame(canvas, (x - 1, y, width + 2, height + 1))
        if self.button != _NOWHERE:
            with canvas.unmirrored():
                self._draw_button(canvas, playing)
        x, middle, end = x + _PADDING, y + height - _HINTS_ROW / 2 - 2, x + width - _PADDING
        for key, text in hints:
            if x + key_width(canvas, key) + WORD_GAP + canvas.measure(text, SMALL) <= end:
                x += draw_key(canvas, key, x, middle) + WORD_GAP
                x += canvas.text(text, x, SMALL.baseline(middle), SMALL) + HINT_GAP

    def _draw_button(self, canvas: Canvas, playing: bool) -> None:
        x, y = self.button[0] + _BUTTON / 2, self.button[1] + _BUTTON / 2
        canvas.mark(Shape.DISC, x, y, _BUTTON / 2, AMBER, 0.08)
        canvas.mark(Shape.DISC, x, y, _BUTTON / 2, BRASS, outline=1.2)
        if playing:
            for left in (x - 6, x + 2):
                canvas.box((left, y - 7, 4, 14), AMBER, rounding=1)
        else:
            canvas.mark(Shape.TRIANGLE, x + 1, y, 9, AMBER, angle=math.pi / 2)
