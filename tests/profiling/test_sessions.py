"""Whole sessions, and the mistakes that stop one before it starts."""

import csv
import os
import sys

import pytest

from engine.sim.recorder import Recorder
from engine.sim.recording import write_recording
from engine.sim.tick import Command
from harness.cli import main
from harness.hordes import hall_game
from harness.processes import run_worker
from harness.results import read_report
from harness.scene import Scene
from tests.profiling.samples import run_profiling


def recording(ticks):
    game = hall_game(5, seed=1)
    simulation = game.start()
    recorder = Recorder(game.name, game.setup, simulation)
    for _ in range(ticks):
        recorder.after_tick(Command(turn=1), simulation.step(Command(turn=1)))
    return recorder.recording()


def test_a_recording_is_timed_from_any_folder(tmp_path):
    name = "[red]my run.rec"
    write_recording(tmp_path / name, recording(20))
    done = run_profiling("demo", name, "--size", "64x48", "--quality", "low", "--repeats", 1, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert name in done.stdout

    (folder,) = (tmp_path / "profiling-results").iterdir()
    assert {file.name for file in folder.iterdir()} == {
        "report.json",
        "report.html",
        "frames.csv",
        "figures.csv",
        "trace.json",
    }
    scene = read_report(folder).scenes[name]
    assert scene.conditions["replay"] == "every tick as recorded"
    assert {"rules", "mixing", "scene", "drawing"} <= set(scene.under("system: "))
    assert "surfaces" in scene.under("pass: ")
    with (folder / "frames.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == scene.figures["frames"].median == 18  # two are the warm-up
    assert all(int(row["triangles"]) > 0 for row in rows)
    assert main(["compare", str(folder), str(folder)]) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="others have a desktop")
def test_with_no_display_a_window_is_skipped_with_the_reason(tmp_path):
    done = run_profiling("start-warm", "--out", "out", cwd=tmp_path, PATH="")
    assert done.returncode == 0, done.stderr
    (verdict,) = read_report(tmp_path / "out").budgets
    assert verdict.outcome == "not measurable here"
    assert "xvfb" in verdict.reason


def test_a_worker_that_crashes_is_a_finding(tmp_path):
    findings = run_worker(Scene("unknown to the worker", "", print), [], tmp_path / "turn", os.environ)
    assert "Traceback" in findings.failed
    assert "status 1" in findings.failed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hoard", "Choose from level,"),
        ("--repeats 0", "from 1 to 100"),
        ("--fast", "--fast"),
        ("kernels --out empty.rec/results", "empty.rec/results"),
        ("demo missing.rec", "missing.rec: cannot be read"),
        ("demo empty.rec", "holds no ticks"),
        ("demo empty.rec --size big", "such as 1280x720"),
        ("compare one", "required"),
        ("compare one two", "one: cannot be read"),
        ("compare one two --threshold nan", "not a percentage"),
    ],
)
def test_a_mistake_gets_one_message_and_writes_nothing(line, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_recording(tmp_path / "empty.rec", recording(0))
    assert main(line.split()) == 2
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert cause in errors
    assert [file.name for file in tmp_path.iterdir()] == ["empty.rec"]
