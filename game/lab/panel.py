"""The controls of a tool in a window: a menu docked at one side, a bar along the bottom, and the mouse's camera.

Keys reach a tool as commands. Whatever is changed here goes straight into its state instead, and the run is told
of a jump, so a recording stores that state and replays it.
"""

import operator
from abc import ABC, abstractmethod
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from engine.app.attendant import Attendant, Showing
from engine.input.bindings import holder
from engine.input.events import DeviceEvent, Pointer, Press, Scroll
from engine.scene.overlay import Overlay, joined
from engine.scene.scene import Scene, Viewport
from engine.ui.audience import audience
from engine.ui.canvas import Box, Canvas
from engine.ui.keycaps import Hints, draw_hints
from engine.ui.menus import Layout, Menu, Page
from engine.ui.menus.layouts import DOCK_WIDTH, contains
from game.lab.bar import Bar
from game.lab.orbit import Orbit
from game.lab.wording import say

ZOOM = 0.85  # of the menus' usual size
DOUBLINGS_A_NOTCH = 0.25
_HIDE = "h"
_WAYS = ("up", "down", "left", "right")
_MENU_INPUTS = {
    *_WAYS,
    *(f"pad_dpad_{way}" for way in _WAYS),
    "home",
    "end",
    "enter",
    "kp_enter",
    "pad_a",
    "pad_b",
}
_REMINDER_SECONDS = 4.0  # for which a hidden panel says how to bring it back
_LIVELY_SECONDS = 0.6  # after which the menu has stopped moving, and its picture can be kept


class _Drag(Enum):
    MENU = auto()
    TRACK = auto()
    ORBIT = auto()
    PAN = auto()


