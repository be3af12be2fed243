"""The rules on the engine's loop: turns, stored states and recordings."""

import msgspec
import pytest

from engine.sim.tick import Command
from game.doom.choices import MAPS, Order
from game.doom.launch import AGAIN, BUTTONS
from game.doom.players import careful, played
from game.doom.rules import GameLogic, Map
from game.doom.simulation import FIRST_REPEAT, NEXT_REPEAT, DoomSimulation, Fingers
from tests.doom.talking import COINS, dungeon, player
from tests.running import json_lines, run_game


def hold(simulation, order, ticks):
    for _ in range(ticks):
        simulation.step(Command(buttons=BUTTONS[order]))


def commands_of_a_game(crypt, seed):
    twin = GameLogic(crypt, seed)
    fingers = Fingers(played(careful(), twin), ticks_a_move=2)
    return list(iter(lambda: None if fingers.is_done else fingers.command(), None)), twin


def test_a_held_direction_repeats_until_it_meets_a_wall():
    simulation = DoomSimulation(dungeon("EP...#"), 0, "none")
    hold(simulation, Order.EAST, FIRST_REPEAT)
    assert player(simulation.logic) == (2, 0)
    hold(simulation, Order.EAST, 1 + NEXT_REPEAT)
    assert player(simulation.logic) == (4, 0)
    hold(simulation, Order.EAST, 200)
    assert [each.reply for each in simulation.log] == [("Success",)] * 3 + [("Fail",)]


def test_the_window_plays_the_terminals_game_and_a_restored_state_plays_on_alike():
    crypt = Map.read(MAPS["crypt"])
    commands, twin = commands_of_a_game(crypt, 4)
    first, second = DoomSimulation(crypt, 4, "hunter"), DoomSimulation(crypt, 4, "hunter")
    for tick, command in enumerate([*commands, Command(buttons=AGAIN), *commands[:200]]):
        if tick % 97 == 0:
            (second := DoomSimulation(crypt, 4, "hunter")).restore(first.snapshot())
        first.step(command), second.step(command)
        assert (first.state_hash(), first.snapshot()) == (second.state_hash(), second.snapshot())
        if tick == len(commands) - 1:
            assert (first.logic.ending, first.logic.moves, first.logic.gold) == ("escaped", twin.moves, 12)
    assert first.logic.seed == 5


@pytest.mark.parametrize(
    "damage", [{"player": 0}, {"player": 10**6}, {"bot": None}, {"last_seen": -1}, "seen", "tiles"]
)
def test_a_damaged_state_is_refused(damage):
    simulation = DoomSimulation(dungeon(COINS), 0, "hunter")
    snapshot = simulation.snapshot()
    if isinstance(damage, str):
        damaged = snapshot | {damage: snapshot[damage][1:]}
    else:
        damaged = snapshot | {
            "state": msgspec.msgpack.encode(msgspec.msgpack.decode(snapshot["state"]) | damage)
        }
    with pytest.raises(ValueError, match="cannot be as stored"):
        simulation.restore(damaged)
    assert simulation.snapshot() == snapshot


def test_a_game_by_keys_is_recorded_and_replays_exactly(tmp_path):
    coins, script, recording = tmp_path / "coins.txt", tmp_path / "keys.txt", tmp_path / "run.rec"
    keys = ["d", "space", "right", "pad_dpad_right", "pad_a", "l", "s", "down"]
    coins.write_text(COINS + "#######\n#B....#")
    script.write_text(
        "".join(f"{20 * turn} down {key}\n{20 * turn + 3} up {key}\n" for turn, key in enumerate(keys))
    )
    common = ("--headless", "--trace", "-")
    live = run_game(
        "doom", coins, "--seed", 1, "--ticks", 999, "--input", script, "--record", recording, *common
    )
    header, *states = json_lines(live.stdout)
    assert (header["win"], states[-1]["tick"], states[-1]["status"]) == (2, 141, "won")
    assert len({state["bot"]["x"] for state in states}) > 1
    coins.unlink()
    assert run_game("replay", recording, "--verify").returncode == 0
    assert run_game("replay", recording, *common).stdout == live.stdout
