"""What objects do, and what lasts of it."""

import math

import numpy as np
import pytest

from engine.sectors.shelf import Shelf
from engine.sim.tick import Command
from game.city.body.roster import roster
from game.city.controls import GIVE, PUT_DOWN, SWING, THROW, USE
from game.city.plan.kinds import OBJECTS
from game.city.rules.events import HURT
from game.city.rules.land import is_walkable
from game.city.rules.masonry.events import FUSE_LIT, FUSE_TICKS
from game.city.rules.things import actions
from game.city.rules.things.flight import launch
from game.city.rules.things.hands import FIST_SPEED, SWING_SPEED
from game.city.rules.things.kinds import LOOKS, NAMES, RESTING
from game.city.rules.things.stock import place_of
from game.city.simulation import CitySimulation
from tests.city.things.handling import (
    aim_at,
    hand,
    lay,
    nearest,
    offered,
    press,
    quiet_city,
    rows_of,
    stand_before,
    things_of,
)
from tests.city.world.wandering import atlas, player_of, put, run, travel

HOME, QUARRY, FAR = (3, 4), (4, 4), (7, 6)


@pytest.fixture
def city():
    """The player is on open ground, with nothing in reach."""
    city, (x, _, z) = quiet_city(), atlas().plan.start
    put(city, x - 1, z - 4, 90)
    run(city, 1)
    return city


def test_the_table_has_every_object_and_all_that_stands_alone_can_be_carried():
    assert set(actions.TABLE) == {name for name, look in zip(NAMES, LOOKS, strict=True) if look}
    assert all(actions.AFFORDS[actions.CARRY, NAMES.index(name)] for name in OBJECTS)
    goat = roster().with_role("goat")[0]
    assert not any(actions.kinds_for(goat, action).any() for action in range(len(actions.EFFORT)))


@pytest.mark.parametrize("tool", [None, "stick"])
def test_the_table_and_the_xml_agree_on_what_breaks(city, tool):
    held = hand(city, tool) if tool else None
    breaks = actions.kinds_for(0, actions.BREAK, NAMES.index(tool) if tool else 0)
    for name in actions.TABLE:
        has_broken = things_of(city).blows.strike(
            lay(city, name, 5), SWING_SPEED if tool else FIST_SPEED, held
        )
        assert has_broken == breaks[NAMES.index(name)], name


def test_what_is_too_heavy_says_so_and_stays(city):
    lay(city, "crate")
    assert offered(city) == {"take": "heavy"}
    press(city, USE)
    assert not player_of(city)["holding"]
    assert any(actions.can(body, actions.CARRY, NAMES.index("crate")) for body in range(len(roster().bodies)))


def test_things_at_rest_are_not_touched_and_have_no_entities(city):
    assert len(city.world.things.used) > 300
    assert not len(things_of(city).stock.moving) and things_of(city).reactions.host.ids().tolist() == [0]


def test_an_arc_passes_through_its_target():
    (vx, vy, vz), is_in_range = launch((0, 1.5, 0), (6, 3, -8), 15)
    seconds = 6 / vx
    assert is_in_range and math.hypot(vx, vy, vz) == pytest.approx(15)
    assert (1.5 + vy * seconds - 9.81 * seconds**2 / 2, vz * seconds) == pytest.approx((3, -8))
    assert not launch((0, 0, 0), (15**2 / 9.81 + 0.1, 0, 0), 15)[1]


def test_a_jar_put_down_is_whole_and_one_thrown_shatters_and_its_sherds_expire(city):
    jar = city.world.things.rows[hand(city, "jar")]
    press(city, PUT_DOWN)
    assert jar["state"] == RESTING and jar["y"] == pytest.approx(player_of(city)["y"] + 0.21, abs=0.05)
    press(city, USE)
    player_of(city)["pitch"] = -20
    press(city, THROW, 200)
    assert len(rows_of(city, "potsherd")) == 5 and not len(things_of(city).stock.moving)
    things_of(city).hands.pass_to(player_of(city), kept := rows_of(city, "potsherd")[0])
    things_of(city).reactions.signal("taken", kept)
    city.world.tick += 73 * 60
    run(city, 2)
    assert rows_of(city, "potsherd").tolist() == [kept]


def test_a_fist_breaks_glass_and_is_cut_and_heals(city):
    stand_before(city, pane := nearest(city, "pane"), 1.2)
    press(city, SWING, 30)
    assert NAMES[city.world.things.rows["kind"][pane]] == "broken_pane" and player_of(city)["hurt"] > 0.9
    run(city, 400)
    shards = city.world.things.rows[rows_of(city, "shard")]
    assert len(shards) == 6 and all(is_walkable(city.world.land, *place_of(each)[::2]) for each in shards)
    assert player_of(city)["hurt"] == 0


def test_bread_breaks_no_window(city):
    stand_before(city, pane := nearest(city, "pane"), 2.0)
    loaf, player = hand(city, "bread"), player_of(city)
    player["heading"], player["pitch"] = aim_at(player, place_of(city.world.things.rows[pane]))
    press(city, THROW, 200)
    assert [NAMES[kind] for kind in city.world.things.rows["kind"][[pane, loaf]]] == ["pane", "bread"]


