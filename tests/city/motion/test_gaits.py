import itertools

import numpy as np
import pytest

from engine.anim.limbs import PLACE
from game.city.motion import commands
from game.city.motion.joints import JOINTS, PARENTS
from game.city.motion.person import ONE_HAND, TWO_HANDS
from game.city.rules.land import ground_height
from tests.city.motion.stage import Stage, land_rising, place

MAN, GIRL, CRONE = "man, 30y", "girl", "woman, 80y, 1.60m, herder, limping"
GOINGS = [(MAN, 1.4, 0), (MAN, 4.8, 0), (MAN, -1.2, 0), (MAN, 0, 1.3), (GIRL, 1.25, 0), (CRONE, 0.6, 0)]


def height_over_ground(stage, points):
    return np.array([y - ground_height(stage.land, x, z) for x, y, z in points])


def lean(frames):
    """The mean degrees by which the back leans east, and south."""
    east, up, south = (place(frames, "neck") - place(frames, "hips")).mean(axis=0)
    return np.degrees(np.arctan2((east, south), up))


@pytest.mark.parametrize(("who", "vx", "vz"), [*GOINGS, ("goat", 1.2, 0), ("goat", 3.0, 0)])
def test_a_foot_on_the_ground_does_not_slide(who, vx, vz):
    stage = Stage(who)
    standing = stage.run(30)[-1]
    frames = stage.run(300, vx, vz)[60:]
    for joint in ("toe_left", "toe_right"):
        toe = place(frames, joint)
        down = toe[:, 1] < place(standing, joint)[1] + 0.001
        stays_down = down[1:] & down[:-1]
        assert 0.12 < stays_down.mean() < 0.7
        assert np.linalg.norm(np.diff(toe, axis=0), axis=1)[stays_down].max() < 0.004
        assert toe[:, 1].min() > 0


@pytest.mark.parametrize(("who", "rise"), [*itertools.product((MAN, GIRL, CRONE), (1 / 2, 1 / 3, -1 / 2))])
def test_feet_lie_flat_on_treads_and_stay_out_of_the_stone(who, rise):
    stage = Stage(who, land=land_rising(rise, stairs=True))
    speed = 0.7 * float(stage.body["pace"])
    frames = stage.run(int(60 * 6 / speed), speed)
    for side in ("left", "right"):
        toe, ankle = place(frames, f"toe_{side}"), place(frames, f"foot_{side}")
        still = np.linalg.norm(np.diff(toe, axis=0), axis=1) < 1e-4
        on_stairs = still & (toe[1:, 0] > 22.5)
        assert on_stairs.sum() > 40
        assert np.allclose(height_over_ground(stage, toe[1:][on_stairs]), 0.02, atol=0.005)
        assert height_over_ground(stage, toe).min() > -0.01
        assert height_over_ground(stage, ankle).min() > 0


def test_walking_up_to_a_parapet_is_no_step_into_the_drop_behind_it():
    land = land_rising(-4.0)
    land.walkable[0, :, 22:] = False
    stage = Stage(MAN, land=land)
    frames = np.concatenate((stage.run(75, 1.4), stage.run(90)))
    assert place(frames, "toe_left")[:, 1].min() > 0 and place(frames, "toe_right")[:, 1].min() > 0
    assert np.ptp(place(frames, "hips")[:, 1]) < 0.08


def test_standing_feet_follow_a_slope():
    stage = Stage(MAN, land=land_rising(0.2))
    stage.person["x"] = 25
    frames = stage.run(2)
    for side in ("left", "right"):
        assert height_over_ground(stage, place(frames, f"toe_{side}")) == pytest.approx(0.02, abs=0.004)
        heights = height_over_ground(stage, place(frames, f"foot_{side}"))
        assert heights == pytest.approx(stage.body["ankle_height"], abs=0.004)


@pytest.mark.parametrize("who", [MAN, GIRL, "goat"])
def test_whatever_is_asked_bones_keep_their_lengths_and_nothing_jumps(who):
    stage, chance, runs = Stage(who, land=land_rising(1 / 3, stairs=True)), np.random.default_rng(4), []
    for act in range(1, 22):
        stage.person["heading"] += chance.uniform(-50, 50)
        stage.person["carry"], stage.person["bulk"] = chance.integers(5) * (act % 2), 0.15
        stage.person["crouch"], stage.person["hurt"], stage.person["fear"] = chance.random(3) < 0.2
        stage.begin(act, *chance.uniform((0.3, 0, -0.5), (1.5, 2, 0.5)))
        runs.append(stage.run(int(chance.integers(20, 70)), *chance.uniform(-1, 1, 2)))
    frames = np.concatenate(runs)
    places = frames[:, :JOINTS, PLACE]
    lengths = np.linalg.norm(places - places[:, PARENTS], axis=-1)[:, 1:]
    bind = stage.poser.builds.joints[0]
    assert np.abs(lengths - np.linalg.norm(bind - bind[PARENTS], axis=-1)[1:]).max() < 1e-4
    assert np.linalg.norm(np.diff(place(frames, "hips"), axis=0), axis=-1).max() < 0.09
    assert np.linalg.norm(np.diff(places, axis=0), axis=-1).max() < 0.35  # a punch is the fastest


