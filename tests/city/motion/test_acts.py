import numpy as np
import pytest

from engine.anim.limbs import PLACE
from game.city.motion import acts, commands, joints
from game.city.motion.acts import EFFECT, LENGTH
from game.city.motion.person import ON_HEAD, ONE_HAND, TWO_HANDS
from game.common.rig import JOINTS
from tests.city.motion.stage import START, Stage, place

MAN = "man, 30y, traveller"
RIGHT_GRIP = "lantern"


@pytest.mark.parametrize("who", [MAN, "woman, 80y", "man, 15y, stout"])
@pytest.mark.parametrize("offset", [(0.45, 0.05, 0.1), (0.75, 0.9, 0.0), (0.3, 1.55, 0.2), (0.45, 0.6, -0.3)])
def test_a_reach_arrives_when_it_takes_effect(who, offset):
    stage, target = Stage(who), np.add((START, 0, START), offset)
    stage.run(5)
    assert commands.reach_for(stage.person, stage.tick, *target)
    frames = stage.run(EFFECT[acts.REACH])[-1]
    assert commands.takes_effect(stage.person, stage.tick)
    assert np.linalg.norm(place(frames, RIGHT_GRIP) - target) < 0.05
    on_server = stage.hits.joint_place(stage.people, 0, stage.land, stage.tick, joints.GRIPS[joints.RIGHT])
    assert np.linalg.norm(on_server - target) < 0.05


@pytest.mark.parametrize(("taker", "apart"), [("woman, 40y", 0.7), ("woman, 80y", 1.1), ("girl", 1.0)])
def test_hands_meet_to_hand_something_over(taker, apart):
    stage = Stage(MAN, taker)
    giver, other = stage.people
    other["x"], other["heading"], giver["carry"], giver["bulk"] = START + apart, 180, ONE_HAND, 0.04
    stage.run(5)
    assert commands.hand_over(giver, other, stage.bodies, stage.tick)
    stage.run(EFFECT[acts.GIVE])
    assert commands.takes_effect(giver, stage.tick) and commands.takes_effect(other, stage.tick)
    assert np.linalg.norm(np.subtract(*place(stage.poser.frames, RIGHT_GRIP))) < 0.09


def test_nobody_hands_over_to_somebody_who_is_busy():
    stage = Stage(MAN, MAN)
    giver, taker = stage.people
    assert commands.begin(taker, acts.PICK_UP, 0, 20.5, 0.0, 20.0)
    assert not commands.hand_over(giver, taker, stage.bodies, 10)
    assert not commands.is_busy(giver, 10)


def test_a_thing_is_lifted_from_where_it_lay_without_a_jump_and_held_in_both_hands():
    stage = Stage(MAN)
    stage.run(5)
    stage.begin(acts.PICK_UP, ahead=0.5, up=0.2)
    stage.run(EFFECT[acts.PICK_UP])
    stage.person["carry"], stage.person["bulk"] = TWO_HANDS, 0.18
    frames = stage.run(60)
    load = frames[:, joints.LOAD, PLACE]
    assert np.linalg.norm(load[0] - (START + 0.5, 0.2, START)) < 0.05
    assert np.linalg.norm(np.diff(load, axis=0), axis=1).max() < 0.07
    for grip in ("weapon", RIGHT_GRIP):
        assert np.linalg.norm(place(frames, grip) - load, axis=1)[-1] == pytest.approx(0.18, abs=0.04)


@pytest.mark.parametrize("who", [MAN, "woman, 20y", "girl"])
def test_a_jar_on_the_head_sits_on_the_crown(who):
    stage = Stage(who)
    stage.person["carry"], stage.person["bulk"] = ON_HEAD, 0.14
    frames = stage.run(90, 1.1)[30:]
    gaps = frames[:, joints.LOAD, PLACE] - place(frames, "head") - (0, stage.body["head"] + 0.14, 0)
    assert np.abs(gaps).max() < 0.06


def highest_hand(stage):
    return place(stage.run(LENGTH[acts.WAVE] - 30, 3.0), "hand_right")[30:, 1].max()


def test_nobody_waves_while_fleeing():
    calm, fleeing, startled = Stage(MAN), Stage(MAN), Stage(MAN)
    fleeing.person["fear"] = 1
    assert calm.begin(acts.WAVE) and startled.begin(acts.WAVE) and not fleeing.begin(acts.WAVE)
    startled.step()
    startled.person["fear"] = 1
    assert highest_hand(startled) == pytest.approx(highest_hand(fleeing), abs=0.04)
    assert highest_hand(calm) > 1.5


