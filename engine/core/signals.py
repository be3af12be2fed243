"""The signals that ask a program to stop: Ctrl-C, a computer that shuts down, and a terminal that closes."""

import signal
import time
from collections.abc import Callable
from typing import Any, Self

GRACE_SECONDS = 3.0

_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"  # Windows has the last in place of SIGHUP
_NUMBERS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


class StopSignals:
    """Within a `with` block on the main thread, the first of them calls `stop`.

    More within `GRACE_SECONDS` are impatience, and must not cut a save short. A later one means that
    stopping is stuck, so it goes to whatever had the signals before.
    """

    def __init__(self, stop: Callable[[], object] = lambda: None) -> None:
        self.stop = stop
        self.received: int | None = None
        """The number of the first."""
        self._received_at = 0.0
        self._before: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for number in _NUMBERS:
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # `nohup` is obeyed
                self._before[number] = signal.signal(number, self._receive)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _receive(self, number: int, _: object) -> None:
        if self.received is None:
            self.received, self._received_at = number, time.monotonic()
            self.stop()
        elif time.monotonic() - self._received_at > GRACE_SECONDS:
            self.__exit__()
            signal.raise_signal(number)
