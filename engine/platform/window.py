"""The GLFW window and its OpenGL 3.3 core context. Its place and its devices each have a module of their own."""

import signal
from contextlib import ExitStack
from typing import Any, Self

from engine.core.errors import UserError
from engine.core.files import asset_path
from engine.core.signals import StopSignals
from engine.input.events import DeviceEvent
from engine.platform.desk import Desk, key_label
from engine.platform.desktop import desktop, glfw, last_error
from engine.platform.gamepads import Gamepads
from engine.platform.placement import SMALLEST, Placement
from engine.platform.screen import Size, WindowMode

ICON = asset_path("textures", "icon.png")
_USUAL_SIZE = (1280, 720)
_MINIMISED_WAIT = 0.1  # seconds


class Window:
    """A `Screen` that opens on `with`, with its context current.

    A signal to stop closes it as its button does, so that a game is saved first. Ctrl-C is raised afterwards.
    """

    def __init__(self, title: str, size: Size | None = None, visible: bool = True) -> None:
        """A `size` is exact pixels. With none, the window is as large as suits the desktop and its scale."""
        self._title, self._asked_size, self._visible = title, size, visible
        self.size = size or _USUAL_SIZE
        self.minimised = self._has_icon = False
        self._signals = StopSignals()

    def __enter__(self) -> Self:
        with ExitStack() as connection:
            self._desktop = connection.enter_context(desktop())
            self._handle = self._create()
            if self._visible:
                connection.enter_context(self._signals)
            self._connection = connection.pop_all()
        glfw.make_context_current(self._handle)
        self._desk, self._gamepads, self._placement = Desk(self._handle), Gamepads(), Placement(self._handle)
        width, height = map(min, SMALLEST, self.size)
        glfw.set_window_size_limits(self._handle, width, height, glfw.DONT_CARE, glfw.DONT_CARE)
        if not self._asked_size:
            self._placement.fit_desktop()
        if self._visible:
            glfw.show_window(self._handle)
        self.refresh_seconds = self._placement.refresh_seconds
        glfw.set_framebuffer_size_callback(self._handle, self._on_resize)
        glfw.set_window_iconify_callback(self._handle, self._on_minimise)
        self._on_resize(self._handle, *glfw.get_framebuffer_size(self._handle))
        return self

    def __exit__(self, *exception: object) -> None:
        self._connection.close()
        if self._desktop.is_lost:
            raise UserError("The desktop has gone away, so the game has closed", "Start it again")
        if self._signals.received == signal.SIGINT and not any(exception):
            raise KeyboardInterrupt

    @property
    def closing(self) -> bool:
        """Whether the user has asked to close it, or it cannot stay."""
        return bool(glfw.window_should_close(self._handle) or self._signals.received or self._desktop.is_lost)

    @property
    def focused(self) -> bool:
        """Whether the player is with it."""
        return self._desk.focused

    @property
    def mode(self) -> WindowMode:
        """How it is shown."""
        return self._placement.mode

    def poll(self) -> list[DeviceEvent]:
        """The first call also sets the icon and finds gamepads, which need not hold up the first frame."""
        if not self._has_icon:
            self._set_icon()
        return self._desk.poll(_MINIMISED_WAIT * self.minimised) + self._gamepads.poll(self.focused)

    def show_frame(self) -> None:
        """Put what has been drawn on the screen."""
        glfw.swap_buffers(self._handle)

    def set_vsync(self, on: bool) -> None:
        """Whether `show_frame` waits for the screen."""
        glfw.swap_interval(int(on))

    def capture_mouse(self, captured: bool) -> None:
        """Take the mouse for looking, or give it back."""
        self._desk.capture_mouse(captured)

    def set_mode(self, mode: WindowMode, resolution: Size | None = None) -> None:
        """Switch. `size` follows when the desktop has done it."""
        self._placement.set_mode(mode, resolution)
        self.refresh_seconds = self._placement.refresh_seconds

    def resolutions(self) -> list[Size]:
        """The sizes on offer in the present mode."""
        return self._placement.resolutions()

    def set_title(self, title: str) -> None:
        """Name it on the desktop."""
        glfw.set_window_title(self._handle, _printable(title))

    def take_text(self, on: bool) -> None:
        """Pasting counts as typing."""
        self._desk.takes_text = on

    def clipboard(self) -> str:
        """Empty if it holds something other than text."""
        return self._desk.clipboard()

    def copy(self, text: str) -> None:
        """On X11 it is there for as long as the window is, unless a clipboard manager takes it."""
        glfw.set_clipboard_string(self._handle, text)

    def key_label(self, name: str) -> str | None:
        """How the player's own device marks the input."""
        return key_label(name) or self._gamepads.marking(name)

    def _create(self) -> Any:
        glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
        glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
        glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
        glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)  # macOS gives 3.3 no other way
        glfw.window_hint(glfw.VISIBLE, False)  # until it has its size
        # A dense screen enlarges the window on Windows and X11, and its framebuffer on macOS and Wayland.
        for hint in (glfw.SCALE_TO_MONITOR, glfw.SCALE_FRAMEBUFFER):
            glfw.window_hint(hint, not self._asked_size)
        for hint in (glfw.X11_CLASS_NAME, glfw.X11_INSTANCE_NAME):
            glfw.window_hint_string(hint, "afterimage")
        if not (handle := glfw.create_window(*self.size, _printable(self._title), None, None)):
            raise UserError(
                f"OpenGL 3.3 is not available ({last_error()})",
                "Update the graphics driver, or on Debian run: sudo apt-get install libgl1 libgl1-mesa-dri",
            )
        return handle

    def _set_icon(self) -> None:
        from PIL import Image

        self._has_icon = True
        with Image.open(ICON) as icon:
            glfw.set_window_icon(self._handle, 1, icon)  # type: ignore[arg-type]

    def _on_resize(self, _: Any, width: int, height: int) -> None:
        if width and height:  # Windows makes a minimised window 0 by 0
            self.size = width, height
            self._desk.density = width / max(glfw.get_window_size(self._handle)[0], 1)

    def _on_minimise(self, _: Any, minimised: int) -> None:
        self.minimised = bool(minimised)


def _printable(title: str) -> str:
    """A title may be a file's name, which need not be Unicode."""
    return title.encode(errors="replace").decode()
