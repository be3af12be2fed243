"""What a timed game is shown on and heard through, where there may be no window or sound device."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Self

from engine.audio import Mixer
from engine.audio.device import SoundDevice
from engine.core.errors import UserError
from engine.core.timing import stopwatch
from engine.input.events import DeviceEvent
from engine.platform.offscreen import offscreen_context
from engine.platform.screen import Screen, Size, WindowMode
from engine.render.quality import LOW, preset_for
from harness.scene import NotMeasurableError

UNDRAWN_DEVICE = "NOOP"  # what OpenGL calls itself under `UNDRAWN`


class HiddenScreen:
    """A `Screen` over the current context. It waits for each frame to be drawn, so that the time is counted."""

    closing = minimised = False
    focused = True
    mode: WindowMode = "windowed"
    refresh_seconds = 0.0

    def __init__(self, size: tuple[int, int]) -> None:
        from OpenGL import GL  # not before a context is open

        self.size, self._finish = size, GL.glFinish

    def poll(self) -> list[DeviceEvent]:
        """Nobody is at the keys."""
        return []

    def show_frame(self) -> None:
        """Wait for the drawing to end."""
        self._finish()

    def set_vsync(self, on: bool) -> None:
        """There is no refresh to wait for."""

    def capture_mouse(self, captured: bool) -> None:
        """There is no mouse."""

    def set_mode(self, mode: WindowMode, resolution: Size | None = None) -> None:
        """There is no desktop to fill."""

    def resolutions(self) -> list[Size]:
        """It has one size."""
        return [self.size]

    def set_title(self, title: str) -> None:
        """There is no title bar."""

    def take_text(self, on: bool) -> None:
        """Nothing is typed."""

    def clipboard(self) -> str:
        """There is none."""
        return ""

    def copy(self, text: str) -> None:
        """There is no clipboard."""

    def key_label(self, name: str) -> str | None:
        """There is no keyboard."""
        return None


@contextmanager
def open_screen(size: tuple[int, int], real_window: bool = False) -> Iterator[Screen]:
    """A screen with its context current."""
    with ExitStack() as stack:
        screen: Screen
        try:
            if real_window:
                from engine.platform.window import Window

                screen = stack.enter_context(Window("Afterimage profiling", size))
            else:
                stack.enter_context(offscreen_context(size))
                screen = HiddenScreen(size)
        except UserError as error:
            raise NotMeasurableError(error.cause) from None
        yield screen


def device_name() -> str:
    """What draws in the current context."""
    from engine.render.device import describe_context

    return describe_context()[0]


def is_software(device: str) -> bool:
    """Whether it draws on the processor."""
    return preset_for(device) is LOW


def unless_llvmpipe(device: str) -> str | None:
    """Why a device will not do for a budget that is set for no GPU."""
    return None if "llvmpipe" in device else f"It is to be drawn by Mesa's llvmpipe, and here {device} draws"


def unless_gpu(device: str) -> str | None:
    """Why a device will not do for a budget that is set for a GPU."""
    has_gpu = device != UNDRAWN_DEVICE and not is_software(device)
    return None if has_gpu else f"It needs a GPU, and here {device} draws"


class InlineMixing(SoundDevice):
    """Opens no device, and mixes the elapsed ticks' sound in the frame, so that every machine counts that work."""

    def __init__(self, mixer: Mixer, seconds_played: Callable[[], float]) -> None:
        super().__init__(mixer)
        self._seconds_played, self._mixed, self._has_sound = seconds_played, 0, False

    def __enter__(self) -> Self:
        self._has_sound = True
        return self

    def check(self) -> None:
        """Catch up with the game."""
        if self._has_sound:
            due = round(self._seconds_played() * self._mixer.rate)
            self._mixer.render(due - self._mixed)
            self._mixed = due
            stopwatch.lap("mixing")
