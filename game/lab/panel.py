"""The controls of a tool in a window: a menu docked at one side, a bar along the bottom, and the mouse's camera.

Keys reach a tool as commands. Whatever is changed here goes straight into its state instead, and the run is told
of a jump, so a recording stores that state and replays it.
"""

import math
import operator
from dataclasses import replace
from typing import Any

from engine.app.attendant import Attendant, Showing
from engine.input.bindings import holder
from engine.input.events import DeviceEvent, Pointer, Press, Scroll
from engine.scene.overlay import Overlay, Shape, joined
from engine.scene.scene import Scene, Viewport
from engine.ui.audience import audience
from engine.ui.canvas import Box, Canvas
from engine.ui.keycaps import HINT_GAP, WORD_GAP, Hints, draw_key, key_width
from engine.ui.menus import Layout, Menu, Page
from engine.ui.menus.layouts import DOCK_WIDTH, contains
from engine.ui.menus.style import SMALL
from engine.ui.ornaments import draw_frame
from engine.ui.theme import AMBER, BRASS
from game.lab.orbit import Orbit
from game.lab.wording import say

ZOOM = 0.85  # of the menus' usual size
DOUBLINGS_A_NOTCH = 0.25
_HIDE = "h"
_MENU_KEYS = frozenset(("up", "down", "left", "right", "home", "end", "enter", "kp_enter", "pad_a", "pad_b"))
_MENU_INPUTS = _MENU_KEYS | {f"pad_dpad_{way}" for way in ("up", "down", "left", "right")}
_PANNING = ("mouse_right", "mouse_middle")
_TRACK_HEIGHT, _HINTS_HEIGHT, _PADDING, _BUTTON = 56, 44, 20, 36
_LIVELY_SECONDS = 0.6  # after which the menu has stopped moving, and its picture can be kept


