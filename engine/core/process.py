"""Runs a command line as the whole of a process, so that it ends well however it is stopped."""

import atexit
import faulthandler
import io
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, TextIO

from engine.core.errors import UserError
from engine.core.signals import StopSignals

FAILED, MISTAKE, INTERRUPTED = 1, 2, 130  # exit statuses
_BY_SIGNAL = 128  # and its number, as shells have it


class _Interruption(KeyboardInterrupt):
    """One that a library, a finaliser or a callback from C has swallowed is raised again, at the next call."""

    def __del__(self) -> None:
        if _signals.stop is _interrupt and threading.current_thread() is threading.main_thread():
            sys.setprofile(lambda frame, event, _: event == "call" and _signals.stop())


def _interrupt() -> NoReturn:
    raise _Interruption


_signals = StopSignals(_interrupt)


def accept_interruption() -> int:
    """For whoever catches a `KeyboardInterrupt` on purpose, so that it stays caught. Returns its exit status."""
    _signals.stop = lambda: None
    return INTERRUPTED


def status_of(command: Callable[[], int]) -> int:
    """Run it. A mistake or a fault of the disk becomes one message, and only a crash is raised."""
    try:
        status = command()
        sys.stdout.flush()
        return status
    except UserError as error:
        print(error, file=sys.stderr)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        cure = "Check that the folder can be written to, and that the disk has room"
        print(UserError(error.strerror or str(error), cure, error.filename), file=sys.stderr)
    except KeyboardInterrupt:
        return accept_interruption()
    except Exception:
        if _signals.received:  # libraries turn a `KeyboardInterrupt` into all kinds of other exceptions
            return accept_interruption()
        raise
    return MISTAKE


def run_as_process(main: Callable[[], int]) -> NoReturn:
    """Exit with the `status_of` `main`, which any signal to stop reaches as one `KeyboardInterrupt`.

    `main` should import what is slow itself, and must close what it writes. The process ends as soon as saves are
    on the disk, without Python's last sweep, which frees what an errand may still be using, such as SciPy's factors.
    """
    status = FAILED
    atexit.register(lambda: _leave(status))  # the first in is the last to run
    _mend_streams()
    faulthandler.enable()
    sys.unraisablehook = _tell_unless_stopped
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # for whoever insists
    try:
        try:
            _signals.__enter__()  # for good
            status = status_of(main)
        finally:
            accept_interruption()  # from here on, saves are being finished
    except KeyboardInterrupt:
        status = accept_interruption()
    except SystemExit as request:  # as after `--help`
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
        raise
    if _signals.received:
        status = _BY_SIGNAL + _signals.received
    sys.exit(status)


def _leave(status: int) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def _tell_unless_stopped(fault: Any) -> None:
    if not _signals.received:
        sys.__unraisablehook__(fault)


def _mend_streams() -> None:
    """Any of them may be closed from the start, and Windows gives a redirected one few characters."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.stderr = _Notices(sys.stderr)


class _Notices:
    """Standard error, on which a full disk or a reader that has gone stops no game and no server."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()
