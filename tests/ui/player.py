"""Works a menu as a player does, and sees what it writes."""

from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from engine.input.bindings import USUAL_INPUTS, Bindings
from engine.input.events import Pointer, Press
from engine.scene.overlay import CLIP, OPACITY, SHAPE, Shape
from engine.ui.canvas import LEFT, SMALLEST_SHRINK, Canvas
from engine.ui.direction import plain
from engine.ui.menus import Menu
from engine.ui.prompts import Prompts


class Written(NamedTuple):
    text: str
    ink: tuple[float, float, float, float]  # left, top, right, bottom, in pixels
    window: tuple[float, float, float, float]  # its clip, or the screen
    cut_short: bool


class WatchedCanvas(Canvas):
    """Notes which glyphs belong to which text, so that where they end up can be read from the overlay."""

    def __init__(self, size):
        super().__init__(size)
        self._texts = []

    def text(self, text, x, y, style, align=LEFT, opacity=1.0, width=float("inf")):
        alone = Canvas(self.size)
        alone.text(text, x, y, style, align, opacity, width)
        smallest = self.measure(text, style) * np.ceil(SMALLEST_SHRINK * round(style.size * self.scale))
        cut_short = smallest / round(style.size * self.scale) > width + 0.01
        self._texts.append((plain(text), len(alone.overlay().quads), cut_short))
        return super().text(text, x, y, style, align, opacity, width)

    def written(self, opacity=0.35):
        """The texts that can be read: not a logo's echoes, nor rows that fade at the edge of their list."""
        quads, found = self.overlay().quads, []
        glyphs = quads[quads[:, SHAPE] == Shape.GLYPH]
        for text, count, cut_short in self._texts:
            own, glyphs = glyphs[:count], glyphs[count:]
            if count and own[-1, OPACITY] > opacity:
                ink = (*own[:, :2].min(axis=0), *(own[:, :2] + own[:, 2:4]).max(axis=0))
                window = tuple(own[0, CLIP:]) if own[0, CLIP:].any() else (0, 0, *self.size)
                found.append(Written(text, ink, window, cut_short))
        return found


class Player:
    def __init__(self, *pages, size=(1280, 720), menu=None, prompts=None):
        self.prompts, self.cues, self.size = prompts or Prompts(Bindings(USUAL_INPUTS)), [], size
        self.menu = menu or Menu(self.prompts, self.cues.append)
        for page in pages:
            self.menu.push(page)
        self.wait(0.05)

    @property
    def focus(self):
        return self.menu.focused.label

    def send(self, event):
        self.prompts.watch(event)
        return self.menu.handle(event)

    def press(self, *names):
        for name in names:
            self.send(Press(name, True))
            self.send(Press(name, False))

    def box(self, label):
        return next(seen.box for seen in self.menu.reading() if seen.label == label)

    def point(self, label, across=0.5):
        x, y, width, height = self.box(label)
        self.send(Pointer(x + across * width, y + height / 2))

    def click(self, label, across=0.5):
        self.point(label, across)
        self.press("mouse_left")

    def wait(self, seconds, frame=0.05):
        for _ in range(round(seconds / frame)):
            self.menu.draw(Canvas(self.size), frame)

    def look(self):
        """What is written once everything has settled."""
        canvas = WatchedCanvas(self.size)
        self.menu.draw(canvas, 0.25)
        return canvas.written()

    def look_at_top_page(self):
        """The same, without what a dialog or a drop-down covers."""
        with patch.object(self.menu, "_in_view", lambda: self.menu._sheets[-1:]):
            return self.look()

    def reads(self):
        return [each.text for each in self.look()]
