"""Crossing the borders between servers, and what is seen and heard over them."""

import json
import math

import msgspec
import numpy as np
import pytest

from engine.net.cluster.tenure import LEASE
from engine.sim.tick import TICK, Command
from game.city.breeding.keeping import OWN_POOL, PARCEL, kept
from game.city.breeding.pool import SHIPPED, read_pool, unpacked
from game.city.controls import RUN
from game.city.rules.events import BLAST, DANGER, NOISE, TALK, emit
from game.city.rules.systems import SYSTEMS
from game.city.rules.tables import PERSON
from game.city.rules.terrain import key_at
from game.city.rules.things.kinds import RESTING
from game.city.together.cluster.neighbours import by_urgency
from game.city.together.identity import visitor
from harness.shuttles import census
from tests.city.cluster.federation import FORWARD, Federation
from tests.net.links import Weather


def near_ids(client):
    rows = [client.people, client.things]
    away = [np.hypot(each["x"] - client.player["x"], each["z"] - client.player["z"]) for each in rows]
    return {int(each) for table, far in zip(rows, away, strict=True) for each in table["id"][far < 25]} - {0}


@pytest.mark.parametrize(("count", "weather"), [(1, None), (2, Weather(delay=8, jitter=0, loss=0))])
def test_a_player_runs_over_a_border_and_back_and_sees_no_seam(count, weather):
    with Federation(count, weather=weather) as city:
        city.run(90)
        ann, border, shown = city.ann, city.crossing.place[0], near_ids(city.ann)
        assert {city.block_with(each) for each in shown} >= {0, 1}
        for block, forward in ((1, 1), (0, -1)):
            path = []
            for tick in range(110):
                city.run(1, Command(forward=forward * (tick < 42), buttons=RUN))
                path.append(float(ann.player["x"]) * forward)
                assert ann.player["holding"] == city.stone and ann.player["id"] == city.person
                assert shown <= {*ann.people["id"].tolist(), *ann.things["id"].tolist()}
            assert np.diff(path).min() > -0.005 and np.diff(path).max() < 4.5 * TICK  # never pulled back
            assert city.block_with(city.person) == city.block_with(city.stone) == block
            assert (ann.player["x"] - border) * forward > 1
        ticks = [server.realm.tick for server in city.servers]
        assert max(ticks) - min(ticks) <= 3 and ann.hour == pytest.approx(11 + ticks[0] / 3600, abs=0.01)
        assert not ann.connection.hearsay.lines


def test_a_thrown_stone_flies_on_over_a_border_as_it_would_have():
    with Federation(2) as city:
        city.run(60)
        world = city.districts[0].world
        row = world.things.row_of(city.stone)
        x, y, z = world.things.rows[["x", "y", "z"]][row].item()
        world.systems[0].stock.release(row, (x, y + 1, z), (4.0, 2.0, 0.0))
        for _ in range(40):
            city.run(1)
            assert np.count_nonzero(city.ann.things["id"] == city.stone) == 1
        things = city.districts[1].world.things
        stone = things.rows[things.row_of(city.stone)]
        assert stone["x"] - x == pytest.approx(4.0 * 40 * TICK, abs=0.15)
        city.run_until(lambda: stone["state"] == RESTING)
        assert census(city.districts.values())[city.stone] == 1


@pytest.mark.parametrize(("block", "ticks"), [(0, 0), (0, 2), (1, 1), (1, 3)])
def test_a_player_carries_on_with_her_stone_when_a_server_dies_as_she_crosses(block, ticks):
    with Federation(2) as city:
        city.run_until(lambda: city.block_with(city.person) != 0, FORWARD)
        city.run(ticks)
        city.kill(block)
        city.run_until(lambda: len(city.districts) == 4 and city.block_with(city.person) is not None)
        city.run_until(lambda: city.block_with(city.person) == 1 and not city.ann.connection.unheard, FORWARD)
        city.run(30)
        counts = census(city.districts.values())
        assert counts[city.person] == counts[city.stone] == max(counts.values()) == 1
        assert city.ann.player["holding"] == city.stone and city.ann.connection.unheard < 4


def test_a_player_whose_server_vanishes_without_a_word_is_playing_again_once_its_lease_is_over():
    with Federation(2) as city:
        city.run(30)
        city.kill(0, silently=True)
        city.run(round((LEASE + 0.8) / TICK))
        assert city.ann.connection.unheard < 4 and city.ann.player["holding"] == city.stone


