"""Couriers in the city, and their pool on its way to a client."""

import math

import numpy as np
import pytest

from engine.core.atomic import write_atomically
from engine.sim.tick import Command
from game.city.breeding import couriers as system
from game.city.breeding import genome as g
from game.city.breeding.couriers import A_PLAYER, Couriers, couriers_of
from game.city.breeding.errand import ARRIVED, RUNNING, TIME_ALLOWED
from game.city.breeding.keeping import OWN_POOL, hand_out, keep_received, kept, own_pool, received_pools
from game.city.breeding.pool import SHIPPED, Champion, packed, read_pool, unpacked
from game.city.breeding.report import RANDOM_BOT, STRAIGHT_BOT
from game.city.breeding.senses import sense
from game.city.launch import CitySetup, saved_city_game
from game.city.rules.events import DANGER, NOISE, emit
from game.city.rules.land import Land
from game.city.rules.player import RUN_SPEED
from game.city.rules.tables import PERSON
from game.city.simulation import CitySimulation
from game.shell.cli import main
from tests.city.together.gathering import Gathering
from tests.city.world.wandering import atlas, run, travel

MINE = packed([Champion(1.0, 1, STRAIGHT_BOT)])
ALONE = packed([Champion(1.0, 1, STRAIGHT_BOT)], alone=True)


def test_what_a_courier_senses():
    land, people, senses = Land.with_room_for(1), np.zeros(3, PERSON), np.zeros(g.SENSES)
    land.directory[0, 0], land.walkable[0, 10:, 17:] = 0, True
    people["id"], people["heading"] = 1, 90  # facing north, 4 m from that wall and 3 m from the west's
    people["x"], people["z"] = (20, 20.5, 20), (14, 13, 15)  # one is ahead on the right, and one behind
    sense(land, people, people[0], 10.0, 14.0, senses)
    near, far = math.radians(20), math.radians(50)
    metres = 8, 4 / math.cos(far), 4 / math.cos(near), 4, 4 / math.cos(near), 3 / math.sin(far), 3
    assert senses[: len(metres)] == pytest.approx(1 - np.array(metres) / 8)
    assert senses[[g.GOAL_LEFT, g.GOAL_AHEAD, g.GOAL_NEAR, g.GOAL_WALLED]] == pytest.approx(
        [1, 0, 0.5, 5 / 8]
    )
    assert senses[[g.CROWD_LEFT, g.CROWD_RIGHT]] == pytest.approx([0, 1 - math.sqrt(2) / 3])


def test_a_few_run_errands_through_the_crowd_no_faster_than_a_player_and_follow_the_player():
    city = CitySimulation(atlas())
    (couriers,), people = couriers_of(city.world), city.world.people.rows
    arrivals, carried, stages = 0, False, couriers.errands["stage"].copy()
    for _ in range(1500):
        city.step(Command())
        arrivals += ((stages == RUNNING) & (couriers.errands["stage"] == ARRIVED)).sum()
        stages = couriers.errands["stage"].copy()
        present = people[np.flatnonzero(stages)]
        carried |= present["holding"].any()
        assert np.hypot(present["vx"], present["vz"]).max(initial=0) < RUN_SPEED + 0.1
    assert arrivals >= 2 and carried and A_PLAYER <= len(present) <= 2 * A_PLAYER
    assert set(present["id"]) <= set(city.client.people["id"])

    column, row = city.world.plan.start_key
    travel(city, (column - 2, row - 2))
    run(city, 300)
    later = people["id"][np.flatnonzero(couriers.errands["stage"])]
    assert len(later) and not set(later) & set(present["id"])


def test_a_snapshot_brings_its_own_pool():
    first, second = (CitySimulation(atlas(), systems=(Couriers,)) for _ in range(2))
    couriers_of(first.world)[0].use(MINE)
    run(first, 200)
    second.restore(first.snapshot())
    run(first, 200), run(second, 200)
    assert couriers_of(second.world)[0].pool == MINE and first.state_hash() == second.state_hash()


def test_a_recording_verifies_whatever_pool_the_replayer_has(tmp_path, monkeypatch):
    recording = str(tmp_path / "run.rec")
    assert main(["city", "--headless", "--ticks", "130", "--record", recording]) == 0
    write_atomically(kept(OWN_POOL), MINE)
    monkeypatch.setattr(system, "SHIPPED", kept(OWN_POOL))
    assert main(["replay", recording, "--verify"]) == 0


def test_own_couriers_take_the_places_only_of_shipped_ones_that_score_less():
    shipped, good = read_pool(SHIPPED), Champion(60.0, 1, RANDOM_BOT)
    write_atomically(kept(OWN_POOL), MINE)
    assert unpacked(own_pool()) == shipped
    write_atomically(kept(OWN_POOL), packed([good, *unpacked(MINE)]))
    assert unpacked(own_pool()) == (*shipped[:2], good, *shipped[2:5])


@pytest.mark.parametrize("wary", [True, False])
def test_a_courier_runs_from_danger_but_not_in_a_recording_whose_pool_is_not_wary(wary):
    city = CitySimulation(atlas(), systems=(Couriers,))
    (couriers,), world = couriers_of(city.world), city.world
    couriers.use(SHIPPED.read_bytes().replace(b"" if wary else b',"wary":true', b""))
    run(city, 100)
    row = np.flatnonzero(couriers.errands["stage"] == RUNNING)[0]
    person = world.people.rows[row]
    x, y, z, vx, vz = person[["x", "y", "z", "vx", "vz"]].item()
    emit(world.log, DANGER, 0, 0, 10.0, (x + vx / 2, y, z + vz / 2), NOISE)
    run(city, 120)
    assert person["fear"] == wary == ((person["x"] - x) * vx + (person["z"] - z) * vz < 0)
    run(city, TIME_ALLOWED if wary else 1)
    assert not person["fear"]


def test_a_saved_city_runs_the_players_own_pool_unless_it_is_damaged(capfd):
    write_atomically(kept(OWN_POOL), ALONE)
    city = saved_city_game(CitySetup(size=4), patient=True).start()
    run(city, 1)
    city.close()
    assert couriers_of(city.world)[0].pool == MINE
    kept(OWN_POOL).write_bytes(MINE[:50])
    assert own_pool() == SHIPPED.read_bytes() and str(kept(OWN_POOL)) in capfd.readouterr().err


def test_a_joining_client_receives_and_keeps_the_pool_that_the_host_has_bred():
    write_atomically(kept(OWN_POOL), ALONE)
    newer = packed([Champion(2.0, 1, RANDOM_BOT)])
    with Gathering(systems=(Couriers,)) as party:
        assert party.join("ann").connection.parcels["pool"] == MINE == couriers_of(party.world)[0].pool
        party.joined.pop("ann").close()
        assert [path.read_bytes() for path in received_pools()] == [MINE]
        hand_out(newer, party.city.server, [party.world])
        assert party.join("bob").connection.parcels["pool"] == newer
    assert [path.read_bytes() for path in received_pools()] == [newer]


def test_a_servers_bad_pool_is_not_kept(capfd):
    keep_received(b"\x80\x04\x1b[2J", bytes(32))
    assert not received_pools() and "not kept" in capfd.readouterr().err