class Panel(Attendant, ABC):
    """It shows only while the viewport asks for a HUD."""

    has_track, hidden = True, False

    def begin(self, showing: Showing) -> None:
        """Open the menu."""
        super().begin(showing)
        self.tool: Any = showing.run.simulation
        self.menu = Menu(showing.prompts, lambda cue: None, ZOOM)
        self.menu.push(self.page)
        own_fields = set(self.state.__struct_fields__) - set(Orbit.__struct_fields__)
        self._settings_of = operator.attrgetter(*own_fields, "playing")
        self._shown = self._changed = self._has_hud = False
        self._reminder = _REMINDER_SECONDS
        self._pointer, self._held = (0.0, 0.0), set[str]()
        self._drag: _Drag | None = None
        self._seconds = self._lively = 0.0
        self._drawn_for: object = None
        self._drawn: Overlay | None = None
        self._lay_out(showing.screen.size)

    @property
    def state(self) -> Any:
        """The tool's, which is an `Orbit`."""
        return self.tool.state

    @abstractmethod
    def page(self) -> Page:
        """The menu, with `Layout.DOCK`."""

    @abstractmethod
    def hints(self) -> Hints:
        """The tool's own controls."""

    @abstractmethod
    def draw_track(self, canvas: Canvas, box: Box) -> None:
        """Draw what can be scrubbed. The canvas is unmirrored."""

    @abstractmethod
    def scrub(self, x: float, box: Box) -> None:
        """The pointer is down on the track."""

    def play_hint(self) -> tuple[str, str]:
        """For `hints`."""
        return self.showing.prompts.prompt("play"), say("hint.hold" if self.state.playing else "hint.play")

    def change(self, **changes: object) -> None:
        """Set fields of the state. With none, just note that it has been changed."""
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
            case Scroll() if self._points_at_menu():
                self._tell_menu(event)
            case Scroll(_, up):
                self.state.magnify(up * DOUBLINGS_A_NOTCH)
                self.change()
            case Press("mouse_left", True):
                return self._click(event)
            case Press("mouse_left", False):
                self._drag = None
                self._tell_menu(event)
                return False
            case Press(name, _) if holder(self.showing.controls.bindings, name):
                return False
            case Press("mouse_right" | "mouse_middle", down):
                self._drag = _Drag.PAN if down else None
            case Press(name, True) if name == _HIDE:
                self.hidden, self._reminder = not self.hidden, _REMINDER_SECONDS
            case Press(name, down) if name in _MENU_INPUTS and (self._shown or not down):
                (self._held.add if down else self._held.discard)(name)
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
        self._has_hud, self._shown = viewport.hud, viewport.hud and not self.hidden
        if not self._shown:
            if self.menu.page.layout == Layout.POPUP:  # Escape, which should have closed it, has paused
                self.menu.pop()
                self._drawn_for = None
            return viewport
        self._lay_out((viewport.width, viewport.height))
        dock, bar = DOCK_WIDTH * self._canvas.scale, self.bar.frame[3] * self._canvas.scale
        return replace(viewport, covered=(0, dock, bar) if self._canvas.mirrored else (dock, 0, bar))

    def decorate(self, scene: Scene, size: tuple[int, int]) -> Scene:
        """Only the track is laid out on every frame."""
        if not self._shown:
            return self._remind(scene, size) if self._has_hud and self._reminder > 0 else scene
        canvas, prompts = self._canvas, self.showing.prompts
        if self.has_track:
            with canvas.unmirrored():
                self.draw_track(canvas, self.bar.track)
        track = canvas.overlay()
        looks = size, canvas.scale, track.atlas, audience.language, prompts.on_gamepad, prompts.bindings
        if (drawn_for := (self._settings_of(self.state), looks)) != self._drawn_for:
            self._drawn_for, self._lively = drawn_for, _LIVELY_SECONDS
            self.menu.refresh()
        if self._lively > 0 or self._held:
            self._lively -= min(self._seconds, 0.1)
            self._lay_out(size)
            self.bar.draw(self._canvas, self.state.playing, self._all_hints())
            self.menu.draw(self._canvas, self._seconds)
            self._drawn = self._canvas.overlay()
        return replace(scene, overlay=joined(scene.overlay, self._drawn, track))

    def _remind(self, scene: Scene, size: tuple[int, int]) -> Scene:
        self._reminder -= self._seconds
        canvas, hints = Canvas(size), [(self.showing.prompts.label(_HIDE), say("hint.show"))]
        canvas.remember(hints[0], lambda: draw_hints(canvas, hints, canvas.width - 24, canvas.height - 24))
        return replace(scene, overlay=joined(scene.overlay, canvas.overlay()))

    def _lay_out(self, size: tuple[int, int]) -> None:
        self._canvas = Canvas(size, ZOOM * audience.text_scale)
        self.bar = Bar(self._canvas, self.has_track)

    def _all_hints(self) -> Hints:
        prompts = self.showing.prompts
        by_mouse = say("key.wheel"), say("key.right_drag")
        zoom, pan = (prompts.prompt("move"), prompts.prompt("pan")) if prompts.on_gamepad else by_mouse
        return [
            (prompts.prompt("menu"), say("hint.menu")),
            (prompts.prompt("look"), say("hint.orbit")),
            (zoom, say("hint.zoom")),
            (pan, say("hint.pan")),
            (prompts.prompt("frame"), say("hint.frame")),
            *self.hints(),
            *[(prompts.label(_HIDE), say("hint.hide"))] * (not prompts.on_gamepad),
        ]

    def _place(self) -> tuple[float, float]:
        return self._pointer[0] / self._canvas.scale, self._pointer[1] / self._canvas.scale

    def _points_at(self, box: Box) -> bool:
        return self._shown and contains(box, *self._place())

    def _points_at_menu(self) -> bool:
        is_listing = self._shown and self.menu.page.layout == Layout.POPUP
        return is_listing or self._points_at(self._canvas.flipped((0, 0, DOCK_WIDTH, self._canvas.height)))

    def _click(self, event: DeviceEvent) -> bool:
        if self._points_at_menu():
            self._drag = _Drag.MENU
            self._tell_menu(Pointer(*self._pointer))
            self._tell_menu(event)
        elif self._points_at(self.bar.button):
            self.change(playing=not self.state.playing)
        elif self._points_at(self.bar.track_row):
            self._drag = _Drag.TRACK
            self.scrub(self._place()[0], self.bar.track)
        else:
            self._drag = _Drag.ORBIT
        return self._drag != _Drag.ORBIT

    def _move_pointer(self, x: float, y: float) -> None:
        (old_x, old_y), self._pointer = self._pointer, (x, y)
        if self._drag == _Drag.PAN:
            half_height = self._canvas.size[1] / 2
            self.state.slide((old_x - x) / half_height, (y - old_y) / half_height)
            self.change()
        elif self._drag == _Drag.TRACK:
            self.scrub(self._place()[0], self.bar.track)
        elif self._drag == _Drag.MENU or (not self._drag and self._points_at_menu()):
            self._tell_menu(Pointer(x, y))

    def _tell_menu(self, event: DeviceEvent) -> None:
        self.menu.handle(event)
        self._lively = _LIVELY_SECONDS
