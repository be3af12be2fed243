import math

import pytest

from engine.sim.tick import Command
from game.house.rules.buttons import RUN
from game.house.rules.events import EXHAUSTED
from tests.house.playing import IDLE, SPRINT, WALK, gap, hall, kinds_of_events, place, play, story, strides

WALK_STRIDE, RUN_STRIDE = pytest.approx(2 / 60, abs=1e-5), pytest.approx(4 / 60, abs=1e-5)
ROOT_HALF = math.sqrt(0.5)


def alone(**settings):
    return hall(50, 9, marks={(5, 5): "P"}, **settings)


def player(simulation, *spells):
    return story(play(simulation, *spells), 0)


@pytest.mark.parametrize(
    ("turn", "forward", "right", "east", "south"),
    [
        (0, 1, 0, 1, 0),
        (0, -1, 0, -1, 0),
        (0, 0, 1, 0, 1),
        (0, 1, -1, ROOT_HALF, -ROOT_HALF),
        (90, 1, 0, 0, -1),
        (90, 0, 1, 1, 0),
        (-135, 1, 0, -ROOT_HALF, ROOT_HALF),
    ],
)
def test_half_a_second_covers_one_tile_relative_to_the_camera(turn, forward, right, east, south):
    states = player(alone(), (1, Command(turn=turn)), (30, Command(forward, right)), (5, IDLE))
    assert place(states[-1]) == pytest.approx((5.5 + east, 5.5 + south), abs=1e-4)
    assert strides(states) == [0] + [WALK_STRIDE] * 30 + [0] * 5


def test_speed_follows_its_setting():
    assert player(alone(player_speed=3), (60, WALK), (60, SPRINT))[-1]["x"] == pytest.approx(14.5, abs=1e-3)


@pytest.mark.parametrize(("turn", "heading"), [(-1e-20, 0), (360, 0), (-30, 330), (750, 30), (math.nan, 0)])
def test_the_heading_stays_below_a_full_turn(turn, heading):
    assert player(alone(), (1, Command(turn=turn)))[-1]["heading"] == heading


def test_the_camera_cannot_tilt_over():
    simulation = alone()
    play(simulation, (10, Command(tilt=2)))
    assert simulation.pitch == 20
    play(simulation, (10, Command(tilt=-50)))
    assert -90 < simulation.pitch < 0


def test_a_run_lasts_as_long_as_the_stamina_and_then_needs_a_new_press():
    states = player(alone(), (420, SPRINT), (1, WALK), (10, SPRINT))
    assert strides(states) == [RUN_STRIDE] * 300 + [WALK_STRIDE] * 121 + [RUN_STRIDE] * 10
    assert [states[tick]["stamina"] for tick in (60, 300, 420)] == [pytest.approx(4), 0, pytest.approx(0.4)]
    assert kinds_of_events(alone(player_stamina=0.5), 100, SPRINT) == [EXHAUSTED]


def test_standing_still_ends_a_run():
    held = Command(buttons=RUN)
    states = player(alone(), (5, held), (5, SPRINT), (1, held), (5, SPRINT), (1, IDLE), (5, SPRINT))
    assert strides(states) == [0] * 5 + [RUN_STRIDE] * 5 + [0] + [WALK_STRIDE] * 5 + [0] + [RUN_STRIDE] * 5
    assert states[5]["stamina"] == 5


def test_stamina_returns_up_to_its_maximum():
    states = player(alone(player_stamina=2, player_regen=0.5), (60, SPRINT), (60, WALK), (120, IDLE))
    assert [states[tick]["stamina"] for tick in (60, 120, 240)] == pytest.approx([1, 1.5, 2])


def test_the_player_slides_along_a_wall_unless_told_not_to():
    def last_place(**settings):
        return place(player(hall(9, 3, marks={(1, 1): "P"}, **settings), (60, Command(1, -1)))[-1])

    assert last_place() == pytest.approx((1.5 + 2 * ROOT_HALF, 1.3), abs=1e-3)
    assert last_place(wall_slide=0) == pytest.approx((1.7, 1.3), abs=1e-3)


def test_obstacles_and_zombies_stop_the_player():
    assert player(hall(9, 1, marks={(1, 1): "P", (4, 1): "o"}), (90, SPRINT))[-1]["x"] == pytest.approx(3.7)
    lines = play(hall(9, 1, marks={(1, 1): "P", (4, 1): "L"}), (100, SPRINT))
    assert 0.55 < gap(*lines[-1]["actors"]) < 0.61
    assert place(lines[-1]["actors"][1]) == (4.5, 1.5)


def test_a_stick_pushed_part_way_walks_at_that_share_of_the_speed():
    states = player(alone(), (30, Command(0.3, 0.4)))
    assert place(states[-1]) == pytest.approx((5.8, 5.9), abs=1e-4)