def test_carrying_takes_one_arms_swing_and_leaves_the_others():
    stage = Stage(MAN)
    stage.person["carry"] = ONE_HAND
    frames = stage.run(180, 1.4)[60:]
    left, right = (
        np.ptp((place(frames, hand) - place(frames, "hips"))[:, 0]) for hand in ("weapon", RIGHT_GRIP)
    )
    assert right < left / 3


def test_running_exaggerates_a_limp():
    def lurch(speed):
        frames = Stage("man, 30y, limping").run(240, speed)[60:]
        return np.ptp((place(frames, "neck") - place(frames, "hips"))[:, 2])

    assert lurch(3.0) > 1.25 * lurch(1.2)


def test_a_greeting_is_the_bodys_own_or_with_full_hands_a_nod():
    stage = Stage("man, guard", "man, guard")
    stage.people["carry"][1] = ONE_HAND
    assert all(commands.greet(person, stage.bodies, 0, 25.0, 1.6, 20.0) for person in stage.people)
    assert stage.people["act"].tolist() == [acts.SALUTE, acts.NOD]


def test_a_blow_cuts_a_gesture_short_without_a_jump_and_is_not_itself_cut_short():
    stage = Stage(MAN)
    stage.begin(acts.WAVE)
    before = stage.run(50)[-1]
    assert stage.begin(acts.PUNCH, ahead=0.8, up=1.4)
    assert np.linalg.norm(place(stage.step(), "hand_right") - place(before, "hand_right")) < 0.04
    assert not stage.begin(acts.WAVE) and not stage.begin(acts.PUNCH) and stage.begin(acts.FLINCH)


def test_a_throw_winds_up_behind_and_lets_go_in_front_and_fast():
    stage = Stage(MAN)
    stage.begin(acts.THROW)
    hand = place(stage.run(LENGTH[acts.THROW]), RIGHT_GRIP)[:, 0] - START
    release = EFFECT[acts.THROW] - 1
    assert hand[:release].min() < -0.25 and hand[release] > 0.3
    assert (hand[release] - hand[release - 2]) * 30 > 5


def test_a_turned_shoulder_carries_its_arm_and_hand_and_nothing_else():
    plain, turning, shoulder = Stage(MAN), Stage(MAN), "upper_arm_left"
    assert commands.turn_joint(turning.person, 0, JOINTS.index(shoulder), -90.0, 0.0, 0.0)
    before, after = plain.run(36)[-1], turning.run(36)[-1]
    moved = np.linalg.norm(after - before, axis=-1)[: len(JOINTS), PLACE] > 1e-9
    assert set(np.array(JOINTS)[moved]) == {"forearm_left", "hand_left", "weapon"}
    east, up, south = place(before, "hand_left") - place(before, shoulder)
    assert place(after, "hand_left") - place(after, shoulder) == pytest.approx((-up, east, south))


@pytest.mark.parametrize(("foot", "south"), [("foot_left", -0.25), ("foot_right", 0.3)])
def test_a_step_puts_the_nearer_foot_there_and_then_back(foot, south):
    stage = Stage(MAN)
    rest = place(stage.run(5)[-1], foot)
    assert commands.step(stage.person, stage.tick, START + 0.35, START + south)
    there = place(stage.run(EFFECT[acts.STEP])[-1], foot)
    assert there == pytest.approx((START + 0.35, rest[1], START + south), abs=0.03)
    assert place(stage.run(150)[-1], foot) == pytest.approx(rest, abs=0.07)


def test_the_head_turns_to_what_is_looked_at():
    stage = Stage(MAN)
    commands.look_at(stage.person, START + 2, 1.6, START - 3)
    front = stage.run(60)[-1, joints.HEAD, 2]
    assert front @ (2, 0, -3) / 13**0.5 > 0.98


def test_going_somewhere_behind_turns_first_and_stops_there():
    stage, backward = Stage(MAN), 0.0
    for _ in range(360):
        vx, vz = commands.go_toward(stage.person, 16.0, 21.0, 1.4)
        angle = np.radians(stage.person["heading"])
        backward = min(backward, vx * np.cos(angle) - vz * np.sin(angle))
        stage.step(vx, vz)
    assert (stage.person["x"], stage.person["z"], vx, vz) == pytest.approx((16, 21, 0, 0), abs=0.04)
    assert backward > -0.1
