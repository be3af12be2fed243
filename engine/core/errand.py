"""Python work done on another thread during play, in slices too short to delay a frame."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Generic, TypeVar

Result = TypeVar("Result")

WORK_SECONDS, REST_SECONDS = 0.0015, 0.006


class Errand(Generic[Result]):
    """Starts at once, on a thread that does not keep the program from closing.

    A thread that ran Python flat out would take the GIL at each of a frame's GL calls, and keep it for
    milliseconds. So unless it is `urgent`, this one rests often, from a hook that every function call runs.
    """

    def __init__(self, work: Callable[[], Result], urgent: bool = False) -> None:
        self._future: Future[Result] = Future()
        self._urgent, self._rest_at = urgent, 0.0
        threading.Thread(target=self._run, args=(work,), name="errand", daemon=True).start()

    def is_done(self, patience: float = 0.0) -> bool:
        """Whether it has finished, after waiting up to `patience` seconds for that."""
        return bool(wait([self._future], patience).done) if patience else self._future.done()

    def result(self) -> Result:
        """Hurry it, wait for it, and return or raise what the work did."""
        self._urgent = True
        return self._future.result()

    def _run(self, work: Callable[[], Result]) -> None:
        _thread.rest_if_due = self._rest_if_due
        sys.setprofile(self._rest_if_due)
        try:
            self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)

    def _rest_if_due(self, *_: object) -> None:
        if self._urgent:
            _thread.rest_if_due = None
            sys.setprofile(None)
        elif time.perf_counter() > self._rest_at:
            time.sleep(REST_SECONDS)
            self._rest_at = time.perf_counter() + WORK_SECONDS


class _Thread(threading.local):
    rest_if_due: Callable[..., None] | None = None  # that of its errand, until that is urgent


_thread = _Thread()


@contextmanager
def resting_by_itself() -> Iterator[None]:
    """Spare work an errand's hook, under which Python runs at a third of its speed.

    In return it calls `rest_if_due` every millisecond or so. Outside an errand, neither does anything.
    """
    if hook := _thread.rest_if_due and sys.getprofile():
        sys.setprofile(None)
    try:
        yield
    finally:
        if hook:
            sys.setprofile(hook)


def rest_if_due() -> None:
    """Let a frame have the GIL, if this thread's errand has worked for long enough."""
    if rest := _thread.rest_if_due:
        rest()
