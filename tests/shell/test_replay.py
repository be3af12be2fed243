"""`--record` and `replay`, on the real games, with no window."""

import gzip
import random
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest

from engine.app.game import RunOptions
from engine.app.headless import run_headless
from engine.app.loop import Run
from engine.sim.recording import read_recording, write_recording
from engine.sim.tick import Command
from game.house.launch import HouseSetup, house_game
from game.house.rules import player
from game.shell.replaying.session import Replay
from tests.running import ROOT, json_lines

SAMPLE = ROOT / "tests/shell/version_1.rec"
# The life, x and y at each of its stored states.
SAMPLE_PLACES = {
    0: (1, 19.5, 4.5),
    120: (1, 18.3, 8.29),
    240: (2, 19.5, 4.5),
    360: (2, 18.3, 10.58),
    480: (2, 20.7, 15.8),
}
WALK_THEN_RUN = "house --headless --map corridor.txt --input in.txt --set player_speed=1 --ticks 400"


def eastings(trace):
    return [line["actors"][0]["x"] for line in json_lines(trace)[1:]]


@pytest.fixture
def walked(game):
    """The player's x at each tick of `a.rec`."""
    Path("in.txt").write_text("0 down w\n150 down left_shift\n")
    return eastings(game(f"{WALK_THEN_RUN} --record a.rec --trace -")[1])


def test_a_recording_replays_the_same_run_without_its_map(game, walked):
    Path("corridor.txt").unlink()
    status, trace, message = game("replay a.rec --headless --trace -")
    assert (status, eastings(trace), message) == (0, walked, "")
    assert game("replay a.rec --verify") == (0, "", "a.rec: all 400 ticks match.\n")
    assert "400 ticks" in game("check a.rec")[1]
    assert len(eastings(game("replay a.rec --headless --ticks 9 --trace -")[1])) == 10


def test_under_a_changed_rule_it_names_the_tick_and_plays_by_its_stored_states(game, walked, monkeypatch):
    monkeypatch.setattr(player, "RUN_FACTOR", 3)
    status, trace, message = game("replay a.rec --verify --trace -")
    assert (status, len(eastings(trace))) == (1, 152)
    assert "differs at tick 151." in message

    status, trace, message = game("replay a.rec --headless --trace - --record again.rec")
    ahead = (
        np.subtract(eastings(trace), walked) * 60
    )  # one for each tick of running since the last stored state
    assert ahead[[150, 240, 241, 360, 361]] == pytest.approx([0, 90, 1, 120, 1], abs=0.05)
    assert status == 0
    assert "differs at tick 151." in message
    assert game("replay again.rec --verify")[0] == 0


def test_verifying_checks_the_stored_states_too(game, walked):
    recording = read_recording(Path("a.rec"))
    recording.states[2].parts["state"] = recording.states[1].parts["state"]
    write_recording(Path("a.rec"), recording)
    status, _, message = game("replay a.rec --verify")
    assert (status, "differs at tick 240." in message) == (1, True)


class Restless:
    """Presses everything at random: it gives up lives, opens the map and restarts the level."""

    def __init__(self):
        self.chance, self.held = random.Random(3), Command()

    def command(self):
        if self.chance.random() < 0.03:
            self.held = Command(
                1, self.chance.uniform(-1, 1), self.chance.uniform(-2, 2), 0, self.chance.getrandbits(5)
            )
        return self.held


def test_a_resumed_run_of_many_lives_verifies_and_can_be_sought_anywhere(game):
    house, source = house_game(HouseSetup(5, level=4)), Restless()
    resumed, states = house.start(), {}
    for _ in range(500):
        resumed.step(source.command())

    def is_over(run):
        if run.ticks % 211 == 0:
            states[run.ticks] = resumed.trace_state()
        return run.ticks == 1500

    options = RunOptions(record=Path("a.rec"))
    run_headless(replace(house, start=lambda: resumed), options, lambda *_: Run(resumed, source, is_over))
    assert states[1477]["life"] > states[0]["life"] > 1
    assert game("replay a.rec --verify")[0] == 0
    replay = Replay(Path("a.rec"))
    replay.playback.begin(simulation := replay.game.start())
    for tick in random.Random(1).sample(sorted(states), len(states)):
        replay.playback.seek(tick)
        assert simulation.trace_state() == states[tick]


def test_the_viewer_is_recorded_too(game):
    Path("in.txt").write_text("0 down d\n9 down space\n")
    model = ROOT / "models/characters/survivor.dae"
    original = game(f"view {model} --headless --input in.txt --ticks 130 --record a.rec --trace -")
    assert game("replay a.rec --verify --trace -")[:2] == original[:2]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"game": "chess"}, "'chess'"),
        ({"setup": {"seed": "x"}}, "faulty set-up"),
        ({"states": [{"tick": 0, "hash": 0, "parts": {"state": [0]}}]}, "tick 0 that cannot be used"),
    ],
)
def test_what_only_the_game_can_judge_is_refused_too(game, walked, changes, said):
    fields = msgspec.msgpack.decode(gzip.decompress(Path("a.rec").read_bytes()))
    Path("a.rec").write_bytes(gzip.compress(msgspec.msgpack.encode(fields | changes)))
    for line in ("replay a.rec --verify", "check a.rec"):
        status, _, message = game(line)
        assert (status, said in message, message.count("\n")) == (2, True, 1)


def test_damage_inside_the_stored_states_never_crashes_the_game(game):
    game("house --headless --seed 2 --level 4 --bot --ticks 130 --record a.rec")
    chance, statuses = random.Random(1), set()
    for _ in range(60):
        recording = read_recording(Path("a.rec"))
        piece = bytearray(recording.pieces[index := chance.randrange(len(recording.pieces))])
        piece[chance.randrange(len(piece))] = chance.randrange(256)
        recording.pieces[index] = bytes(piece)
        write_recording(Path("b.rec"), recording)
        statuses.add(game("replay b.rec --headless")[0])
    assert statuses == {0, 2}


def test_a_recording_of_version_1_opens_and_plays_by_its_stored_states_whatever_the_rules(game):
    status, trace, _ = game(f"replay --headless --trace - {SAMPLE}")
    ticks = [line for line in json_lines(trace) if "tick" in line]
    assert (status, len(ticks)) == (0, 601)
    for tick, (life, x, y) in SAMPLE_PLACES.items():
        now = ticks[tick + 1]
        assert (now["life"], now["actors"][0]["x"], now["actors"][0]["y"]) == pytest.approx(
            (life, x, y), abs=0.2
        )
