"""What a crash leaves in the user's log folder: a log, and the recording that reproduces it.

The last game that was watched, and its recorder, are kept here, since the report is written far up the stack,
after they have closed.
"""

import faulthandler
import itertools
import os
import platform
import re
import shlex
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.app.game import Game
from engine.core.atomic import write_atomically
from engine.core.folders import log_folder
from engine.core.process import FAILED
from engine.sim.recorder import Recorder
from engine.sim.recording import FORMAT, VERSION, Recording, write_recording

REPORTS_KEPT = 10
LIBRARIES = ("afterimage", "numpy", "numba", "llvmlite", "PyOpenGL", "glfw", "sounddevice", "msgspec")
_NATIVE_FAULT = "Fault in native code, if any:\n"
_REPORT = re.compile(r"crash-[0-9]{8}-[0-9]{6}-[0-9]+\.log")
_RUNNING = re.compile(r"running-(?P<process>[0-9]{1,9})\.log")


@dataclass
class _Witness:
    game: tuple[str, dict[str, Any]] | None = None  # its name and set-up
    recorder: Recorder | None = None
    device: str = "none opened"


_witness = _Witness()


def watch(game: Game, recorder: Recorder | None = None) -> None:
    """Name the game that is about to load, and again with its recorder once it runs."""
    _witness.game, _witness.recorder = (game.name, game.setup), recorder


def note_device(description: Sequence[str]) -> None:
    """Name the GL device, as `describe_context` gives it."""
    _witness.device = ", ".join(description)


def report(error: BaseException, words: Sequence[str]) -> int:
    """Write the report of a command line that has raised, say where it is, and return the exit status."""
    log = f"{_surroundings(words)}{_versions()}\n{''.join(traceback.format_exception(error))}"
    summary = f"{type(error).__name__}: {error}".splitlines()[0][:200]
    try:
        try:
            files = _write_report(log_folder(), log)
        except OSError:
            files = _write_report(Path(tempfile.mkdtemp(prefix="afterimage-")), log)
    except OSError as fault:
        print(
            f"{log}\nAfterimage has crashed, and could not save this log ({fault.strerror}).", file=sys.stderr
        )
    else:
        listed = "".join(f"\n  {file}" for file in files)
        print(f"Afterimage has crashed ({summary}). To report it, please send:{listed}", file=sys.stderr)
    return FAILED


@contextmanager
def logging_native_faults() -> Iterator[None]:
    """Keep a log open for a fault that kills Python itself. The next run finds it, and says so."""
    stack = ExitStack()
    try:
        with suppress(OSError):  # a folder that cannot be written to is no reason not to play
            folder = log_folder()
            folder.mkdir(parents=True, exist_ok=True)
            _collect_native_faults(folder)
            path = folder / f"running-{os.getpid()}.log"
            stack.callback(path.unlink, missing_ok=True)
            log = stack.enter_context(path.open("w", encoding="utf-8", errors="replace", buffering=1))
            log.write(f"{_surroundings(sys.argv[1:])}\n{_NATIVE_FAULT}")
            stack.callback(faulthandler.enable if faulthandler.is_enabled() else faulthandler.disable)
            faulthandler.enable(log)
        yield
    finally:
        with suppress(OSError):
            stack.close()


def _surroundings(words: Sequence[str]) -> str:
    return (
        f"Time: {time.strftime('%Y-%m-%d %H:%M:%S %z')}\n"
        f"Command: python -m game {shlex.join(words)}\n"
        f"System: {platform.system()} {platform.release()} {platform.machine()}\n"
        f"Python: {platform.python_version()}\n"
    )


def _versions() -> str:
    from importlib import metadata

    lines = [f"GL device: {_witness.device}\n"]
    for library in LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            lines.append(f"{library}: {metadata.version(library)}\n")
    return "".join(lines)


def _write_report(folder: Path, text: str) -> list[Path]:
    log = _new_log(folder)
    write_atomically(log, text.encode(errors="replace"))
    files = [log]
    with suppress(Exception):  # whatever else is broken, the log stands
        if _witness.game:
            recorder = _witness.recorder
            recording = (
                recorder.recording(crashed=True) if recorder else Recording(FORMAT, VERSION, *_witness.game)
            )
            write_recording(log.with_suffix(".rec"), recording)
            files.append(log.with_suffix(".rec"))
    return files


def _new_log(folder: Path) -> Path:
    """A name for one, after making room among the old reports."""
    logs = sorted(log for log in folder.glob("crash-*.log") if _REPORT.fullmatch(log.name))
    for log in logs[: 1 - REPORTS_KEPT]:
        log.with_suffix(".rec").unlink(missing_ok=True)
        log.unlink(missing_ok=True)
    stem = f"crash-{time.strftime('%Y%m%d-%H%M%S')}"
    return next(log for number in itertools.count(1) if not (log := folder / f"{stem}-{number}.log").exists())


def _collect_native_faults(folder: Path) -> None:
    """Keep the logs of runs that died of one, and remove those of runs that were merely killed."""
    for log in folder.glob("running-*.log"):
        import psutil

        if not (named := _RUNNING.fullmatch(log.name)) or psutil.pid_exists(int(named["process"])):
            continue
        before, _, fault = log.read_text(encoding="utf-8", errors="replace").partition(_NATIVE_FAULT)
        if fault:
            write_atomically(kept := _new_log(folder), f"{before}{_versions()}\n{fault}".encode())
            print(f"An earlier run crashed. To report it, please send:\n  {kept}", file=sys.stderr)
        log.unlink()
