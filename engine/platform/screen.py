"""What the main loop needs of a window."""

from typing import Protocol

from engine.input.events import DeviceEvent


class Screen(Protocol):
    """A `Window`, or something that stands in for one. Its context is current, and draws to framebuffer 0."""

    lost_focus: bool  # during the last `poll`
    refresh_seconds: float  # the least that a frame can take with vsync on; 0 if that is not known

    @property
    def size(self) -> tuple[int, int]:
        """The framebuffer's size in pixels."""

    @property
    def closing(self) -> bool:
        """Whether the user has asked to close it."""

    def poll(self) -> list[DeviceEvent]:
        """What the keys and mouse have done since the last call."""

    def show_frame(self) -> None:
        """Put what has been drawn on the screen."""

    def set_vsync(self, on: bool) -> None:
        """Whether `show_frame` waits for the screen."""

    def capture_mouse(self, captured: bool) -> None:
        """Hide the pointer and let the mouse move without end, or give it back."""
