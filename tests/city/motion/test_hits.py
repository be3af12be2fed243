import numpy as np
import pytest

from game.city.motion import acts, hits
from tests.city.motion.stage import START, Stage, place

MAN = "man, 30y, 1.80m, traveller"


def shoot(stage, up, south=0.0, radius=0.01, spare_id=0):
    """From 5 m east of the start, to 5 m west of it."""
    start, end = (START + 5, up, START + south), (START - 5, up, START + south)
    return stage.hits.first(stage.people, stage.land, stage.tick, start, end, radius, spare_id)


@pytest.mark.parametrize(
    ("up", "south", "zone"),
    [
        (1.7, 0, hits.HEAD),
        (1.2, 0, hits.TORSO),
        (1.2, 0.23, hits.ARM),
        (0.83, -0.23, hits.HAND),
        (0.4, 0.1, hits.LEG),
    ],
)
def test_each_part_has_its_zone(up, south, zone):
    hit = shoot(Stage(MAN), up, south)
    assert (hit.row, hit.zone) == (0, zone) and hit.share == pytest.approx(0.49, abs=0.015)


def test_a_stone_passes_over_the_head_and_beside_the_body_unless_it_is_large():
    stage = Stage(MAN)
    assert shoot(stage, 1.86) is None and shoot(stage, 1.2, 0.4) is None
    assert shoot(stage, 1.86, radius=0.1).zone == hits.HEAD


def test_a_ducked_head_is_missed_and_a_waving_hand_is_hit():
    ducking, waving = Stage(MAN), Stage(MAN)
    ducking.person["crouch"] = 1
    assert shoot(ducking, 1.7) is None
    waving.begin(acts.WAVE)
    _, up, south = place(waving.run(40)[-1], "lantern") - (START, 0, START)
    assert shoot(waving, up, south).zone == hits.HAND and shoot(Stage(MAN), up, south) is None


def test_the_nearest_is_hit_unless_spared():
    stage = Stage(MAN, MAN, "goat")
    stage.people["x"] += (0, 2, 4)
    assert shoot(stage, 1.2).row == 1
    assert shoot(stage, 1.2, spare_id=2).row == 0
    assert shoot(stage, 0.55)[:2] == (2, hits.TORSO)


@pytest.mark.parametrize("speed", [0.0, 1.4, 4.5])
def test_the_server_finds_the_pose_that_is_drawn_whatever_it_was_asked_before(speed):
    stage = Stage(MAN)
    stage.run(240, speed)
    for _ in range(8):
        drawn = stage.run(7, speed)[-1, :24, 3]
        found = [
            stage.hits.joint_place(stage.people, 0, stage.land, stage.tick, joint) for joint in range(24)
        ]
        assert np.linalg.norm(drawn - found, axis=1).max() < 0.12
    new = Stage(MAN).hits
    assert found == [new.joint_place(stage.people, 0, stage.land, stage.tick, joint) for joint in range(24)]
