"""Descriptions against typical growth, and the fitted rig against the lengths that they give."""

import numpy as np
import pytest

from engine.core.errors import UserError
from game.city.body.roster import roster
from game.city.body.row import BODY, GOAT, NAMED, ROLES
from game.city.body.skeleton import GOAT_JOINTS, SCULPTED, fitted
from game.city.body.words import describe, vocabulary
from game.common.rig import JOINTS, joint_positions


def named(body, trait):
    return NAMED[trait][body[trait]]


def test_each_word_adds_something():
    body, plain = describe("woman, 80y, 1.60m, herder, limping"), describe("woman, 80y")
    assert (body["female"], body["age"], body["height"]) == pytest.approx((1, 80, 1.6))
    assert [named(body, trait) for trait in ("role", "outfit", "face")] == ["herder", "fleece", "matron"]
    assert body["limp"] > 0.5 > plain["limp"]
    assert body["pace"] < plain["pace"] < describe("woman, 20y")["pace"]
    assert body["stoop"] == plain["stoop"] > 0.5


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("man, woman", "woman"),
        ("short, tall", "tall"),
        ("tall, 1.60m", "1.60m"),
        ("1.60m, tall", "tall"),
        ("old, 35y", "35y"),
        ("80y, woman", "woman, 80y"),
        (" WOMAN 35 Y,,172cm\r\n", "woman, 35y, 1.72m"),
        ("goat, capped, robed", "goat"),
    ],
)
def test_later_words_override_earlier_however_they_are_spelt(text, same):
    assert describe(text) == describe(same)


@pytest.mark.parametrize("word", list(vocabulary()["words"]))
def test_every_word_names_real_traits_and_changes_some_body(word):
    growth = vocabulary()["growth"]
    assert set(vocabulary()["words"][word]) <= {*vocabulary()["ordinary"], *growth["any"], *growth["man"]}
    assert any(describe(f"{start}, {word}") != describe(start) for start in ("man, 20y", "woman, 80y"))


@pytest.mark.parametrize(
    ("text", "median"),  # typical, in metres
    [("boy", 1.378), ("girl", 1.386), ("man, 15y", 1.69), ("woman, 15y", 1.617), ("man, 19y", 1.765)],
)
def test_heights_follow_real_growth(text, median):
    assert describe(text)["height"] == pytest.approx(median, abs=0.025)


def test_a_child_is_not_a_small_adult():
    child, adult = describe("boy, 7y, 1.30m"), describe("man, 30y, 1.30m")
    assert child["head"] > 1.2 * adult["head"]
    assert child["thigh"] < adult["thigh"]
    assert child["strength"] < adult["strength"] / 3


def test_ages_between_those_listed_lie_between_them():
    heights = [describe(f"girl, {years}y")["height"] for years in (10, 11, 12.5, 14, 15)]
    assert (np.diff(heights) > 0).all()


def test_a_variant_varies_only_what_no_word_has_fixed():
    bodies = np.array([describe(f"man, 1.70m, red, #{seed}") for seed in range(1, 30)], BODY)
    assert set(bodies["height"]) == {np.float32(1.7)}
    assert len(np.unique(bodies["dyes"][:, 0, 1], axis=0)) == 1
    assert len(np.unique(bodies["dyes"][:, 0, 0], axis=0)) > 4
    assert len(set(bodies["pace"])) == len(bodies)
    assert describe("man, #5")["height"] == describe("man, limping, blue, #5")["height"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("woman, hreder", "nearest word is 'herder'"),
        ("man, 1,72m", "35y, 1.72m"),
        ("man, -3y", "35y, 1.72m"),
        ("man, 130y", "5y to 100y"),
        ("goat, 40y", "0y to 15y"),
        ("boy, 2m", "from 0.97m to 1.79m"),
        ("man, 0m", "0 m tall"),
        ("goat, woman, 30y, herder", "goat cannot"),
        ("tall " * 50, "200 characters"),
    ],
)
def test_a_bad_description_says_why(text, message):
    with pytest.raises(UserError, match=message):
        describe(text)


def test_the_roster_has_every_kind_and_no_two_alike():
    texts, bodies = roster()
    assert all(len(roster().with_role(role)) >= 16 for role in ROLES if role != "courier")
    assert roster().with_role("traveller")[0] == 0
    people = bodies[bodies["role"] != GOAT]
    ages = {(age, female) for age in (10, 15, 20, 40, 80) for female in (0, 1)}
    assert ages <= set(people[["age", "female"]].tolist())
    assert len(set(bodies["height"])) > 0.95 * len(bodies)
    assert describe(texts[300]) == bodies[300]
    mass_index = people["mass"] / people["height"] ** 2
    assert 13 < mass_index.min() < mass_index.max() < 33


def test_fits_carry_the_sculpted_body_onto_each_real_one():
    bodies = roster().bodies[roster().bodies["role"] != GOAT]
    joints, fits = fitted(bodies)
    sculpted = joint_positions(SCULPTED)

    def carried(joint, point):
        return joints[:, JOINTS.index(joint)] + fits[:, JOINTS.index(joint)] @ (*point, 1)

    assert carried("head", (0, SCULPTED.height, 0))[:, 1] == pytest.approx(bodies["height"], abs=1e-4)
    assert carried("foot_left", (0.1, 0, 0))[:, 1] == pytest.approx(0, abs=1e-4)
    for limb in (("upper_arm", "forearm"), ("forearm", "hand"), ("thigh", "shin"), ("shin", "foot")):
        parent, child = (f"{part}_right" for part in limb)
        assert carried(parent, sculpted[child]) == pytest.approx(joints[:, JOINTS.index(child)], abs=1e-4)


def test_a_goat_stands_on_four_hooves():
    joints, fits = fitted(np.array([describe("goat, 1y")], BODY))
    for name in ("hand_left", "hand_right", "foot_left", "foot_right"):
        (x, _, z), joint = GOAT_JOINTS[name], JOINTS.index(name)
        assert (joints[0, joint] + fits[0, joint] @ (x, 0, z, 1))[1] == pytest.approx(0, abs=1e-5)
