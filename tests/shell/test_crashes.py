"""Faults that are put into the game on purpose, and the reports that they leave."""

import subprocess
import sys
from pathlib import Path

import pytest

from engine.app import outputs
from engine.sim.recording import read_recording
from game.house.rules import HouseSimulation
from game.house.rules.player import Player
from game.house.view.view import HouseView
from tests.running import ROOT, environment

IN_CORRIDOR = "house --headless --map corridor.txt --input in.txt --set player_speed=1"
PICTURE = "--screenshot a.png --size 64x48 --quality low"


@pytest.fixture
def logs(game, tmp_path, monkeypatch):
    monkeypatch.setenv("AFTERIMAGE_HOME", str(tmp_path / "home"))
    Path("in.txt").write_text("0 down w\n700 mouse 0 50\n800 up w\n")
    return tmp_path / "home/logs"


def named_files(result):
    status, _, message = result
    assert (status, "Traceback" in message) == (1, False)
    return [Path(line.strip()) for line in message.splitlines()[1:]]


@pytest.fixture
def fault_in_rules(monkeypatch):
    def obey(player, command, real=Player.obey):
        real(player, command)
        if command.tilt:
            raise ZeroDivisionError(f"at {player._actors.position[0]}")

    monkeypatch.setattr(Player, "obey", obey)


def test_the_last_minutes_lead_to_the_same_exception(game, logs, fault_in_rules, monkeypatch):
    monkeypatch.setattr(outputs, "CRASH_TICKS", 300)
    log, recording = named_files(game(f"{IN_CORRIDOR} {PICTURE} --ticks 900"))
    assert (log.parent, len(read_recording(recording).rows)) == (logs, 701 - 240)
    text = log.read_text()
    for said in (IN_CORRIDOR, "numba: 0.", "Python: 3.", "GL device: ", "3.3", "in obey"):
        assert said in text
    assert text.splitlines()[-1].startswith("ZeroDivisionError: at [14.16")

    again, _ = named_files(game(f"replay {recording} --verify"))
    assert again != log
    assert again.read_text().splitlines()[-1] == text.splitlines()[-1]
    monkeypatch.undo()
    assert game(f"replay {recording} --verify")[0] == 0


def test_the_file_that_was_asked_for_has_the_fatal_tick_too(game, logs, fault_in_rules):
    named_files(game(f"{IN_CORRIDOR} --record a.rec"))
    assert len(read_recording(Path("a.rec")).rows) == 701


def test_a_fault_in_the_view_is_reproduced(game, logs, monkeypatch):
    def observe(view, events, real=HouseView.observe):
        real(view, events)
        assert simulations[-1].pitch == 0, f"at {simulations[-1].life_ticks}"

    def start(simulation, *setup, real=HouseSimulation.__init__, **more):
        real(simulation, *setup, **more)
        simulations.append(simulation)

    simulations = []
    monkeypatch.setattr(HouseSimulation, "__init__", start)
    monkeypatch.setattr(HouseView, "observe", observe)
    _, recording = named_files(game(f"{IN_CORRIDOR} {PICTURE}"))
    assert "(AssertionError: at 701)" in game(f"replay {recording} --headless {PICTURE}")[2]


def test_a_game_that_cannot_start_is_reported_with_its_set_up(game, logs, monkeypatch):
    monkeypatch.setattr(HouseSimulation, "__init__", lambda _, seed, *setup, **more: {}[seed])
    _, recording = named_files(game("house --headless --ticks 1 --seed 77"))
    assert "(KeyError: 77)" in game(f"replay {recording} --verify")[2]


def test_only_the_latest_reports_are_kept_and_other_files_are_left(game, logs, fault_in_rules):
    logs.mkdir(parents=True)
    for name in ("crash-notes", *(f"crash-202001{day}-120000-1" for day in range(10, 25))):
        (logs / f"{name}.log").touch()
        (logs / f"{name}.rec").touch()
    log, _ = named_files(game(IN_CORRIDOR))
    kept = {"crash-notes", log.stem, *(f"crash-202001{day}-120000-1" for day in range(16, 25))}
    assert sorted(file.stem for file in logs.iterdir()) == sorted(2 * [*kept])


def test_with_no_log_folder_the_report_goes_to_a_temporary_one(game, logs, fault_in_rules, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(logs.parent.parent))
    logs.parent.touch()
    assert [file.stat().st_size > 100 for file in named_files(game(IN_CORRIDOR))] == [True, True]


NATIVE = """
import os, sys
from engine.app import crash
def doomed():
    exec(sys.argv[1])
with crash.logging_native_faults():
    doomed()
"""


def test_a_native_fault_is_logged_and_pointed_out_by_the_next_run(logs):
    def run(statement):
        words = [sys.executable, "-c", NATIVE, statement]
        return subprocess.run(
            words, cwd=ROOT, env=environment(), capture_output=True, text=True, timeout=60
        ).stderr

    run("os.abort()")
    message = run("os._exit(9)")
    assert run("pass") == ""
    (log,) = logs.iterdir()
    assert str(log) in message
    assert "in doomed" in log.read_text()
