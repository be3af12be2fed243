"""Races, and the checks that keep them honest. Those that need a peer skip without it."""

import importlib
import json
import subprocess
import sys

import pytest

from engine.core.files import asset_path
from harness.cli import main
from peers.race import Runner, WrongAnswerError, race
from tests.running import ROOT, environment

SMALL_MAP = "type octile\r\nheight 4\r\nwidth 5\r\nmap\r\n.....\r\n.@@..\r\n...@.\r\n.....\r\n"


def needs(*modules):
    missing = [module for module in modules if not importlib.util.find_spec(module)]
    return pytest.mark.skipif(bool(missing), reason=f"{' and '.join(missing)}: not installed")


def test_runners_take_turns_and_a_wrong_answer_voids_the_race():
    turns = []
    ours, peer = (
        Runner(name, lambda name=name: turns.append(name), lambda _: len(turns) < 6) for name in "AB"
    )
    with pytest.raises(WrongAnswerError, match="B gave a wrong answer"):
        race("Sums", ours, [peer], None)
    assert turns == list("ABABAB")


def test_a_missing_peer_gives_the_install_line(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pyb2d3", None)
    assert main(["peers", "discs"]) == 2
    errors = capsys.readouterr().err
    assert "needs pyb2d3" in errors
    assert "pip install -e '.[peers]'" in errors


@needs("dijkstra3d", "pyastar2d", "w9_pathfinding", "scipy")
@pytest.mark.parametrize(
    ("module", "name"), [("paths", "One path, yard"), ("fields", "Distance field, yard")]
)
def test_a_users_map_is_raced_on(module, name, tmp_path):
    (tmp_path / "yard.map").write_bytes(SMALL_MAP.encode())
    assert [result.name for result in importlib.import_module(f"peers.{module}").races([tmp_path])] == [name]


@needs("dijkstra3d", "scipy", "panda3d")
def test_bad_files_are_refused_before_any_race(tmp_path, capsys):
    (tmp_path / "bad.map").write_text("....\n")
    assert main(["peers", "fields", "--maps", str(tmp_path)]) == 2
    assert main(["peers", "crowd", "--model", str(asset_path("models", "characters", "random_2.dae"))]) == 2
    errors = capsys.readouterr().err
    assert "bad.map: is not a MovingAI map" in errors
    assert "random_2.dae: has no animation" in errors


CROWD_CHECKS = """
import json
from engine.core.files import asset_path
from game.lab.viewer import ViewerSetup
from peers.crowd import Crowd
from peers.silhouettes import agreement

model = str(asset_path("models", "characters", "random.dae"))
drawn = agreement(model)
crowd = Crowd(ViewerSetup(model, 8), (64, 48))
panda = crowd.in_panda().draw_frames(7)
on_time = crowd.is_posed_in_panda(panda)
panda.seconds += 0.5
print(json.dumps([drawn, on_time, crowd.is_posed_in_panda(panda)]))
"""


@needs("panda3d")
@pytest.mark.skipif(sys.platform != "linux", reason="Panda3D is opened through EGL")
def test_panda_draws_the_same_crowd_and_a_late_pose_is_caught():
    variables = environment(PYTHONPATH=str(ROOT / "profiling"))
    output = subprocess.check_output(
        [sys.executable, "-c", CROWD_CHECKS], cwd=ROOT, env=variables, timeout=600
    )
    drawn, on_time, late = json.loads(output)
    assert drawn > 0.97
    assert (on_time, late) == (True, False)
