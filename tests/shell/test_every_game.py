"""What the engine expects of any game, asked of all five under random input."""

import json
from pathlib import Path

import numpy as np
import pytest

from harness.monkey import PLAYGROUNDS, Monkey

SEED, TICKS = 3, 240
RELEASED = Path(__file__).with_name("version_1_recordings")  # never to be made again
AT_THEIR_ENDS = {  # as release 0.1.0 traced them
    "crawl": (lambda end: (end["x"], end["y"], end["heading"]), (19.8, 16.31, 88.5)),
    "doom": (lambda end: (end["x"], end["y"], end["bot"]["x"], end["moves"]), (17.5, 8.5, 6.5, 5)),
    "play": (lambda end: (end["entities"][0]["score"], end["entities"][0]["lives"]), (50, 3)),
    "city": (lambda end: [end["player"][axis] for axis in "xyz"], (225.95, 18.17, 294.09)),
}


@pytest.mark.parametrize("name", PLAYGROUNDS)
def test_a_run_repeats_from_its_seed_or_from_a_snapshot_with_nobody_in_a_wall(name):
    game, count_in_walls = PLAYGROUNDS[name](SEED)
    first = game.start()
    monkey, commands, hashes = Monkey(first, game.bindings, SEED), [], []
    for tick in range(TICKS):
        if tick == TICKS // 2:
            halfway = first.snapshot()
        commands.append(monkey.command())
        first.step(commands[-1])
        hashes.append(first.state_hash())
        assert tick % 30 or count_in_walls(first) == 0

    def hashes_after(simulation, commands):
        return [(simulation.step(command), simulation.state_hash())[1] for command in commands]

    assert len(set(hashes)) > 5
    second = game.start()
    assert hashes_after(second, commands) == hashes
    second.restore(halfway)
    assert hashes_after(second, commands[TICKS // 2 :]) == hashes[TICKS // 2 :]


def test_the_judge_of_walls_allows_a_graze_and_no_more():
    game, count_in_walls = PLAYGROUNDS["house"](SEED)
    house = game.start()
    row, column = np.argwhere(house.plan.walkable[:, 1:] & ~house.plan.walkable[:, :-1])[0]
    for gap, expected in ((0.27, 0), (0.23, 1)):
        house.actors.position[0] = column + 1 + gap, row + 0.5
        assert count_in_walls(house) == expected


@pytest.mark.parametrize("name", AT_THEIR_ENDS)
def test_a_recording_of_version_1_plays_to_the_same_end(game, name):
    status, trace, _ = game(f"replay --headless --trace - {RELEASED / name}.rec")
    end, (read, expected) = json.loads(trace.splitlines()[-1]), AT_THEIR_ENDS[name]
    assert (status, end["tick"]) == (0, 250)
    assert read(end) == pytest.approx(expected, abs=0.01)
