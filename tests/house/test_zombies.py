import math
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

from game.house.rules.events import BUMPED, SCENTED
from tests.house.playing import (
    IDLE,
    SPRINT,
    WALK,
    angle_between,
    bearing,
    drawn,
    gap,
    hall,
    kinds_of_events,
    place,
    play,
    story,
    strides,
)

STRIDE = 0.5 / 60
UNLIKELY = 1e-3
SEALED_PLAYER = {(1, 1): "P", (2, 1): "#", (1, 2): "#", (2, 2): "#"}


def turning_ticks(states):
    return [tick for tick in range(1, len(states)) if states[tick]["heading"] != states[tick - 1]["heading"]]


def is_uniform(angles, span=360):
    return stats.kstest(np.array(angles) / span, "uniform").pvalue > UNLIKELY


def smells(simulation, row=1):
    play(simulation, (120, IDLE))
    return simulation.actors.hunting[row]


def cells(letter, count=30):
    """Zombies that are each shut in a room of 2 by 2 tiles, deciding often and moving fast."""
    rows = ["#####" + "###" * count, "#P#E#" + f"{letter}.#" * count, "#####" + "..#" * count]
    return drawn(" ".join([*rows, rows[0]]), zombie_speed=2, zombie_decision_rate=0.5)


def decisions(simulation, ticks=900):
    """For each decision of each zombie in `cells`: its two states before, and its state after."""
    lines = play(simulation, (ticks, IDLE))
    rows = range(1, len(lines[0]["actors"]))
    return [story(lines[tick - 2 : tick + 1], row) for tick in range(60, ticks + 1, 30) for row in rows]


def walls_pushed(actor):
    """The headings straight into each wall of its cell that a zombie is both touching and walking at."""
    x, y = (actor["x"] - 5) % 3, actor["y"] - 1
    gaps = {0: 1.7 - x, 90: y - 0.3, 180: x - 0.3, 270: 1.7 - y}
    return [wall for wall in gaps if gaps[wall] < 1e-4 and angle_between(wall, actor["heading"]) < 90]


@pytest.mark.parametrize(("rate", "ticks"), [(2, 120), (0.5, 30), (0.1, 6), (0.001, 1)])
def test_a_zombie_is_still_until_its_first_decision_and_then_walks_its_heading(rate, ticks):
    simulation = hall(30, 30, marks={**SEALED_PLAYER, (15, 15): "R"}, zombie_decision_rate=rate)
    states = story(play(simulation, (480, IDLE)), 1)
    assert turning_ticks(states) == list(range(ticks, 481, ticks))
    assert strides(states) == [0] * (ticks - 1) + [pytest.approx(STRIDE, abs=1e-5)] * (481 - ticks)
    for before, after in pairwise(states[ticks:]):
        assert angle_between(bearing(place(before), place(after)), after["heading"]) < 0.05


def test_first_headings_are_uniform():
    assert is_uniform([actor["heading"] for actor in cells("L", 160).trace_state()["actors"][1:]])


def test_a_hunter_aims_straight_at_the_player_but_only_at_decisions():
    lines = play(hall(20, 12, marks={(1, 1): "P", (9, 9): "L"}), (400, WALK))
    assert turning_ticks(story(lines, 1)) == [120, 240, 360]
    for tick in (120, 240, 360):
        player, zombie = map(place, lines[tick - 1]["actors"])
        assert lines[tick]["actors"][1]["heading"] == pytest.approx(bearing(zombie, player))


@pytest.mark.parametrize(("x", "y"), [(16, 1), (13, 10), (14, 6), (11, 11)])
def test_smell_is_exact_across_open_floor(x, y):
    distance, marks = math.hypot(x - 1, y - 1), {(1, 1): "P", (x, y): "L"}
    assert smells(hall(20, 12, marks=marks, zombie_smell=distance + 1e-6))
    assert not smells(hall(20, 12, marks=marks, zombie_smell=distance - 0.01))


def test_smell_goes_round_walls():
    picture = "########### #P........# #########.# #L........E ###########"
    taut = 2 * math.hypot(7.5, 0.5) + 1 + 0.3 * math.pi  # two legs, the wall's end, and half a turn
    assert smells(drawn(picture, zombie_smell=taut + 1.1))
    assert not smells(drawn(picture, zombie_smell=taut - 0.2))
    assert not smells(drawn("##### #P#LE #####", zombie_smell=1000))


def test_smell_round_a_corner_is_measured_at_any_angle():
    marks = {(1, 1): "P", (25, 1): "L"} | {(13, y): "#" for y in range(1, 6)}
    taut = 2 * math.hypot(11.5, 4.8) + 1  # from tile to tile it would be 28.1
    assert smells(hall(25, 8, marks=marks, zombie_smell=taut + 1.2))
    assert not smells(hall(25, 8, marks=marks, zombie_smell=taut - 0.3))


