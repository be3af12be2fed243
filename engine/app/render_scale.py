"""Adapts the size that the scene is drawn at, to hold the frame rate."""

import math
import statistics

SMALLEST, STEP = 0.5, 1 / 16
_SAMPLE_SECONDS, _FEWEST_FRAMES = 0.5, 5
_FIRST_WAIT, _LONGEST_WAIT = 2.0, 120.0  # seconds of keeping up before a larger size is tried


class RenderScale:
    """Shrinks at once when frames are slow, and grows by trial.

    A capped frame does not say how much time it had to spare, so the only way to find room is to try. Each
    trial that fails doubles the wait for the next, so the picture settles.
    """

    def __init__(self, slowest_frame: float) -> None:
        """Frames should take no longer than `slowest_frame` seconds."""
        self.scale = 1.0
        self._slowest_frame = slowest_frame
        self._frames: list[float] = []
        self._kept_up, self._wait, self._on_trial = 0.0, _FIRST_WAIT, False

    def note_frame(self, seconds: float) -> None:
        """Take one frame's length into account."""
        self._frames.append(seconds)
        if len(self._frames) < _FEWEST_FRAMES or (elapsed := sum(self._frames)) < _SAMPLE_SECONDS:
            return
        typical = statistics.median(self._frames)  # a lone hitch is no reason to blur the picture
        self._frames.clear()
        if typical > self._slowest_frame:
            self._shrink(typical)
        else:
            self._grow_in_time(elapsed)

    def _shrink(self, frame_seconds: float) -> None:
        if self._on_trial:
            self._wait, wanted = min(2 * self._wait, _LONGEST_WAIT), self.scale - STEP
        else:  # cost goes by pixels, so by the square of the scale
            wanted = math.floor(self.scale * math.sqrt(self._slowest_frame / frame_seconds) / STEP) * STEP
        self.scale, self._kept_up, self._on_trial = max(wanted, SMALLEST), 0.0, False

    def _grow_in_time(self, elapsed: float) -> None:
        self._kept_up += elapsed
        if self._kept_up >= self._wait and self.scale < 1:
            if self._on_trial:  # the last trial held, so whatever was slow has passed
                self._wait = _FIRST_WAIT
            self.scale, self._kept_up, self._on_trial = self.scale + STEP, 0.0, True
        elif self._kept_up > self._wait:
            self._on_trial = False
