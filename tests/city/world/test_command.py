"""`city` on the command line, and in the shell."""

import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from engine.scene.scene import Camera, Scene
from engine.sectors.shelf import Shelf
from engine.sim.tick import Command
from game.city.controls import RUN
from game.city.launch import CitySetup, city_game, save_path
from game.city.walker import sightseer
from game.shell.cli import main
from game.shell.entries.city_guide import THROUGH_DOORWAYS
from tests.city.world.wandering import doorways, player_of, put, travel
from tests.house.test_readiness import signatures
from tests.running import ROOT, json_lines
from tests.shell.visiting import visit


def test_the_same_input_gives_the_same_trace_and_a_recording_that_verifies_and_no_save(tmp_path, home, capfd):
    (tmp_path / "keys").write_text("0 down w\n0 down left_shift\n20 mouse -100 0\n")
    save_path(CitySetup()).write_bytes(b"never read")
    for name in "ab":
        outputs = ["--trace", f"{tmp_path / name}", "--record", f"{tmp_path / 'run.rec'}"]
        options = [
            "--headless",
            "--ticks",
            "40",
            "--hour",
            "18:30",
            "--afresh",
            "--input",
            f"{tmp_path / 'keys'}",
        ]
        assert main(["city", *options, *outputs]) == 0
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    header, first, *_, last = json_lines((tmp_path / "a").read_text())
    assert header == {"seed": 1, "size": 8} and (first["hour"], last["tick"]) == (18.5, 40)
    assert last["player"]["heading"] == 105 and last["player"]["z"] < first["player"]["z"] - 1
    assert len(last["sectors"]) == 13 and len(last["people"]) > 200
    assert main(["replay", f"{tmp_path / 'run.rec'}", "--verify"]) == 0
    assert [path.read_bytes() for path in home.iterdir()] == [b"never read"]


@pytest.mark.parametrize("words", ["--hour 25", "--hour nan", "--hour 7:75", "--sectors 1"])
def test_a_mistake_is_one_message(words, capfd):
    assert main(["city", "--headless", "--ticks", "0", *words.split()]) == 2
    assert words.split()[1] in capfd.readouterr().err


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("game.shell.entries", ("game.city.rules", "game.city.view", "engine.net", "sqlite3")),
        ("game.city.simulation", ("OpenGL", "glfw", "sounddevice", "collada", "trimesh", "engine.render")),
    ],
)
def test_what_is_not_imported(module, unwanted):
    program = f"import sys, {module}; print([name for name in {unwanted} if name in sys.modules])"
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, timeout=300
    )
    assert run.stdout == "[]\n", run.stderr


class BlankView:
    """The city's own takes seconds to load, and the visit below would load it four times."""

    models = ()

    def __init__(self, client, detail): ...
    def observe(self, events): ...

    def scene(self, blend, viewport):
        return Scene(Camera(np.zeros(3), np.array([0.0, 0.0, -1.0]), 1.0))


def test_through_a_doorway_and_back_and_then_afresh(monkeypatch):
    monkeypatch.setattr("game.city.view.view.CityView", BlankView)
    monkeypatch.setattr("game.city.launch.FILM", None)
    x, z, heading = next(place for game, place in doorways() if THROUGH_DOORWAYS[game] == "doom")

    def first(session):
        return session.entries["city"].programme(CitySetup())

    def scenario(visitor):
        yield []
        assert set(THROUGH_DOORWAYS) <= visitor.session.entries.keys()
        travel(visitor.simulation, (x // 64, z // 64))
        put(visitor.simulation, x, z, heading)
        yield from visitor.tap("e")
        yield from visitor.until(lambda: visitor.title == "Dungeon of Doom")
        yield from visitor.choose("Back to the Walled City")
        yield []
        assert player_of(visitor.simulation)[["x", "z"]].tolist() == pytest.approx((x, z), abs=0.5)
        yield from visitor.tap("escape")
        assert "Quarter" in visitor.menu.page.subtitle
        yield from visitor.choose("Main menu")
        yield []
        assert visitor.title == "The Walled City"
        yield from visitor.choose("Start afresh", "Start afresh")
        yield []
        assert visitor.simulation.world.tick < 9 and abs(player_of(visitor.simulation)["z"] - z) > 2

    visit(scenario, first=first, size=(160, 90), quality="low")
    assert save_path(CitySetup()).with_name("old-city-1-8.sqlite").exists()


def wander():
    city = city_game(CitySetup(size=4)).start()
    city.step(Command())
    ready, walker = signatures(), sightseer(city.client)
    for tick in range(1500):
        city.step(walker.command()._replace(buttons=RUN | 1 << tick // 40 % 6))
    city.restore(city.snapshot())
    city.step(Command())
    late = {name for name, _ in signatures() - ready} - {"fill_field"}  # which only the bot uses
    assert not late, late


def test_no_kernel_of_the_rules_is_first_reached_in_play():
    program = "from tests.city.world.test_command import wander; wander()"
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, timeout=390
    )
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("words", [["city"], ["city", "--afresh"]])
def test_a_second_copy_is_refused_before_it_opens_a_window_or_moves_the_save(words, capsys, monkeypatch):
    monkeypatch.delattr("game.shell.commands.city.play")
    with closing(Shelf(save_path(CitySetup()))):
        assert main(words) == 2
    assert "in use" in capsys.readouterr().err
    assert save_path(CitySetup()).exists()
