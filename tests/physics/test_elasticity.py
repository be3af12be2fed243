"""The finite-element solve against the textbook's beams."""

import numpy as np
import pytest

from engine.physics.elasticity import FACES, CubeSolid, Elastic

STEEL = Elastic(young=200e9, poisson=0.3)
LENGTH, DEPTH = 5.0, 0.5  # a square beam along the first axis
SECOND_MOMENT = DEPTH**4 / 12
TOP = FACES.tolist().index([0, 1, 0])


def beam(cubes_deep):
    side = DEPTH / cubes_deep
    filled = np.ones((round(LENGTH / side), cubes_deep, cubes_deep), bool)
    solid = CubeSolid(filled, side, STEEL, clamped_axis=0)
    return solid, (solid.cubes + 0.5) * side


def pushed_down(where, newtons):
    return np.outer(where / where.sum(), (0, -newtons, 0))


def tip_error(cubes_deep):
    """Against P L^3 / 3 E I, plus Timoshenko's term for shear, at the middle of the last slice."""
    solid, centres = beam(cubes_deep)
    arm = centres[:, 0].max()
    tip = centres[:, 0] == arm
    shear_modulus = STEEL.young / (2 * (1 + STEEL.poisson))
    expected = 1e4 * (arm**3 / (3 * STEEL.young * SECOND_MOMENT) + arm / (5 / 6 * shear_modulus * DEPTH**2))
    return abs(-solid.displace(pushed_down(tip, 1e4))[tip, :, 1].mean() / expected - 1)


def test_a_cantilever_bends_as_the_textbook_says_and_closer_on_a_finer_mesh():
    coarse, medium, fine = map(tip_error, (2, 4, 6))
    assert fine < medium < coarse < 0.14  # the city's walls are two cubes thick
    assert fine < 0.03


def test_a_cantilever_under_an_even_load_has_the_textbooks_stress_along_its_top():
    solid, centres = beam(6)
    per_metre = 2e3
    stresses = solid.stresses(solid.displace(pushed_down(np.ones(len(centres)), per_metre * LENGTH)))
    top = (solid.cubes[:, 1] == 5) & (centres[:, 0] > 1) & (centres[:, 0] < 3.5)
    moment = per_metre * (LENGTH - centres[top, 0]) ** 2 / 2
    assert stresses[top, TOP, 0, 0] == pytest.approx(moment * (DEPTH / 2) / SECOND_MOMENT, rel=0.05)


def test_a_column_carries_the_weight_of_all_above_each_cube():
    solid = CubeSolid(np.ones((1, 12, 1), bool), 0.5, Elastic(5e9, 0.0), clamped_axis=1)
    stresses = solid.stresses(solid.displace(np.tile((0, -1000.0, 0), (12, 1))))
    assert stresses[:, 0, 1, 1] == pytest.approx(-1000 * (11.5 - np.arange(12)) / 0.25)
