"""What a window's devices report. Unlike tuples, events of two kinds are never equal."""

from pathlib import Path

from msgspec import Struct


class Press(Struct, frozen=True):
    """Any named input going down or up.

    A notch of the wheel goes down and up at once. A stick or trigger goes down when it passes half way.
    """

    name: str
    down: bool


class Lean(Struct, frozen=True):
    """How far a trigger, or a stick in one direction, now is from rest: 0 to 1, before any dead zone."""

    name: str
    amount: float


class Motion(Struct, frozen=True):
    """The mouse moving, in counts to the right and down."""

    right: float
    down: float


class Pointer(Struct, frozen=True):
    """Where the free pointer now is, in framebuffer pixels from the top left. A drag can take it outside."""

    x: float
    y: float


class Scroll(Struct, frozen=True):
    """The wheel turning, in notches. A touchpad gives fractions."""

    right: float
    up: float


class Drop(Struct, frozen=True):
    """Files dropped on the window."""

    paths: tuple[Path, ...]


class Typed(Struct, frozen=True):
    """Text that was typed or pasted, or `ERASE`. It comes only while the screen is told to `take_text`."""

    text: str


ERASE = "\b"


class FocusLost(Struct, frozen=True):
    """The player has turned to another window. The mouse is free, and whatever was held has been let go."""


class GamepadChange(Struct, frozen=True):
    """A gamepad coming or going. Those that are there from the start come in the first polls."""

    name: str
    connected: bool


DeviceEvent = Press | Lean | Motion | Pointer | Scroll | Drop | Typed | FocusLost | GamepadChange
