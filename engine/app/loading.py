"""Keeps the window alive, with a progress bar, while another thread loads a game and compiles its kernels."""

import time
from collections.abc import Callable

from engine.core.errand import Errand, Result
from engine.core.kernels import kernel_progress
from engine.input.events import DeviceEvent, Motion, Press, Scroll
from engine.platform.screen import Screen
from engine.render.device import Owner
from engine.render.passes.overlay import OverlayPass
from engine.render.targets import Target
from engine.ui.loading import loading_screen

_REDRAW_SECONDS, _CHORE_SECONDS = 0.15, 0.02
_SLOW_SECONDS = 3.0  # only compiling takes longer than this


class LoadingScreen:
    """The title and a bar. It shows as soon as it is made."""

    def __init__(self, window: Screen, title: str) -> None:
        self.window, self.title = window, title
        self._owner = Owner()
        self._pass = OverlayPass(self._owner)
        self._began, self._progress = time.perf_counter(), 0.0
        self._ready = kernel_progress()[0]  # those of earlier games
        self.missed: list[DeviceEvent] = []  # all but the presses and motion of an impatient player
        self._draw()

    def wait_for(self, loading: Errand[Result], meanwhile: Callable[[], None]) -> Result | None:
        """The result, or None if the user closes the window first. The screen cannot be used again."""
        while not self.window.closing and not loading.is_done(_CHORE_SECONDS):
            meanwhile()
            if time.perf_counter() - self._drawn_at < _REDRAW_SECONDS:
                continue
            self.missed += filter(outlasts_loading, self.window.poll())
            self._advance()
            self._draw()
        self._owner.release()
        return None if self.window.closing else loading.result()

    def _advance(self) -> None:
        """Kernels that became ready burn their share of what is left. More are imported as a game loads."""
        (ready, imported), before = kernel_progress(), self._ready
        self._progress += (1 - self._progress) * (ready - before) / max(imported - before, 1)
        self._ready = ready

    def _draw(self) -> None:
        compiling = time.perf_counter() - self._began > _SLOW_SECONDS
        size = self.window.size
        self._pass.draw(Target(size), loading_screen(size, self.title, self._progress, compiling))
        self.window.show_frame()
        self._drawn_at = time.perf_counter()


def outlasts_loading(event: DeviceEvent) -> bool:
    """Whether the game should still be told of it."""
    return not (isinstance(event, Motion | Scroll) or (isinstance(event, Press) and event.down))
