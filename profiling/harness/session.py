"""Runs every repeat of the chosen scenes, and gathers a report."""

import os
import shlex
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime
from pathlib import Path
from statistics import fmean

from engine.app.meter import Frame
from harness.budgets import add_growth_exponents
from harness.frames import FRAMES_FILE, read_frames
from harness.machine import busy_cores, describe_machine, revision
from harness.processes import display, run_worker
from harness.results import FORMAT, FRAME_MEDIAN, VERSION, Findings, Report, SceneResult, printable
from harness.scene import Scene

BUSY_CORES = 0.4  # of other programs' work, beyond which a report says so
NO_DISPLAY = "There is no display, and no Xvfb to stand in for one (on Debian: sudo apt-get install xvfb)"

Frames = dict[str, list[list[Frame]]]
"""By scene, the frames of each repeat."""


class Session:
    """The scenes take turns, so that a slow spell of the machine widens every spread, and slants no one scene."""

    def __init__(self, scenes: list[Scene], arguments: Namespace, words: list[str]) -> None:
        self._words, self._environment = words, dict(os.environ)
        repeats = arguments.repeats or (1 if arguments.quick else arguments.usual_repeats)
        self.turns = [scene for repeat in range(repeats) for scene in scenes if not (repeat and scene.once)]
        self.frames: Frames = {}
        self.report = Report(
            FORMAT,
            VERSION,
            command=printable(shlex.join(["python", "profiling", *words])),
            started=datetime.now().astimezone().isoformat(timespec="seconds"),
            revision=revision(),
            settings={"seed": str(arguments.seed), "length": "quick" if arguments.quick else "full"},
            machine=describe_machine(),
        )
        if arguments.quick:
            self.report.cautions.append("This is a quick run, so its figures are rough.")

    def run(self, before_turn: Callable[[Scene], None]) -> None:
        """Fill in `report` and `frames`. If it is interrupted, they hold the turns that were finished."""
        began, busy = time.perf_counter(), []
        needs_display = any(scene.needs_display for scene in self.turns)
        try:
            with (
                tempfile.TemporaryDirectory(prefix="afterimage-profiling-") as scratch,
                display() if needs_display else nullcontext() as windowing,
            ):
                for number, scene in enumerate(self.turns):
                    before_turn(scene)
                    busy.append(busy_cores())
                    self._take_turn(scene, Path(scratch, str(number)), windowing)
        finally:
            self.report.seconds = time.perf_counter() - began
            add_growth_exponents(self.report)
        if (cores := fmean(busy)) > BUSY_CORES:
            self.report.cautions.append(f"Between scenes, other programs kept {cores:.1f} cores busy.")

    def _take_turn(self, scene: Scene, folder: Path, windowing: dict[str, str] | None) -> None:
        result = self.report.scenes.get(scene.name) or SceneResult(about=scene.about)
        if result.skipped or result.failed:
            return
        if scene.needs_display and windowing is None:
            findings = Findings(skipped=NO_DISPLAY)
        else:
            findings = run_worker(scene, self._words, folder, self._environment | (windowing or {}))
        if scene.needs_display and windowing:
            findings.conditions["display"] = "Xvfb"
        if FRAME_MEDIAN in findings.figures:
            self.frames.setdefault(scene.name, []).append(read_frames(folder / FRAMES_FILE))
        result.add(findings)
        result.repeats += bool(findings.figures)
        self.report.scenes[scene.name] = result
