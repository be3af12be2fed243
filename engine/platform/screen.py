"""What the main loop needs of a window."""

from typing import Literal, Protocol, get_args

from engine.input.events import DeviceEvent

Size = tuple[int, int]
WindowMode = Literal["windowed", "borderless", "fullscreen"]
WINDOW_MODES: tuple[WindowMode, ...] = get_args(WindowMode)


class Screen(Protocol):
    """A `Window`, or something that stands in for one. Its context is current, and draws to framebuffer 0."""

    minimised: bool  # then nothing need be drawn
    refresh_seconds: float  # the least that a frame can take with vsync on; 0 if that is not known

    @property
    def size(self) -> Size:
        """The framebuffer's size in pixels, as of the last `poll`. Never 0."""

    @property
    def closing(self) -> bool:
        """Whether the user has asked to close it."""

    @property
    def focused(self) -> bool:
        """False from a `FocusLost` until the player comes back."""

    @property
    def mode(self) -> WindowMode:
        """Whether it is a window, or covers a screen as that is, or has the screen to itself."""

    def poll(self) -> list[DeviceEvent]:
        """What the devices have done since the last call. While minimised, it waits a moment for them."""

    def show_frame(self) -> None:
        """Put what has been drawn on the screen."""

    def set_vsync(self, on: bool) -> None:
        """Whether `show_frame` waits for the screen."""

    def capture_mouse(self, captured: bool) -> None:
        """Hide the pointer and let the mouse move without end, or give it back. It is free while not `focused`."""

    def set_mode(self, mode: WindowMode, resolution: Size | None = None) -> None:
        """Switch, on the screen that it is on. Borderless takes no resolution, and the others the nearest they can.

        With none, a window goes back to its old place and size, and full screen has the desktop's.
        """

    def resolutions(self) -> list[Size]:
        """The sizes on offer in the present mode, smallest first."""

    def set_title(self, title: str) -> None:
        """Name it on the desktop."""

    def take_text(self, on: bool) -> None:
        """Whether keys also give `Typed` events, in the player's layout."""

    def clipboard(self) -> str:
        """Its text, if it has any."""

    def copy(self, text: str) -> None:
        """Put text on the clipboard."""

    def key_label(self, name: str) -> str | None:
        """What a key types in the player's layout, or a PlayStation pad's mark ("cross") on a button; else None."""
