"""Starting `python -m game`, timed from before its process exists."""

import os
import subprocess
import sys
import tempfile
import time

from engine.core.files import cache_path
from engine.core.process import MISTAKE
from harness.scene import Bench, Budget, NotMeasurableError, Scene

CACHE_VARIABLES = ("XDG_CACHE_HOME", "MESA_SHADER_CACHE_DIR", "__GL_SHADER_DISK_CACHE_PATH")
WINDOW, PLAYABLE = "to a live window", "to the first playable frame"


def _house(bench: Bench) -> list[str]:
    return ["house", "--seed", str(bench.seed)]


def _launch(bench: Bench, until: str, words: list[str]) -> tuple[float, float]:
    """The seconds to that moment, and those spent compiling. The tester's own settings and saves are left out."""
    with tempfile.TemporaryDirectory(dir=bench.folder) as home:
        began = time.time()
        game = subprocess.run(
            [sys.executable, "-P", "-m", "harness.launch_probe", until, *words],
            capture_output=True,
            text=True,
            env=os.environ | {"AFTERIMAGE_HOME": home},
        )
    if game.returncode == MISTAKE:
        raise NotMeasurableError(game.stderr.strip().splitlines()[-1].removesuffix("."))
    if not game.stdout:
        raise RuntimeError(f"The game showed no frame:\n{game.stderr}")
    shown, compile_seconds = map(float, game.stdout.split())
    return shown - began, compile_seconds


def _launch_cold(bench: Bench, until: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory(dir=bench.folder) as empty:
        os.environ.update(dict.fromkeys(CACHE_VARIABLES, empty))
        if not cache_path().is_relative_to(empty):
            raise NotMeasurableError("This system's cache folder cannot be swapped for an empty one")
        return _launch(bench, until, _house(bench))


def _warm(bench: Bench, words: list[str]) -> None:
    _launch(bench, "playable", words)
    bench.record(PLAYABLE, _launch(bench, "playable", words)[0], "s", "lower")


def _cold(bench: Bench) -> None:
    bench.record(WINDOW, _launch_cold(bench, "window")[0], "s", "lower")


def _compile(bench: Bench) -> None:
    seconds, compile_seconds = _launch_cold(bench, "compiled")
    bench.record(PLAYABLE, seconds, "s", "lower")
    bench.record("of that, compiling kernels", compile_seconds, "s", "lower")


SCENES = [
    Scene(
        "start-warm",
        "A second start of the game, with its caches filled",
        lambda bench: _warm(bench, _house(bench)),
        (Budget("Warm start to the first playable frame", PLAYABLE, 2, "s"),),
        needs_display=True,
    ),
    Scene(
        "start-launcher",
        "The same with no command, until the launcher and its live backdrop answer",
        lambda bench: _warm(bench, []),
        (Budget("Warm start to the launcher", PLAYABLE, 2, "s"),),
        needs_display=True,
    ),
    Scene(
        "start-city",
        "The same for the Walled City, with no film",
        lambda bench: _warm(bench, ["city", "--seed", str(bench.seed), "--ticks", "600"]),
        (Budget("Warm start to the Walled City", PLAYABLE, 2, "s"),),
        needs_display=True,
    ),
    Scene(
        "start-cold",
        "A first start, with empty kernel, model and shader caches, until the window shows",
        _cold,
        (Budget("Cold start to a live window", WINDOW, 1.5, "s"),),
        needs_display=True,
    ),
    Scene(
        "start-compile",
        "The same first start, until it can be played",
        _compile,
        needs_display=True,
        once=True,
        slow=True,
    ),
]
