"""The player among walls, stairs, borders and other people."""

import math

import numpy as np
import pytest

from engine.sim.tick import Command
from game.city.controls import RUN, USE
from game.city.plan.sector import SIDE
from game.city.rules.doorways import Doorways
from game.city.rules.events import CRASH, TALK, WENT_THROUGH_DOORWAY, emit
from game.city.rules.land import is_walkable
from game.city.simulation import CitySimulation
from game.city.walker import Streets, Walker
from tests.city.world.wandering import WALK, atlas, bare_city, doorways, player_of, put, run, travel


def northern_portal():
    """The middle of the widest in the north side of the first sector."""
    sector = atlas().library.get(atlas().plan.start_key)
    portals = [portal for portal in sector.portals if portal.to[1] < sector.key[1]]
    return np.mean(max(portals, key=lambda portal: math.dist(portal.start, portal.end))[1:], axis=0)


@pytest.mark.parametrize(
    ("command", "east", "south"),
    [
        (WALK, 0, -1.6),
        (Command(forward=1, buttons=RUN), 0, -4.4),
        (Command(right=0.5), 0.8, 0),
        (Command(forward=-1, right=-1), -1.6 / 2**0.5, 1.6 / 2**0.5),
    ],
)
def test_speeds(command, east, south):
    city = bare_city()
    run(city, 25, command)
    assert player_of(city)[["vx", "vz"]].tolist() == pytest.approx((east, south), abs=0.01)


def test_looking_about():
    city = bare_city()
    run(city, 10, Command(turn=30, tilt=20))
    assert city.client.player[["heading", "pitch"]].tolist() == pytest.approx((30, 80))


def test_a_bot_climbs_to_the_plaza_with_its_client_never_out_of_step():
    city = bare_city()
    (x, y, z), player = atlas().plan.start, player_of(city)
    walker = Walker(city.client, Streets(city.client.sectors.values()), [(x, z - SIDE)], runs=True)
    for _ in range(1500):
        height = player["y"]
        city.step(walker.command())
        assert abs(player["y"] - height) < 0.1 and is_walkable(
            city.world.land, float(player["x"]), float(player["z"])
        )
        shown = city.client.player
        assert shown[["x", "y", "z"]].tolist() == pytest.approx(player[["x", "y", "z"]].tolist(), abs=0.002)
        if walker.stops_reached:
            break
    assert walker.stops_reached and player["y"] > y + 2


def test_somebody_just_across_a_border_is_in_the_way_and_keeps_their_id_on_crossing():
    city, (x, z) = bare_city(), northern_portal()
    world = city.world
    (row,) = world.add_people(world.terrain.slots[3, 3], [20], [(x, z - 0.1)], [0])
    other, other_id = world.people.rows[row], int(world.people.rows["id"][row])
    put(city, x, z + 2, heading=90)
    for _ in range(120):
        city.step(WALK)
        gap = math.dist(other[["x", "z"]].tolist(), player_of(city)[["x", "z"]].tolist())
        assert gap > other["radius"] + player_of(city)["radius"] - 0.02
    put(city, x, z + 9)
    other["wish_z"] = 1
    run(city, 30)
    assert world.sectors[other["slot"]].key == (3, 4) and other["id"] == other_id
    assert (city.client.people["id"] == other_id).sum() == 1


def test_shut_tiles_stop_the_player_on_both_sides_of_the_link_and_close_paths():
    city, (x, z) = bare_city(), northern_portal()
    world, shut = city.world, np.zeros((SIDE, SIDE), bool)
    slot, shut[-1] = world.terrain.slots[3, 3], True
    ends = (int(x) % SIDE, SIDE - 1), (int(x) % SIDE, SIDE - 2)
    assert world.nav(slot).path(*ends) is not None
    world.close_tiles(slot, "gate", shut)
    world.close_tiles(slot, "other", None)
    put(city, x, z + 1, heading=90)
    run(city, 92, WALK)
    for player in (player_of(city), city.client.player):
        assert player["z"] == pytest.approx(z + player["radius"], abs=0.01)
    assert world.nav(slot).path(*ends) is None
    world.close_tiles(slot, "gate", None)
    run(city, 60, WALK)
    assert city.client.player["z"] < z - 1 and not city.client.notes[3, 3]


def test_talk_stays_in_its_sector_and_a_crash_carries():
    city, (x, z) = bare_city(), northern_portal()
    for kind, reach in ((91, TALK), (92, CRASH)):
        emit(city.world.log, kind, 0, 0, 0.0, (float(x), 0.0, float(z - 5)), reach)
        events = run(city, 3)
    talk, crash = city.world.systems[0].heard
    assert talk == {(3, 3)} and {(3, 4), (3, 5), (2, 4)} < crash and (3, 6) not in crash
    assert events[["kind", "reach"]].tolist() == [(92, CRASH - 1)]


def test_a_doorway_is_used_from_before_it_and_facing_it():
    city, (game, (x, z, heading)) = CitySimulation(atlas(), systems=(Doorways,)), next(doorways())
    travel(city, (x // SIDE, z // SIDE))
    put(city, x, z, heading + 180)
    assert not len(run(city, 6, Command(buttons=USE))) and city.client.doorway is None
    put(city, x, z, heading)
    run(city, 3)
    assert city.client.doorway == game and city.client.left_by is None
    assert run(city, 6, Command(buttons=USE))["kind"].tolist() == [WENT_THROUGH_DOORWAY]
    assert city.client.left_by == game


def test_a_day_takes_24_minutes():
    city = bare_city(hour=23.99)
    run(city, 360)
    assert city.world.hour == pytest.approx(0.09) and city.client.hours == pytest.approx(24.09, abs=0.001)
