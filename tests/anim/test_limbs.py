import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from engine.anim.limbs import bend_limb
from engine.anim.vectors import turn_of

X = (1.0, 0.0, 0.0)


def ends(span, sense=1.0, swivel=0.0):
    upper, lower = np.array(bend_limb(tuple(span), 0.4, 0.3, X, sense, swivel))
    for turn in (upper, lower):
        assert turn @ turn.T == pytest.approx(np.eye(3), abs=1e-6) and np.linalg.det(turn) > 0
    return -0.4 * upper[1], -0.4 * upper[1] - 0.3 * lower[1]


def test_a_limb_reaches_what_it_can_and_points_at_the_rest():
    chance = np.random.default_rng(1)
    for span in chance.uniform(-0.6, 0.6, (200, 3)):
        distance = np.linalg.norm(span)
        _, end = ends(span, swivel=chance.uniform(-2, 2))
        assert end == pytest.approx(span / distance * np.clip(distance, 0.1, 0.7), abs=1e-6)


def test_a_knee_juts_forward_and_an_elbow_back_or_where_it_is_swung():
    down = (0.0, -0.5, 0.0)  # a 3, 4, 5 triangle
    assert ends(down)[0] == pytest.approx((0, -0.32, 0.24))
    assert ends(down, -1.0)[0] == pytest.approx((0, -0.32, -0.24))
    assert ends(down, -1.0, np.pi / 2)[0] == pytest.approx((0.24, -0.32, 0))


def test_a_turn_is_yaw_then_pitch_then_roll():
    expected = Rotation.from_euler("YXZ", (1.1, 0.4, -0.7)).as_matrix()
    assert np.transpose(turn_of(0.4, 1.1, -0.7)) == pytest.approx(expected)