@pytest.mark.parametrize("speed", [6, 17, 40])
def test_nothing_passes_through_a_person_and_the_head_hurts_most(city, speed):
    (x, y, z), harms = place_of(player_of(city)), []
    (row,) = city.world.add_people(player_of(city)["slot"], [0], [(x, z - 3)], [270])
    for height in (roster().bodies["height"][0] - 0.1, 1.1):
        velocity, _ = launch(start := (x, y + height, z - 1.7), (x, y + height, z - 3), speed)
        things_of(city).stock.release(lay(city, "potsherd"), start, velocity, int(player_of(city)["id"]))
        events = run(city, 30)
        (hurt,) = events[events["kind"] == HURT]
        assert hurt["subject"] == city.world.people.rows["id"][row]
        harms.append(hurt["amount"])
    assert harms[0] > 1.5 * harms[1]


def test_the_frail_are_not_given_more_than_they_can_lift(city):
    x, _, z = place_of(player_of(city))
    weakest = np.where(roster().bodies["strength"] > 0, roster().bodies["strength"], 99).argmin()
    city.world.add_people(player_of(city)["slot"], [weakest], [(x, z - 1.2)], [270])
    hand(city, "charge")
    assert offered(city)["give"] == "heavy_for_them"
    press(city, GIVE)
    assert player_of(city)["holding"]


def test_a_door_bars_its_tile_until_it_is_opened(city):
    door = city.world.things.rows[row := nearest(city, "door")]
    stand_before(city, row, 1.2)
    for is_open in (True, False):
        press(city, USE)
        for land in (city.world.land, city.client.land):
            assert is_walkable(land, *place_of(door)[::2]) == is_open


def test_kegs_side_by_side_go_up_as_one_and_the_blast_breaks_and_shoves(city):
    jar, before = int(city.world.things.rows["id"][lay(city, "jar", 2.5)]), place_of(player_of(city))
    lay(city, "charge", 1.2), hand(city, "charge")
    events = press(city, USE, 140)
    assert events["amount"][events["kind"] == FUSE_LIT].tolist() == [10] and offered(city) == {}
    run(city, FUSE_TICKS + 30)
    assert not len(rows_of(city, "lit_charge")) and city.world.things.row_of(jar) is None
    assert player_of(city)["z"] > before[2] + 0.7


def test_the_quarry_never_runs_out(city):
    travel(city, QUARRY)
    stand_before(city, nearest(city, "keg_crate"), 1.5)
    kegs = len(rows_of(city, "charge"))
    press(city, USE, 150)
    assert len(rows_of(city, "charge")) == kegs + 1


def test_a_broken_window_a_moved_jar_and_a_carried_stone_outlast_leaving_and_a_restart(tmp_path):
    city = quiet_city(Shelf(tmp_path / "save"))
    stand_before(city, nearest(city, "pane"), 1.2)
    press(city, SWING, 150)
    things_of(city).stock.hold(jar := nearest(city, "jar"), player_of(city))
    put(city, *atlas().plan.start[::2])
    press(city, PUT_DOWN)
    fields = ["id", "kind", "x", "y", "z"]
    changed = city.world.things.rows[[jar, *rows_of(city, "broken_pane"), *rows_of(city, "shard")]]
    stone = int(city.world.things.rows["id"][hand(city, "stone")])
    for restarts in (False, True):
        travel(city, FAR)
        assert city.world.things.row_of(changed["id"][0]) is None
        if restarts:
            city.close()
            city = quiet_city(Shelf(tmp_path / "save"))
        travel(city, HOME)
        assert len(changed) == 8
        assert set(changed[fields].tolist()) <= set(city.world.things.used[fields].tolist())
        assert player_of(city)["holding"] == stone and "throw" in offered(city)
    city.close()


def test_a_snapshot_in_mid_shatter_goes_on_exactly(city):
    hand(city, "jar")
    player_of(city)["pitch"] = -25
    press(city, THROW, 55)
    assert len(things_of(city).stock.moving) == 5
    (again := quiet_city()).restore(city.snapshot())
    for each in (city, again):
        run(each, 100, Command(forward=0.3))
        things_of(each).blows.strike(nearest(each, "pane"), 20.0)
        each.world.tick += 66 * 60
        run(each, 5)
    assert again.snapshot() == city.snapshot() and again.state_hash() == city.state_hash()
    assert len(rows_of(city, "shard")) == 6


def test_the_folk_carry_real_things_which_are_not_saved():
    city = CitySimulation(atlas())
    run(city, 900)
    people, things = city.world.people.used, city.world.things.used
    carried = {(holder, thing) for holder, thing in people[["id", "holding"]].tolist() if thing}
    assert len(carried) > 5
    assert carried == set(things[things["holder"] != 0][["holder", "id"]].tolist())
    assert not any(things_of(city).put_away(slot, exact=False) for slot in city.world.sectors)
