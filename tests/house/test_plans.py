import copy
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.house.plan import HALLWAY, OBSTACLE, ROOM, generate_plan
from game.house.rules import HouseSimulation
from game.house.settings import Settings
from tests.house.plan_checker import faults_of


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