class Panel(Attendant):
    """A tool gives it a `page`, `hints` and a track. It shows only while the viewport asks for a HUD."""

    has_track = True

    def begin(self, showing: Showing) -> None:
        """Open the menu."""
        super().begin(showing)
        self.tool: Any = showing.run.simulation
        self.menu = Menu(showing.prompts, lambda cue: None, ZOOM)
        self.menu.push(self.page)
        own_fields = set(self.state.__struct_fields__) - set(Orbit.__struct_fields__)
        self._settings_of = operator.attrgetter(*own_fields, "playing")
        self._hidden = self._shown = self._changed = False
        self._pointer, self._repeating = (0.0, 0.0), ""
        self._dragging: str | None = None  # "menu", "track", "orbit" or "pan"
        self._seconds, self._lively = 0.0, _LIVELY_SECONDS
        self._drawn: tuple[object, Overlay | None] = None, None
        self._canvas = Canvas(showing.screen.size, ZOOM)

    @property
    def state(self) -> Any:
        """The tool's, which is an `Orbit`."""
        return self.tool.state

    def page(self) -> Page:
        """The menu, with `Layout.DOCK`."""
        raise NotImplementedError

    def hints(self) -> Hints:
        """The tool's own controls, to be listed after the camera's."""
        raise NotImplementedError

    def draw_track(self, canvas: Canvas, box: Box) -> None:
        """Draw what can be scrubbed, beside the button that plays. The canvas is unmirrored."""
        raise NotImplementedError

    def scrub(self, x: float, box: Box) -> None:
        """The pointer is down on the track."""
        raise NotImplementedError

    def change(self, **changes: object) -> None:
        """Set fields of the state."""
        for name, value in changes.items():
            setattr(self.state, name, value)
        self._changed = True

    def assign(self, name: str, value: object) -> None:
        """Set one, as a widget does."""
        self.change(**{name: value})

    def handle(self, event: DeviceEvent) -> bool:
        """What is left, the left button's drag included, goes to the bindings."""
        match event:
            case Pointer(x, y):
                self._move_pointer(x, y)
            case Scroll(_, up) if not self._points_at_menu():
                self.state.magnify(up * DOUBLINGS_A_NOTCH)
                self.change()
            case Scroll():
                self._tell_menu(event)
            case Press("mouse_left", down):
                return self._click(event, down)
            case Press(name, _) if holder(self.showing.controls.bindings, name):
                return False
            case Press(name, down) if name in _PANNING:
                self._dragging = "pan" if down else None
            case Press(name, True) if name == _HIDE:
                self._hidden = not self._hidden
            case Press(name, down) if name in _MENU_INPUTS and (self._shown or not down):
                self._repeating = name if down else self._repeating * (name != self._repeating)
                self._tell_menu(event)
            case _:
                return False
        return True

    def update(self, seconds: float) -> None:
        """Tell the run if the state has been changed."""
        self._seconds = seconds
        if self._changed:
            self._changed = False
            self.showing.run.jump()

    def viewport(self, viewport: Viewport) -> Viewport:
        """Say how much of the picture is covered."""
        self._shown = viewport.hud and not self._hidden
        if not self._shown:
            return viewport
        self._canvas = canvas = Canvas((viewport.width, viewport.height), ZOOM * audience.text_scale)
        dock, bar = DOCK_WIDTH * canvas.scale, self._bar()[3] * canvas.scale
        return replace(viewport, covered=(0, dock, bar) if canvas.mirrored else (dock, 0, bar))

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """Only the track is laid out on every frame."""
        if not self._shown:
            return scene
        canvas, prompts = self._canvas, self.showing.prompts
        looks = self._settings_of(self.state), size, canvas.scale, audience.language, prompts.on_gamepad
        if (looks, prompts.bindings) != self._drawn[0]:
            self.menu.refresh()
            self._lively = _LIVELY_SECONDS
        if self._lively > 0 or self._repeating:
            self._lively -= min(self._seconds, 0.1)
            self._drawn = (
                (looks, prompts.bindings),
                self._draw_fittings(Canvas(size, ZOOM * audience.text_scale)),
            )
        if self.has_track:
            track = self._track()
            with canvas.unmirrored():
                self.draw_track(canvas, track)
        return replace(scene, overlay=joined(scene.overlay, self._drawn[1], canvas.overlay()))

    def _draw_fittings(self, canvas: Canvas) -> Overlay:
        x, y, width, height = bar = self._bar()
        draw_frame(canvas, (x - 1, y, width + 2, height + 1))
        self._draw_hints(canvas, x + _PADDING, y + height - _HINTS_HEIGHT / 2 - 2, x + width - _PADDING)
        if self.has_track:
            x, y, _, _ = self._button(bar)
            with canvas.unmirrored():
                _draw_play_button(canvas, x + _BUTTON / 2, y + _BUTTON / 2, self.state.playing)
        self.menu.draw(canvas, self._seconds)
        return canvas.overlay()

    def _draw_hints(self, canvas: Canvas, x: float, middle: float, end: float) -> None:
        """As many as there is room for."""
        prompts = self.showing.prompts
        if prompts.on_gamepad:
            camera = [(prompts.prompt("move"), say("hint.zoom")), (prompts.prompt("pan"), say("action.pan"))]
        else:
            camera = [(say("key.wheel"), say("hint.zoom")), (say("key.right_drag"), say("hint.pan"))]
        hints = [
            (prompts.prompt("look"), say("hint.orbit")),
            *camera,
            (prompts.prompt("frame"), say("hint.frame")),
            *self.hints(),
            (prompts.label(_HIDE), say("hint.hide")),
        ]
        for key, text in hints:
            if x + key_width(canvas, key) + WORD_GAP + canvas.measure(text, SMALL) > end:
                break
            x += draw_key(canvas, key, x, middle) + WORD_GAP
            x += canvas.text(text, x, SMALL.baseline(middle), SMALL) + HINT_GAP

    def _bar(self) -> Box:
        height = _HINTS_HEIGHT + _TRACK_HEIGHT * self.has_track
        return DOCK_WIDTH, self._canvas.height - height, self._canvas.width - DOCK_WIDTH, height

    def _button(self, bar: Box) -> Box:
        """Like the track, it is measured from the left of the screen."""
        x, y, _, _ = self._canvas.flipped(bar)
        return x + _PADDING, y + 14, _BUTTON, _BUTTON

    def _track(self) -> Box:
        x, y, _, height = self._button(bar := self._bar())
        return x + _BUTTON + _PADDING, y, max(bar[2] - _BUTTON - 3 * _PADDING, 1), height

    def _place(self) -> tuple[float, float]:
        return self._pointer[0] / self._canvas.scale, self._pointer[1] / self._canvas.scale

    def _points_at_menu(self) -> bool:
        dock = self._canvas.flipped((0, 0, DOCK_WIDTH, self._canvas.height))
        return self._shown and (contains(dock, *self._place()) or self.menu.page.layout == Layout.POPUP)

    def _click(self, event: DeviceEvent, down: bool) -> bool:
        place, on_bar = self._place(), self._shown and self.has_track
        if not down:
            self._dragging = None
            self._tell_menu(event)
        elif self._points_at_menu():
            self._dragging = "menu"
            self._tell_menu(event)
        elif on_bar and contains(self._button(self._bar()), *place):
            self.change(playing=not self.state.playing)
        elif (
            on_bar
            and contains(self._canvas.flipped(self._bar()), *place)
            and place[1] < sum(self._track()[1::2]) + 6
        ):
            self._dragging = "track"
            self.scrub(place[0], self._track())
        else:
            self._dragging = "orbit"
        return down and self._dragging != "orbit"

    def _move_pointer(self, x: float, y: float) -> None:
        (old_x, old_y), self._pointer = self._pointer, (x, y)
        if self._dragging == "pan":
            half_height = self.showing.screen.size[1] / 2
            self.state.slide((old_x - x) / half_height, (y - old_y) / half_height)
            self.change()
        elif self._dragging == "track":
            self.scrub(self._place()[0], self._track())
        elif self._dragging == "menu" or (not self._dragging and self._points_at_menu()):
            self._tell_menu(Pointer(x, y))

    def _tell_menu(self, event: DeviceEvent) -> None:
        self.menu.handle(event)
        self._lively = _LIVELY_SECONDS


def _draw_play_button(canvas: Canvas, x: float, y: float, playing: bool) -> None:
    canvas.mark(Shape.DISC, x, y, _BUTTON / 2, AMBER, 0.08)
    canvas.mark(Shape.DISC, x, y, _BUTTON / 2, BRASS, outline=1.2)
    if playing:
        for left in (x - 6, x + 2):
            canvas.box((left, y - 7, 4, 14), AMBER, rounding=1)
    else:
        canvas.mark(Shape.TRIANGLE, x + 1, y, 9, AMBER, angle=math.pi / 2)
