import numpy as np
import pytest

from engine.physics import DiscWorld
from engine.physics.motion import step_discs

OPEN = np.ones((8, 8), bool)


def arguments():
    return {
        "positions": np.float32([(2, 2), (5, 5)]),
        "velocities": np.float32([(1, 0), (0, 1)]),
        "radii": np.float32([0.3, 0.3]),
        "dt": 1,
    }


def test_no_discs_is_no_work():
    assert DiscWorld(OPEN).step(np.zeros((0, 2), np.float32), np.zeros((0, 2)), [], 1 / 60).shape == (0,)


def test_the_number_of_discs_may_change_between_steps():
    world, given = DiscWorld(OPEN), arguments()
    world.step(given["positions"][:1], [(1, 0)], [0.3], 1)
    assert len(world.step(**given)) == 2
    assert given["positions"].tolist() == [[4, 2], [5, 6]]


def test_any_layout_is_moved_in_place_by_the_one_compiled_kernel():
    table = np.float32([(2, 9, 2), (5, 9, 5)])
    world = DiscWorld(np.asfortranarray(OPEN * 2))
    world.step(table[:, ::2], np.broadcast_to(np.float32(1), (2, 2)), [0.3, 1], np.float32(1), [0, 1])
    np.testing.assert_allclose(table, [(3, 9, 3), (6, 9, 6)])
    assert len(step_discs.signatures) == 1


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("positions", np.ones((2, 2)), "float32"),
        ("positions", [(2, 2), (5, 5)], "float32"),
        ("positions", np.broadcast_to(np.float32(1), (2, 2)), "writable"),
        ("positions", np.ones((2, 3), np.float32), r"\(n, 2\)"),
        ("positions", np.float32([(2, 2), (np.nan, 5)]), "finite"),
        ("velocities", np.ones((3, 2)), "velocities must have shape"),
        ("velocities", np.ones((2, 2), complex), "velocities must hold"),
        ("velocities", [(1, 1), (np.inf, 0)], "finite"),
        ("velocities", [(1, 1), (0, np.nan)], "finite"),
        ("radii", 0.3, "radii must have shape"),
        ("radii", [0.3, -0.3], "not negative"),
        ("radii", [0.3, np.nan], "finite"),
        ("modes", [0.5, 1], "modes must hold"),
        ("dt", -1, "dt"),
        ("dt", np.nan, "dt"),
    ],
)
def test_a_mistake_is_named_and_moves_nothing(name, value, message):
    given = arguments() | {name: value}
    before = np.copy(given["positions"])
    with pytest.raises((TypeError, ValueError), match=message):
        DiscWorld(OPEN).step(**given)
    np.testing.assert_array_equal(given["positions"], before)


@pytest.mark.parametrize(
    ("tiles", "message"),
    [
        ((OPEN[0],), r"\[y, x\]"),
        ((OPEN[:0],), "1 to 8192"),
        (([["#"]],), "numbers"),
        ((OPEN, OPEN[1:]), "fences"),
    ],
)
def test_wrong_tiles_are_named(tiles, message):
    with pytest.raises((TypeError, ValueError), match=message):
        DiscWorld(*tiles)
