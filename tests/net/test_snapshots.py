"""What a client is shown, against what the server has."""

import numpy as np
import pytest

from engine.net.client import DELAY
from engine.net.replica import Replica
from engine.sim.tick import TICK
from tests.net.links import Weather
from tests.net.pond import LAYOUT, Rig


def test_a_client_has_the_near_entities_and_only_the_fields_that_travel():
    rig = Rig()
    rig.pond.stock(300, slot=np.arange(300) % 3, x=np.linspace(-90, 90, 300), colour=7, secret=5)
    rig.pond.near = [0, 2]
    rig.run(3)
    shown, true = rig.shown(), rig.true()
    assert shown["id"].tolist() == true["id"].tolist() and len(shown) == 201
    assert shown["x"] == pytest.approx(true["x"], abs=1 / 500)
    assert shown["colour"].tolist() == true["colour"].tolist()
    assert not shown["secret"].any()
    assert rig.client.replicas[0].rows[0]["id"] == rig.pond.fish.rows[rig.pond.players["ann"]]["id"]

    rig.pond.near = [0]
    rig.run(3)
    assert len(rig.shown()) == 101 and list(rig.client.notes) == [(0, 0)]


def test_steady_motion_costs_nothing_and_is_shown_on_every_tick():
    rig = Rig(Weather(delay=1, jitter=0, loss=0))
    rig.pond.stock(200, vx=np.arange(200) / 64)
    rig.run(60)
    before = rig.client.link.other.bytes_sent
    for _ in range(60):
        rig.run(1)
        assert rig.shown()["x"] == pytest.approx(rig.true()["vx"] * rig.client.now * TICK, abs=0.005)
    assert rig.client.link.other.bytes_sent - before < 20 * 60  # heads and events


def test_what_cannot_be_foreseen_is_interpolated_the_short_way_round():
    rig = Rig()
    (row,) = rig.pond.stock(1, heading=340)
    rig.run(30)
    seen = []
    for tick in range(1, 31):
        rig.pond.fish.rows["heading"][row], rig.pond.fish.rows["z"][row] = (340 + 2 * tick) % 360, tick / 8
        rig.run(1)
        halfway = rig.client.replicas[0].at(0.5)
        seen.append((*rig.shown()[0][["heading", "z"]].tolist(), float(halfway["z"][halfway["id"] == 1][0])))
    heading, z, z_halfway = np.array(seen[DELAY + 1 :]).T
    ticks = np.arange(2, 31 - DELAY)
    assert (heading - 340 - 2 * ticks + 180) % 360 - 180 == pytest.approx(0, abs=0.01)
    assert z == pytest.approx(ticks / 8, abs=0.001)
    assert z_halfway == pytest.approx((ticks - 0.5) / 8, abs=0.001)


@pytest.mark.parametrize("seed", range(3))
def test_after_churn_through_heavy_loss_the_client_ends_with_exactly_what_the_server_has(seed):
    rig, chance = Rig(Weather(seed, jitter=6, loss=0.3)), np.random.default_rng(seed)
    fish, colours = rig.pond.fish, {}
    rig.run(10)
    for _ in range(150):
        others = np.flatnonzero(fish.rows["id"])[1:]
        fish.remove(chance.choice(others, min(len(others), 3), replace=False))
        rows = rig.pond.stock(
            5, slot=chance.integers(0, 3, 5), vx=chance.normal(size=5), z=chance.normal(size=5)
        )
        fish.rows["colour"][rows] = fish.rows["id"][rows] % 10
        fish.rows["vx"][chance.choice(np.flatnonzero(fish.rows["id"]), 4)] = chance.normal(size=4)
        rig.pond.near = [0, int(chance.integers(1, 3))] if chance.random() < 0.05 else rig.pond.near
        rig.run(2)
        colours |= dict(rig.shown()[["id", "colour"]].tolist()[1:])
    assert len(colours) > 100 and all(colour == each % 10 for each, colour in colours.items())
    fish.used["vx"] = 0
    rig.run(400)
    shown, true = rig.shown(), rig.true()
    assert shown["id"].tolist() == true["id"].tolist()
    for field in ("x", "z", "vx"):
        assert shown[field] == pytest.approx(true[field], abs=1 / 500)


def test_with_too_much_to_say_the_nearest_go_first():
    rig = Rig(Weather(delay=0, jitter=0, loss=0))
    rig.pond.stock(500, z=np.random.default_rng(0).permutation(500))
    rig.run(3)
    assert 50 < len(rig.shown()) < 500
    assert rig.shown()["z"].max() == len(rig.shown()) - 2


def test_a_client_is_shown_no_more_than_its_seats_and_always_its_own_player():
    rig = Rig()
    rig.pond.stock(LAYOUT.seats + 50)
    rig.run(3)
    assert len(rig.shown()) == LAYOUT.seats
    assert rig.client.replicas[0].rows[0]["id"] == LAYOUT.seats + 51


def test_when_the_server_falls_silent_things_stop_within_half_a_second():
    rig = Rig(Weather(loss=0))
    rig.pond.stock(1, vx=1)
    rig.run(120)
    rig.weather.loss = 1
    rig.run(300)
    assert rig.shown()["x"][0] == pytest.approx(2.5, abs=0.1)


def test_notes_and_events_arrive_whatever_is_lost():
    rig = Rig(Weather(loss=0.5))
    rig.pond.notes[0, 0] |= {"door": b"shut", "wall": b"up"}
    rig.pond.notes[1, 0]["far"] = b"away"
    rig.run(30)
    assert rig.client.notes == {(0, 0): {"door": b"shut", "wall": b"up"}}
    rig.pond.notes[0, 0] = {"wall": b"down"}
    rig.run(30)
    assert rig.client.notes == {(0, 0): {"wall": b"down"}}
    assert np.frombuffer(rig.events, np.int32).tolist() == list(range(4, 55))


def test_a_replica_resumed_after_the_clock_has_leapt_goes_on_as_the_one_that_was_kept():
    kept, resumed = Replica(LAYOUT), Replica(LAYOUT)
    kept.postpone(500)
    resumed.resume(kept.keep())
    for replica in (kept, resumed):
        replica.take(np.array([5, 1, 1, 2], np.uint8), 0, 1, 510, 508.0)  # id 1, in seat 5
    assert resumed.rows["id"].tolist() == [0, 0, 0, 0, 0, 1] and resumed.keep() == kept.keep()
