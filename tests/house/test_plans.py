import copy
import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.nav import NavGrid
from game.house.plan import HALLWAY, OBSTACLE, ROOM, generate_plan
from game.house.rules import HouseSimulation
from game.house.settings import Settings, level_settings
from tests.house.plan_checker import faults_of, pieces


def header(seed, level=1, **settings):
    return HouseSimulation(seed, level, settings).trace_header()


@pytest.fixture(scope="module")
def plans():
    return [generate_plan(seed, 1, Settings()) for seed in range(100)]


def test_a_thousand_houses_are_sound_and_all_different():
    houses = set()
    for seed in range(1000):
        house = header(seed)
        assert faults_of(house) == [], f"seed {seed}"
        houses.add(tuple(house["tiles"]))
    assert len(houses) == 1000


@pytest.mark.parametrize(
    ("seeds", "settings"),
    [
        (100, {"rooms": 3}),
        (30, {"rooms": 31}),
        (5, {"rooms": 200}),
        (30, {"rooms": 0, "hallways": 0, "obstacles": 0}),
        (5, {"rooms": 1, "hallways": 60}),
        (5, {"rooms": 1, "obstacles": 500}),
        (5, {"zombie_spawn": 0}),
        (5, {"porch": 100}),
        (60, {"chokepoints": 1, "rooms": 3}),
        (20, {"chokepoints": 1, "rooms": 31, "porch": 0}),
        (3, {"chokepoints": 1, "rooms": 200}),
    ],
)
def test_houses_of_other_sizes_are_sound(seeds, settings):
    for seed in range(seeds):
        assert faults_of(header(seed, **settings)) == [], f"seed {seed}"


@given(st.integers(), st.integers(1, 50), st.integers(0, 30), st.integers(0, 15), st.integers(0, 150))
def test_any_seed_level_and_counts_make_a_sound_house(seed, level, rooms, hallways, obstacles):
    assert faults_of(header(seed, level, rooms=rooms, hallways=hallways, obstacles=obstacles)) == []


def one_floor(house):
    house["regions"] = np.minimum(house["regions"], 0).tolist()


def second_exit(house):
    house["tiles"][0] = "E" + house["tiles"][0][1:]


def wall_across(house):
    house["tiles"][2] = "#" * len(house["tiles"][2])


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (one_floor, "three floors on every path"),
        (second_exit, "one exit, in the outer wall"),
        (wall_across, "all floor reachable"),
        (lambda house: house["settings"].update(obstacles=999), "enough obstacles"),
        (lambda house: house["actors"].pop(), "one master"),
    ],
)
def test_the_checker_notices_a_spoiled_house(spoil, fault):
    house = copy.deepcopy(header(1))
    spoil(house)
    assert fault in faults_of(house)


def test_a_house_follows_from_its_seed_and_level():
    assert header(7) == header(7)
    assert header(7)["tiles"] != header(7, level=2)["tiles"] != header(8)["tiles"]
    assert header(7)["tiles"] == header(7, zombie_spawn=0.5)["tiles"]


def test_zombies_spawn_by_chance_and_half_walk_in_lines(plans):
    free_tiles = sum(np.count_nonzero(plan.tiles == ROOM) - 1 for plan in plans)
    kinds = Counter(zombie.kind for plan in plans for zombie in plan.zombies)
    expected = free_tiles * Settings().zombie_spawn / 2
    assert abs(kinds["random"] - expected) < 4 * math.sqrt(expected)
    assert abs(kinds["line"] - expected) < 4 * math.sqrt(expected)


def test_the_ends_of_the_spawn_chance():
    assert [actor["kind"] for actor in header(3, zombie_spawn=0)["actors"]] == ["player", "master"]
    full = header(3, zombie_spawn=1)
    assert len(full["actors"]) - 1 == "".join(full["tiles"]).count(".")


def test_the_player_faces_along_a_hallway_with_room_behind(plans):
    for plan in plans:
        angle = math.radians(plan.spawn_heading)
        for step in range(-3, 6):
            x, y = plan.spawn[0] + step * math.cos(angle), plan.spawn[1] - step * math.sin(angle)
            assert plan.tiles[int(y), int(x)] == HALLWAY


def test_rooms_are_furnished_but_openings_and_the_exit_are_clear(plans):
    for plan in plans:
        assert 2 <= len(plan.obstacles) / len(plan.rooms) <= 8
        assert sum(obstacle.rect.area for obstacle in plan.obstacles) == np.sum(plan.tiles == OBSTACLE)
        assert all(OBSTACLE not in plan.tiles[opening.grown(1).slices] for opening in plan.openings)
        x, y = plan.exit
        assert OBSTACLE not in plan.tiles[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2]
    assert {obstacle.kind for plan in plans for obstacle in plan.obstacles} == {
        "column",
        "partition",
        "furniture",
    }


def test_the_master_stands_by_an_exit_that_can_be_on_any_side(plans):
    sides = set()
    for plan in plans:
        master = plan.zombies[-1]
        sides.add((plan.exit[0] + 0.5 - master.x, plan.exit[1] + 0.5 - master.y))
    assert sides == {(3, 0), (-3, 0), (0, 3), (0, -3)}


@pytest.mark.parametrize("level", [*range(2, 12), 31])
def test_each_level_has_sound_houses_with_plates_too_far_apart_for_one_self(level):
    for seed in range(12):
        simulation = HouseSimulation(seed, level)
        assert faults_of(simulation.trace_header()) == [], f"seed {seed}"
        plan = simulation.plan
        assert len(plan.plates) == simulation.settings.plates > 1
        assert all(plan.tiles[int(y), int(x)] == ROOM for x, y in (*plan.plates, plan.relic))
        assert min(math.dist(*pair) for pair in combinations((*plan.plates, plan.relic), 2)) >= 3


def test_the_first_level_shows_its_plates_and_relic_from_a_quiet_spawn(plans):
    for plan in plans:
        angle = math.radians(plan.spawn_heading)
        for x, y in (*plan.plates, plan.relic):
            ahead = (x - plan.spawn[0]) * math.cos(angle) - (y - plan.spawn[1]) * math.sin(angle)
            assert 0.9 < ahead < 5.1 and math.dist((x, y), plan.spawn) < 5.2
            assert plan.tiles[int(y), int(x)] == HALLWAY
        assert math.dist(*plan.plates) >= 3 and plan.relic not in plan.plates
        walks = NavGrid(plan.walkable).distances(np.array(plan.spawn, int))
        assert walks[plan.tiles == ROOM].min() > 10


def test_no_plates_means_no_relic():
    plan = generate_plan(1, 1, Settings(plates=0))
    assert (plan.plates, plan.relic) == ((), None)


def test_every_way_out_passes_through_the_chokepoints():
    for seed in range(20):
        plan = generate_plan(seed, 3, level_settings(3, {}))
        between_wings = [
            opening
            for opening in plan.openings
            if len(set(plan.regions[opening.grown(1).slices].flat) - {-1}) > 1
        ]
        assert len(between_wings) == len(plan.floors) - 1
        for opening in between_wings:
            plugged = plan.walkable
            plugged[opening.slices] = False
            assert pieces(plugged) == 2
