"""Reaching over a border between two servers, and bumping into somebody across it."""

import numpy as np
import pytest

from engine.sim.tick import Command
from game.city.controls import GIVE, PUT_DOWN, SWING, USE
from game.city.rules.events import HURT
from game.city.rules.things.kinds import NAMES
from harness.shuttles import census
from tests.city.cluster.federation import FORWARD, Federation


def at_the_border(count):
    """Ann stands 0.8 m from it, and the other block has loaded what is before her."""
    city = Federation(count)
    city.run(30)
    record(city, city.person)["x"] = city.crossing.place[0] - 0.8
    return city


def record(city, entity):
    tables = [table for _, table in city.districts[city.block_with(entity)].world.tables]
    return next(table.rows[row] for table in tables if (row := table.row_of(entity)) is not None)


def stand_beyond(city, metres):
    world, place = city.districts[1].world, city.crossing.before(-metres)
    slot = world.terrain.slots[place[0] // 64, place[1] // 64]
    person = int(world.people.rows["id"][world.add_people(slot, [0], [place], [180])[0]])
    city.run(12)
    return person


def test_a_player_picks_up_a_stone_from_over_a_border():
    with at_the_border(2) as city:
        border, player = city.crossing.place[0], record(city, city.person)
        stock = city.districts[0].world.systems[0].stock
        stock.set_down(stock.held_by(player), (border + 0.1, player["y"] + 0.05, player["z"]))
        city.run(15)
        assert city.block_with(city.stone) == 1 and not city.ann.player["holding"]
        city.run(4, Command(buttons=USE))
        city.run_until(lambda: city.ann.player["holding"] == city.stone)
        city.run_until(lambda: city.block_with(city.person) == city.block_with(city.stone) == 0)
        assert city.ann.player["x"] < border and max(census(city.districts.values()).values()) == 1
        city.run(1, Command(buttons=PUT_DOWN))
        city.run_until(lambda: not city.ann.player["holding"])


@pytest.mark.parametrize("count", [1, 2])
def test_a_player_strikes_somebody_over_a_border_gives_to_them_and_cannot_run_through_them(count):
    with at_the_border(count) as city:
        other = stand_beyond(city, 0.3)
        record(city, city.stone)["kind"] = NAMES.index("stick")
        city.run(1, Command(buttons=SWING))
        events = np.concatenate([city.districts[1].events.copy() for _ in map(city.run, [1] * 70)])
        assert events[events["kind"] == HURT][["subject", "other"]].tolist() == [(other, city.person)]
        city.run(1, Command(buttons=GIVE))
        city.run_until(lambda: record(city, other)["holding"] == city.stone)
        city.run_until(lambda: city.block_with(city.person) == 0)

        record(city, other)["x"] = (start := city.crossing.place[0] + 0.05)
        record(city, city.person)["x"] = start - 1
        city.run_until(
            lambda: city.block_with(city.person) != 0 or record(city, other)["x"] > start + 0.2, FORWARD
        )
        assert city.block_with(city.person) == 0
        assert np.subtract(record(city, other)["x"], record(city, city.person)["x"]) > 0.2


def test_a_lent_player_keeps_her_load_when_that_server_dies():
    with at_the_border(2) as city:
        stand_beyond(city, 0.3)
        record(city, city.stone)["kind"] = NAMES.index("stick")
        city.run(1, Command(buttons=SWING))
        city.run(40)
        assert city.block_with(city.person) == city.block_with(city.stone) == 1
        city.kill(1)
        city.run_until(lambda: city.block_with(city.person) == 0)
        counts = census(city.districts.values())
        assert record(city, city.person)["holding"] == city.stone and counts[city.stone] == 1
