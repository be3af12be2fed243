"""Gathers wall-clock time into ticks, and holds frames to 60 a second."""

import time
from collections.abc import Callable

from engine.sim.tick import TICK

SHORTEST_FRAME = 1 / 60
LONGEST_FRAME = (
    3.0  # seconds; after a longer gap, such as a laptop's sleep, the game does not race to catch up
)


class Pacer:
    """Game time follows the clock at any frame rate. Uncapped, every frame is one tick, as fast as they come."""

    def __init__(
        self,
        capped: bool = True,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._capped, self._clock, self._sleep = capped, clock, sleep
        self._frame_began = self._frame_due = clock()
        self._owed = 0.0
        self.frame_seconds = 0.0  # from the start of the frame before to the start of this one

    @property
    def blend(self) -> float:
        """How far the clock is into the next tick, from 0 to 1."""
        return self._owed / TICK if self._capped else 1.0

    def wait_for_frame(self) -> None:
        """Sleep until the next frame is due. A late frame earns no early ones."""
        now = self._clock()
        self._frame_due = max(self._frame_due + SHORTEST_FRAME, now)
        if self._capped:
            self._sleep(self._frame_due - now)
        began = self._clock()
        self.frame_seconds, self._frame_began = began - self._frame_began, began

    def take_ticks(self, speed: float = 1.0) -> int:
        """The ticks that this frame's time pays for, at `speed` game seconds to one of the clock."""
        seconds = min(self.frame_seconds, LONGEST_FRAME) if self._capped else TICK
        ticks, self._owed = divmod(self._owed + seconds * speed, TICK)
        return int(ticks)
