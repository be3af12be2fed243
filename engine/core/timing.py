"""The stopwatch that splits a frame's time among the systems that ran in it."""

import time


class Stopwatch:
    """While `laps` is a list, each `lap` adds to it. While it is None, a lap costs one comparison."""

    def __init__(self) -> None:
        self.laps: list[tuple[str, float]] | None = None

    def lap(self, system: str) -> None:
        """Say that the time since the lap before was spent in `system`. Only the main thread may."""
        if self.laps is not None:
            self.laps.append((system, time.perf_counter()))


stopwatch = Stopwatch()