def test_damaged_messages_between_servers_harm_no_server_and_no_player():
    with Federation(2) as city:
        nowhere = b"\xff" * PERSON.itemsize
        damaged = {
            "here": {"name": "x", "address": ["a b", 1], "time": 0},
            "roll.x": {"": -1},
            "chat.x": ["x" * 99, "hello"],
            "moving.1": {"block": 1, "players": [], "sights": [[0, nowhere, b""]]},
            "moving.3": {"block": 3, "players": [[2**40, 0]], "sights": [[0, b"", b""]]},
            "still.1": {"key": [2, 1], "things": b"abc", "notes": {}},
            "events.0": b"abc",
            "post.0": [3, 0, 1, b"abc"],
        }
        for subject, message in damaged.items():
            for data in (msgspec.msgpack.encode(message), b"\xc1"):
                city.exchange.buses[0].publish(subject, data)
        city.run_until(lambda: city.block_with(city.person) == 1, FORWARD)
        city.run(30)
        assert city.ann.connection.unheard < 4 and not city.ann.connection.hearsay.lines


def test_events_cross_by_their_reach_and_the_urgent_go_first():
    with Federation(2) as city:
        city.run(90)
        (x, z), log = city.crossing.place, city.districts[1].world.log
        for kind, east, reach in ((200, 1, TALK), (201, 1, NOISE), (202, 65, NOISE), (203, 65, BLAST)):
            emit(log, kind, 0, 0, 0.0, (x + east, 0.0, z), reach)
        heard = city.run(12)
        assert heard[["kind", "reach"]].tolist() == [(203, BLAST - 2), (201, 0)]
    heard["kind"][1] = DANGER
    assert by_urgency(heard)["kind"].tolist() == [DANGER, 203]


def test_a_visitor_on_another_server_is_seen_and_heard_and_then_forgotten_and_the_folk_cross_too():
    with Federation(4, SYSTEMS) as city:
        bob = city.join(visitor("bob"), city.servers[0])
        home = city.block_with(bob.player["id"])
        assert key_at(bob.player["x"], bob.player["z"]) == city.atlas.plan.start_key
        world, (x, z) = city.districts[home].world, city.crossing.before(-1.5)
        city.run_until(lambda: key_at(x, z) in world.terrain.slots)
        row = world.people.row_of(bob.player["id"])
        world.people.rows["x"][row], world.people.rows["z"][row] = x, z
        stroller = np.flatnonzero((world.people.used["id"] != 0) & (world.people.used["player"] == 0))[0]
        world.people.rows["x"][stroller], world.people.rows["z"][stroller] = x + 1, z
        stroller = int(world.people.rows["id"][stroller])
        city.run(20)
        assert city.block_with(stroller) == 1
        city.run(70)
        bob.connection.say("hello")
        city.run(10)
        assert city.block_with(bob.player["id"]) == 1 != home
        assert city.ann.connection.hearsay.present == {"shuttle0": city.person, "bob": bob.player["id"]}
        assert city.ann.connection.hearsay.lines[-1].text == "hello"
        (seen,) = city.ann.people[city.ann.people["id"] == bob.player["id"]]
        assert math.dist(seen[["x", "z"]].item(), bob.player[["x", "z"]].item()) < 0.2
        city.joined.pop().close()
        city.run(220)
        assert list(city.ann.connection.hearsay.present) == ["shuttle0"]
        assert all(list(each.whereabouts) == ["guest shuttle0"] for each in city.districts.values())
        assert max(census(city.districts.values()).values()) == 1


def test_a_pool_that_one_server_brings_reaches_those_who_join_another():
    genome = {"nodes": [[key, 0.5] for key in range(4)], "links": [[-8, 1, 1.0]], "dormant": []}
    champion = {"score": 99.0, "generation": 1, "genome": genome}
    with Federation(1) as city:
        kept(OWN_POOL).parent.mkdir(parents=True)
        kept(OWN_POOL).write_text(json.dumps({"kind": "courier pool", "version": 1, "champions": [champion]}))
        city.start()
        city.run_until(lambda: len({server.pool.value for server in city.servers}) == 1)
        parcels = city.join(visitor("Bo"), city.servers[0]).connection.parcels
        city.run_until(lambda: PARCEL in parcels)
        best, *others = unpacked(parcels[PARCEL])
    assert best.score == 99 and tuple(others) == read_pool(SHIPPED)[:5]
