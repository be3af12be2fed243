"""Reloads a shader when it is saved, in any game, and says on the screen and on standard error how that went."""

import sys
from dataclasses import replace

from engine.app.attendant import Attendant
from engine.render.shader_text import ShaderError, shader_folder
from engine.scene.overlay import Shape, joined
from engine.scene.scene import Scene
from engine.ui.canvas import Canvas
from engine.ui.ornaments import draw_frame
from engine.ui.phrasebook import Phrasebook
from engine.ui.theme import AMBER, ASH, BLOOD, BODY, HINT, INK, SPECTRE

say = Phrasebook(__file__)

GOOD_NEWS_SECONDS = 2.0
_WIDEST, _MARGIN, _PADDING, _INDENT = 720, 18, 16, 46
_MOST_LETTERS = 300  # of a driver's message or a line of code
_HEADLINE, _CODE, _NOTE = BODY._replace(weight=600), HINT._replace(colour=AMBER), HINT._replace(colour=ASH)


class ShaderNews(Attendant):
    """An error stays on the screen until it is put right."""

    def __init__(self) -> None:
        self._error: ShaderError | None = None
        self._good_news = 0.0  # seconds for which it still shows

    def update(self, seconds: float) -> None:
        """Look for saved files."""
        self._good_news = max(self._good_news - min(seconds, 0.25), 0.0)
        if (shaders := self.showing.renderer.shaders).is_due(seconds):
            try:
                if shaders.reload() or self._error:
                    print("Shaders reloaded.", file=sys.stderr, flush=True)
                    self._error, self._good_news = None, GOOD_NEWS_SECONDS
            except ShaderError as error:
                print(error, file=sys.stderr, flush=True)
                self._error = error

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """The news goes at the top, in the trailing corner."""
        if not (self._error or self._good_news):
            return scene
        canvas = Canvas(size)
        if self._error:
            _draw_error(canvas, self._error)
        else:
            with canvas.faded(min(4 * self._good_news, 1)):
                _draw_good_news(canvas)
        return replace(scene, overlay=joined(scene.overlay, canvas.overlay()))


def _draw_good_news(canvas: Canvas) -> None:
    width = canvas.measure(say("reloaded"), BODY) + _INDENT + _PADDING
    left, middle = canvas.width - _MARGIN - width, _MARGIN + 24
    draw_frame(canvas, (left, _MARGIN, width, 48))
    canvas.mark(Shape.TICK, left + 25, middle, 9, SPECTRE)
    canvas.text(say("reloaded"), left + _INDENT, BODY.baseline(middle), BODY)


def _draw_error(canvas: Canvas, error: ShaderError) -> None:
    file, line = error.file, error.line
    name = (file.relative_to(shader_folder()) if file.is_relative_to(shader_folder()) else file).as_posix()
    width = min(_WIDEST, canvas.width - 2 * _MARGIN)
    left, room, top = canvas.width - _MARGIN - width, width - _INDENT - _PADDING, _MARGIN + 44.0
    cause = error.cause[:_MOST_LETTERS]
    cause_height = len(canvas.wrap(cause, HINT, room)) * HINT.leading + 8
    draw_frame(canvas, (left, _MARGIN, width, 80 + cause_height + 38 * bool(line)))
    canvas.mark(Shape.CROSS, left + 25, _MARGIN + 25, 8, BLOOD)
    place = say("at_line", file=name, line=line.number) if line else name
    canvas.text(place, left + _INDENT, _HEADLINE.baseline(_MARGIN + 25), _HEADLINE, width=room)
    start = canvas.flipped((left + _INDENT, 0, room, 0))[0]
    with canvas.unmirrored():  # the driver and the code speak English
        canvas.paragraph(cause, start, top, room, HINT)
        top += cause_height
        if line:
            canvas.box((start, top, room, 30), INK, 0.9, rounding=3)
            code = " ".join(line.text[:_MOST_LETTERS].split())
            canvas.text(code, start + 10, _CODE.baseline(top + 15), _CODE, width=room - 20)
            top += 38
    canvas.text(say("still_running"), left + _INDENT, _NOTE.baseline(top + 12), _NOTE, width=room)
