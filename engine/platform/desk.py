"""A window's keyboard and mouse, from GLFW's callbacks to events."""

import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from engine.input.events import ERASE, DeviceEvent, Drop, FocusLost, Motion, Pointer, Press, Typed
from engine.input.names import KEYS, MOUSE_BUTTONS
from engine.input.wheel import Wheel
from engine.platform.desktop import glfw

_KEY_CODES = {name: getattr(glfw, f"KEY_{name.upper()}") for name in KEYS}
_KEY_NAMES = {code: name for name, code in _KEY_CODES.items()}
_PASTES = (glfw.KEY_V, glfw.MOD_CONTROL), (glfw.KEY_V, glfw.MOD_SUPER), (glfw.KEY_INSERT, glfw.MOD_SHIFT)


def key_label(name: str) -> str | None:
    """What the key types in the present layout, or None if it types nothing."""
    return glfw.get_key_name(_KEY_CODES[name], 0) if name in _KEY_CODES else None


class Desk:
    """Gathers events while GLFW polls. On losing focus, GLFW itself reports the release of all that is held."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._events: list[DeviceEvent] = []
        self._cursor: tuple[float, float] | None = None
        self._wheel = Wheel()
        self._wants_mouse = False
        self.focused = True
        self.takes_text = False
        self.density = 1.0  # pixels to one of GLFW's screen units
        glfw.set_key_callback(handle, self._on_key)
        glfw.set_char_callback(handle, self._on_character)
        glfw.set_mouse_button_callback(handle, self._on_mouse_button)
        glfw.set_cursor_pos_callback(handle, self._on_cursor)
        glfw.set_cursor_enter_callback(handle, self._on_enter)
        glfw.set_scroll_callback(handle, self._on_scroll)
        glfw.set_drop_callback(handle, self._on_drop)  # type: ignore[arg-type]
        glfw.set_window_focus_callback(handle, self._on_focus)

    def poll(self, patience: float) -> list[DeviceEvent]:
        """Run all of GLFW's callbacks, waiting up to `patience` seconds for the first, and give the events."""
        try:
            if patience:
                glfw.wait_events_timeout(patience)
            else:
                glfw.poll_events()
        except UnicodeDecodeError as error:  # GLFW's binding takes a dropped file's name to be UTF-8
            self._on_drop(self._handle, [os.fsdecode(error.object)])
        events, self._events = self._events, []
        # X11 reports a loss and a gain together when a window opens under the pointer, and nobody has turned away.
        return [event for event in events if not (self.focused and isinstance(event, FocusLost))]

    def capture_mouse(self, captured: bool) -> None:
        """Hide the pointer and let the mouse move without end, whenever the window has the focus."""
        self._wants_mouse = captured
        held = captured and self.focused
        glfw.set_input_mode(self._handle, glfw.CURSOR, glfw.CURSOR_DISABLED if held else glfw.CURSOR_NORMAL)
        if glfw.raw_mouse_motion_supported():
            glfw.set_input_mode(self._handle, glfw.RAW_MOUSE_MOTION, held)
        self._cursor = glfw.get_cursor_pos(self._handle)

    def clipboard(self) -> str:
        """Its text, if it has any."""
        with suppress(glfw.GLFWError), warnings.catch_warnings(action="ignore"):
            text = cast(bytes | None, glfw.get_clipboard_string(self._handle))  # glfw's stub says str
            return (text or b"").decode(errors="ignore")
        return ""

    def _on_character(self, _: Any, code: int) -> None:
        if self.takes_text:
            self._events.append(Typed(chr(code)))

    def _on_key(self, _: Any, key: int, scancode: int, action: int, modifiers: int) -> None:
        if self.takes_text and action != glfw.RELEASE:
            if key == glfw.KEY_BACKSPACE:
                self._events.append(Typed(ERASE))
            elif (key, modifiers) in _PASTES and action == glfw.PRESS:
                self._events.append(Typed(self.clipboard()))
        if key in _KEY_NAMES and action != glfw.REPEAT:
            self._events.append(Press(_KEY_NAMES[key], action == glfw.PRESS))

    def _on_mouse_button(self, _: Any, button: int, action: int, modifiers: int) -> None:
        if self._cursor:  # a menu that has just opened has not yet heard where the pointer is
            self._point_at(*self._cursor)
        self._events.append(Press(MOUSE_BUTTONS[button], action == glfw.PRESS))

    def _on_cursor(self, _: Any, x: float, y: float) -> None:
        if self._cursor and (self.focused or not self._wants_mouse):
            self._events.append(Motion(x - self._cursor[0], y - self._cursor[1]))
        self._cursor = (x, y)
        self._point_at(x, y)

    def _point_at(self, x: float, y: float) -> None:
        if not self._wants_mouse:
            self._events.append(Pointer(x * self.density, y * self.density))

    def _on_enter(self, _: Any, entered: int) -> None:
        self._cursor = None  # the position that comes with entering is a jump, not a movement

    def _on_scroll(self, _: Any, left: float, up: float) -> None:
        self._events += self._wheel.events(-left, up)

    def _on_drop(self, _: Any, paths: list[str]) -> None:
        self._events.append(Drop(tuple(map(Path, paths))))

    def _on_focus(self, _: Any, focused: int) -> None:
        self.focused = bool(focused)
        if self._wants_mouse:
            self.capture_mouse(True)
        if not focused:
            self._events.append(FocusLost())
