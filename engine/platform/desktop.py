"""GLFW itself: connecting to the desktop, and asking what is plugged into it."""

import ctypes
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from engine.core.errors import UserError

try:
    import glfw
except ImportError:
    raise UserError(
        "There is no display to open a window on (GLFW's library does not load)",
        "Add --headless to run without a window, or on Debian run: sudo apt-get install libglfw3",
    ) from None

# Calls are checked by what they return; the warnings would only say the same in GLFW's words.
warnings.filterwarnings("ignore", category=glfw.GLFWError)


def last_error() -> str:
    """GLFW's reason for the call that has just failed."""
    return os.fsdecode(glfw.get_error()[1] or "no reason given")


class Connection:
    """When its server goes away, Xlib would end the process on the spot, with nothing saved. This notes it instead."""

    def __init__(self) -> None:
        self.is_lost = False
        if glfw.get_platform() == glfw.PLATFORM_X11:
            self._handler = ctypes.CFUNCTYPE(None)(lambda: setattr(self, "is_lost", True))
            with suppress(OSError, AttributeError):  # it needs Xlib 1.7
                xlib = ctypes.CDLL("libX11.so.6")
                xlib.XSetIOErrorExitHandler(ctypes.c_void_p(glfw.get_x11_display()), self._handler, None)
                xlib.XSetIOErrorHandler(self._handler)


@contextmanager
def desktop() -> Iterator[Connection]:
    """Connect to the display. Leaving closes every window."""
    if not glfw.init():
        raise UserError(
            f"There is no display to open a window on ({last_error()})",
            "Run it from a desktop, or add --headless to run without a window",
        )
    connection = Connection()
    try:
        yield connection
    finally:
        if not connection.is_lost:
            glfw.terminate()


def describe_screen() -> str:
    """The main screen's size and refresh rate."""
    with desktop():
        if not (monitor := glfw.get_primary_monitor()):
            return "connected, with no screen"
        mode = glfw.get_video_mode(monitor)
        return f"{mode.size.width}x{mode.size.height}" + (
            f" at {mode.refresh_rate} Hz" if mode.refresh_rate else ""
        )


def joysticks() -> dict[int, tuple[str, bool]]:
    """The name of each by its number, and whether GLFW can read it as a gamepad. The desktop must be connected."""
    found = {}
    for number in filter(glfw.joystick_present, range(glfw.JOYSTICK_LAST + 1)):
        mapped = glfw.get_gamepad_name(number)
        own_name: Any = glfw.get_joystick_name(number) or b""  # bytes, whatever the binding's hints say
        name = mapped or own_name.decode(errors="replace")
        found[number] = name, mapped is not None
    return found
