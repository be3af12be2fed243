"""Made-up frames and reports, and the harness run as a user runs it."""

import subprocess
import sys

from engine.app.meter import Frame
from harness.results import FORMAT, VERSION, Figure, Report, SceneResult
from tests.running import ROOT, environment

MACHINE = {"processor": "Z80", "cores": "1", "graphics": "none"}


def frames_of(*milliseconds):
    """End to end, each a quarter rules (in two ticks) and three quarters drawing."""
    frames, clock = [], 100.0
    for number, seconds in enumerate(time / 1e3 for time in milliseconds):
        laps = [("rules", seconds / 8), ("rules", seconds / 8), ("drawing", seconds * 3 / 4)]
        frames.append(Frame(clock, laps, {"surfaces": seconds / 2}, 2 * seconds, draws=10 + number))
        clock += seconds
    return frames


def scene_of(better="lower", **figures):
    return SceneResult(
        {name: Figure(values, "ms", better) for name, values in figures.items()}, about="Made up"
    )


def report_of(machine=MACHINE, **scenes):
    return Report(
        FORMAT, VERSION, "python profiling", "2030-01-01", "abc", {"seed": "1"}, machine, scenes=scenes
    )


def run_profiling(*words, cwd, **changes):
    command = [sys.executable, ROOT / "profiling", *map(str, words)]
    return subprocess.run(
        command, cwd=cwd, env=environment(**changes), capture_output=True, text=True, timeout=600
    )