@pytest.mark.parametrize(("speed", "rate"), [(0.5, 2), (0.8, 2), (2, 0.25)])
def test_a_hunter_gets_round_every_corner(speed, rate):
    picture = "######### #P#...o.# #.#.#...# #...#.#R# #E#######"
    simulation = drawn(picture, zombie_speed=speed, zombie_decision_rate=rate, player_health=1e6)
    assert kinds_of_events(simulation, 120, IDLE).count(SCENTED) == 1
    assert gap(*play(simulation, (round(60 * 20 / speed), IDLE))[-1]["actors"]) < 0.7


def test_a_wall_stops_a_zombie_dead_until_its_next_decision():
    simulation = drawn("###### #P#L.# ###..# #E####", zombie_speed=2, zombie_decision_rate=3)
    assert kinds_of_events(simulation, 270, IDLE) == [BUMPED]
    states = story(play(simulation, (91, IDLE)), 1)
    assert angle_between(bearing((3.5, 1.5), place(states[0])), states[0]["heading"]) < 0.05
    assert strides(states[:90]) == [0] * 89
    assert turning_ticks(states) == [90]


def test_a_random_walker_picks_any_heading_but_into_the_wall_that_it_hit():
    off_walls, free = [], []
    for _, last, decided in decisions(cells("R")):
        walls = walls_pushed(last)
        assert all(angle_between(wall, decided["heading"]) >= 89.99 for wall in walls)
        if walls:
            off_walls.append((decided["heading"] - walls[0] - 90) % 360)
        else:
            free.append(decided["heading"])
    assert min(len(off_walls), len(free)) > 200
    assert is_uniform(off_walls, span=180) and is_uniform(free)


def test_a_line_walker_turns_only_after_a_hit():
    turned = []
    for earlier, last, decided in decisions(cells("L")):
        was_stopped = gap(earlier, last) < 2 / 60 - 1e-5
        assert (decided["heading"] != last["heading"]) == was_stopped
        turned += [decided["heading"]] * was_stopped
    assert len(turned) > 200 and is_uniform(turned)


def test_a_line_walker_turns_after_hitting_a_body():
    simulation = hall(9, 9, marks={**SEALED_PLAYER, (4, 5): "L", (5, 5): "M"})
    simulation.actors.heading[1] = 0
    lines = play(simulation, (240, IDLE))
    assert turning_ticks(story(lines, 1)) == [240]
    assert place(lines[-1]["actors"][2]) == (5.5, 5.5)


def test_the_master_holds_its_post_until_any_zombie_smells_the_player():
    marks = {(1, 1): "P", (30, 2): "R", (60, 1): "M"}
    lines = play(hall(60, 3, marks=marks), (360, IDLE), (280, SPRINT), (80, IDLE))
    master = story(lines, 1)
    woke = turning_ticks(master)[0]
    assert woke in (600, 720) and master[woke]["heading"] == pytest.approx(180)
    assert strides(master) == [0] * (woke - 1) + [pytest.approx(STRIDE, abs=1e-5)] * (721 - woke)
    assert gap(lines[woke - 1]["actors"][0], lines[woke - 1]["actors"][2]) <= 15


def test_the_master_walks_back_when_the_scent_is_lost():
    simulation = hall(40, 1, marks={(1, 1): "M", (8, 1): "P"})
    states = story(play(simulation, (400, IDLE), (300, SPRINT), (900, IDLE)), 1)
    assert max(state["x"] for state in states) > 4
    assert states[-1]["x"] < 2.6


def test_zombies_cannot_use_the_exit():
    simulation = drawn("##### #P#L# ###E#")
    simulation.actors.heading[1] = 270
    assert place(story(play(simulation, (230, IDLE)), 1)[-1]) == pytest.approx((3.5, 1.7))


@pytest.mark.parametrize("rate", [2.0, 0.51, 1 / 30])
def test_a_big_horde_decides_in_waves_and_each_zombie_keeps_the_rate(rate):
    walkers = {(x, y): "R" for x in range(10, 70, 2) for y in range(2, 30, 2)}
    marks = {(1, 1): "P", (78, 30): "M"} | walkers
    lines = play(hall(78, 30, marks=marks, zombie_decision_rate=rate, zombie_speed=0.01), (250, IDLE))
    stories = [story(lines, row) for row in range(1, len(walkers) + 2)]
    wanderers = [
        turning_ticks(states) for states in stories if states[0]["kind"] == "random" and states[0]["x"] > 20
    ]
    assert len({ticks[0] for ticks in wanderers}) > 1
    gaps = {later - earlier for ticks in wanderers for earlier, later in pairwise(ticks)}
    assert gaps == {math.floor(rate * 60 + 1e-9), math.ceil(rate * 60 - 1e-9)}
    (master,) = (states for states in stories if states[0]["kind"] == "master")
    assert turning_ticks(master)[0] == max(ticks[0] for ticks in wanderers)
