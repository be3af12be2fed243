"""The GLFW window, its OpenGL 3.3 core context, and its keyboard and mouse."""

from contextlib import ExitStack
from typing import Any, Self

from engine.core.errors import UserError
from engine.input.events import DeviceEvent, Motion, Press
from engine.input.names import KEYS, MOUSE_BUTTONS
from engine.platform.desktop import desktop, glfw, last_error, refresh_seconds

_KEY_NAMES = {getattr(glfw, f"KEY_{name.upper()}"): name for name in KEYS}


class Window:
    """Opens on `with`, with its context current."""

    def __init__(self, title: str, size: tuple[int, int], visible: bool = True) -> None:
        self._title, self._size, self._visible = title, size, visible
        self._events: list[DeviceEvent] = []
        self._cursor: tuple[float, float] | None = None
        self.lost_focus = False  # during the last `poll`

    def __enter__(self) -> Self:
        self._connection = ExitStack()
        self._connection.enter_context(desktop())
        glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
        glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
        glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
        glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)  # macOS gives 3.3 no other way
        glfw.window_hint(glfw.VISIBLE, self._visible)
        self._handle = glfw.create_window(*self._size, self._title, None, None)
        if not self._handle:
            cause = f"OpenGL 3.3 is not available ({last_error()})"
            self._connection.close()
            raise UserError(
                cause,
                "Update the graphics driver, or on Debian run: sudo apt-get install libgl1 libgl1-mesa-dri",
            )
        self.refresh_seconds = refresh_seconds()
        glfw.make_context_current(self._handle)
        glfw.set_key_callback(self._handle, self._on_key)
        glfw.set_mouse_button_callback(self._handle, self._on_mouse_button)
        glfw.set_cursor_pos_callback(self._handle, self._on_cursor)
        glfw.set_cursor_enter_callback(self._handle, self._on_enter)
        glfw.set_window_focus_callback(self._handle, self._on_focus)
        return self

    def __exit__(self, *exception: object) -> None:
        self._connection.close()

    @property
    def size(self) -> tuple[int, int]:
        """The framebuffer's size in pixels, which on a dense screen is more than the window's. At least 1 by 1."""
        width, height = glfw.get_framebuffer_size(self._handle)
        return max(width, 1), max(height, 1)

    @property
    def closing(self) -> bool:
        """Whether the user has asked to close it."""
        return bool(glfw.window_should_close(self._handle))

    def poll(self) -> list[DeviceEvent]:
        """What the keys and mouse have done since the last call."""
        self._events, self.lost_focus = [], False
        glfw.poll_events()
        return self._events

    def show_frame(self) -> None:
        """Put what has been drawn on the screen."""
        glfw.swap_buffers(self._handle)

    def set_vsync(self, on: bool) -> None:
        """Whether `show_frame` waits for the screen."""
        glfw.swap_interval(int(on))

    def capture_mouse(self, captured: bool) -> None:
        """Hide the pointer and let the mouse move without end, or give it back."""
        glfw.set_input_mode(
            self._handle, glfw.CURSOR, glfw.CURSOR_DISABLED if captured else glfw.CURSOR_NORMAL
        )
        if glfw.raw_mouse_motion_supported():
            glfw.set_input_mode(self._handle, glfw.RAW_MOUSE_MOTION, captured)
        self._cursor = glfw.get_cursor_pos(self._handle)

    def _on_key(self, _: Any, key: int, scancode: int, action: int, modifiers: int) -> None:
        if key in _KEY_NAMES and action != glfw.REPEAT:
            self._events.append(Press(_KEY_NAMES[key], action == glfw.PRESS))

    def _on_mouse_button(self, _: Any, button: int, action: int, modifiers: int) -> None:
        self._events.append(Press(MOUSE_BUTTONS[button], action == glfw.PRESS))

    def _on_cursor(self, _: Any, x: float, y: float) -> None:
        if self._cursor:
            self._events.append(Motion(x - self._cursor[0], y - self._cursor[1]))
        self._cursor = (x, y)

    def _on_enter(self, _: Any, entered: int) -> None:
        self._cursor = None  # the position that comes with entering is a jump, not a movement

    def _on_focus(self, _: Any, focused: int) -> None:
        self.lost_focus = not focused
