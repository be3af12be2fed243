"""Lets a whole game take turns in a race, though its main loop never returns between frames."""

from queue import SimpleQueue
from threading import Thread

from engine.app.loop import Run
from harness.play import Performance
from harness.scene import NotMeasurableError
from harness.screens import UNDRAWN_DEVICE, device_name, open_screen


class LapByLap:
    """Plays on a thread of its own, with its own context, and sleeps between laps of `frames` frames."""

    def __init__(self, performance: Performance, frames: int) -> None:
        self._performance, self._frames = performance, frames
        self._go_on: SimpleQueue[bool] = SimpleQueue()
        self._lap_ended: SimpleQueue[Exception | None] = SimpleQueue()
        self._lap_ends_at = 0
        self._thread = Thread(target=self._play, daemon=True)
        self._thread.start()
        self._wait()

    def run_lap(self) -> Performance:
        """Returns when the lap's last frame has been drawn."""
        self._go_on.put(True)
        self._wait()
        return self._performance

    def close(self) -> None:
        """End the game."""
        self._go_on.put(False)
        self._thread.join()

    def _wait(self) -> None:
        if error := self._lap_ended.get():
            raise error

    def _play(self) -> None:
        try:
            with open_screen(self._performance.staging.size) as screen:
                if (device := device_name()) != UNDRAWN_DEVICE:
                    raise NotMeasurableError(
                        f"It needs Mesa's driver that draws nothing, and here {device} draws"
                    )
                self._performance.perform(screen, self._is_over)
        except Exception as error:
            self._lap_ended.put(error)

    def _is_over(self, run: Run) -> bool:
        if (frames := self._performance.view.frames) < self._lap_ends_at:
            return False
        self._lap_ends_at = frames + self._frames
        self._lap_ended.put(None)
        return not self._go_on.get()
