"""How long numba spends compiling, which is no part of any frame's time."""

from collections.abc import Callable

from numba.core import event


def time_compiling() -> Callable[[], float]:
    """Returns a function that gives the seconds compiled since this call. Loading from the cache is not counted."""
    timer = event.TimingListener()
    event.register("numba:compile", timer)
    return lambda: timer.duration if timer.done else 0.0