def test_hips_and_shoulders_turn_against_each_other_and_each_arm_swings_with_the_other_leg():
    frames = Stage(MAN, "goat").run(240, 1.4)[60:]

    def lead(part):
        return (place(frames, f"{part}_left") - place(frames, f"{part}_right"))[:, 0]

    assert np.corrcoef(lead("thigh"), lead("upper_arm"))[0, 1] < -0.8
    assert np.corrcoef(lead("foot"), lead("hand"))[0, 1] < -0.8


@pytest.mark.parametrize(("speed", "flies", "steps"), [(1.4, False, (100, 125)), (4.5, True, (160, 205))])
def test_a_walker_keeps_a_foot_down_and_a_runner_flies_at_a_human_cadence(speed, flies, steps):
    stage, landings, lowest = Stage(MAN), 0, []
    stage.run(60, speed)
    for _ in range(480):
        frames = stage.step(speed)
        landings += stage.poser.feet[0]["landed"].sum()
        lowest.append(min(place(frames, "toe_left")[1], place(frames, "toe_right")[1]))
    assert steps[0] < landings * 60 / 8 < steps[1]
    assert (max(lowest) > 0.07) == flies


def test_turning_on_the_spot_takes_steps_and_ends_with_still_feet_pointing_the_new_way():
    stage, landings = Stage(MAN), 0
    for _ in range(150):
        commands.face(stage.person, 10.0, 20.0)
        stage.step()
        landings += stage.poser.feet[0]["landed"].sum()
    frames = stage.run(60)
    assert 2 <= landings <= 6
    for side in ("left", "right"):
        assert np.ptp(place(frames, f"toe_{side}"), axis=0).max() < 1e-3
        assert (place(frames, f"toe_{side}") - place(frames, f"foot_{side}"))[-1, 0] < -0.1


def test_words_show_in_the_gait():
    def walk(who):
        stage = Stage(who)
        return stage.run(300, float(stage.body["pace"]))[60:]

    def unevenness(frames):
        left, right = (np.ptp(place(frames, f"foot_{side}")[:, 1]) for side in ("left", "right"))
        return abs(left / right - 1)

    def swing(frames):
        return np.ptp((place(frames, "hand_left") - place(frames, "hips"))[:, 0])

    plain, old = walk(MAN), walk("man, 80y")
    assert lean(old)[0] > lean(plain)[0] + 10
    assert place(old, "foot_left")[:, 1].max() < place(plain, "foot_left")[:, 1].max() - 0.04
    assert unevenness(plain) < 0.05 < 0.25 < unevenness(walk("man, 30y, limping"))
    assert swing(walk("man, 30y, guard")) > 1.3 * swing(plain)
    assert np.ptp(place(walk(GIRL), "head")[:, 1]) > np.ptp(place(walk("woman, 60y"), "head")[:, 1])


@pytest.mark.parametrize(("carry", "axis"), [(TWO_HANDS, 0), (ONE_HAND, 1)])
def test_a_bearer_leans_away_from_a_heavy_load(carry, axis):
    def leaning(load):
        stage = Stage(MAN)
        stage.person["carry"], stage.person["load"], stage.person["bulk"] = carry, load, 0.15
        return lean(stage.run(120, 1.2))[axis]

    assert leaning(20) < leaning(0.5) - 4


def test_a_trotting_goat_lands_on_diagonal_pairs_and_a_walking_one_a_foot_at_a_time():
    def landings(speed):
        stage, found = Stage("goat"), set()
        stage.run(90, speed)
        for _ in range(120):
            stage.step(speed)
            found.add(tuple(np.flatnonzero(stage.poser.feet[0]["landed"]).tolist()))
        return found - {()}

    assert landings(1.0) == {(0,), (1,), (2,), (3,)}
    assert landings(3.2) == {(0, 3), (1, 2)}


def test_numbers_that_make_no_sense_crash_nothing_and_leave_no_trace():
    stage = Stage(MAN)
    sound = stage.people.copy()
    for field, value in itertools.product(("x", "vx", "heading", "stride", "fear", "bulk"), (np.nan, 1e30)):
        stage.person[field], stage.person["act"], stage.person["carry"] = value, 200, 200
        stage.poser.pose(stage.people, np.arange(1), stage.land, 1)
        stage.people[:] = sound
    stage.tick = 100
    assert np.isfinite(stage.run(3)).all()
    stage.person["body"] = 9
    with pytest.raises(ValueError, match="out of range"):
        stage.step()
