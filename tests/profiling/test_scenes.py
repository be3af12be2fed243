"""Choosing scenes, and whether they stage what they say."""

import pytest

import scenes
from engine.sim.tick import Command
from game.house.rules.actors import PAST
from harness.arguments import parse_arguments
from harness.catalogue import chosen_scenes, offered_scenes
from harness.hordes import LastStand, hall_game
from scenes import hordes, past_lives


def chosen(*words):
    arguments = parse_arguments(list(words))
    return [
        scene.name for scene in chosen_scenes(offered_scenes(arguments), arguments.names, arguments.quick)
    ]


def test_a_name_picks_itself_or_else_all_that_begin_with_it():
    assert chosen("horde-100") == ["horde-100"]
    assert chosen("horde-1", "horde-1000") == ["horde-100", "horde-1000", "horde-10000"]


def test_long_scenes_run_only_when_asked_for():
    usual = chosen()
    assert len(set(usual)) == len(usual)
    assert "ten-minutes" not in usual
    assert set(usual) - set(chosen("--quick")) == {"start-compile"}
    assert chosen("ten-minutes", "--quick") == ["ten-minutes"]


def test_a_new_file_is_a_new_scene(tmp_path, monkeypatch):
    (tmp_path / "attic.py").write_text(
        "from harness.scene import Scene\nSCENES = [Scene('attic', '', print)]\n"
    )
    monkeypatch.setattr(scenes, "__path__", [*scenes.__path__, str(tmp_path)])
    assert "attic" in chosen()


@pytest.mark.parametrize("zombies", [1, 300])
def test_a_whole_horde_hunts_after_the_warm_up_and_nobody_falls(zombies):
    simulation = hall_game(zombies, seed=5).start()
    player = LastStand(simulation)
    for _ in range(hordes.WARM_UP):
        simulation.step(player.command())
    assert simulation.actors.hunting.sum() == zombies
    for _ in range(600):
        simulation.step(player.command())
    assert simulation.actors.health[0] < simulation.actors.full_health[0]
    assert simulation.life == 1
    assert (simulation.actors.health > 0).all()


def test_a_hall_follows_its_seed():
    assert hall_game(50, 1).setup == hall_game(50, 1).setup
    assert hall_game(50, 1).setup["map_rows"] != hall_game(50, 2).setup["map_rows"]


def test_past_lives_stand_for_as_long_as_they_lived():
    simulation = hall_game(10, seed=1).start()
    for bearing in (-30, 0, 30):
        past_lives.live_and_die(simulation, 50, bearing)
    for _ in range(50):
        simulation.step(Command())
    selves = (simulation.actors.kind == PAST) & (simulation.actors.health > 0)
    assert sorted(simulation.actors.heading[selves] % 360) == [0, 30, 330]
