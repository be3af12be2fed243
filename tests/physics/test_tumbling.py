import numpy as np
import pytest

from engine.physics.tumbling import Brittleness, Cubes, tumble

FLOOR = np.array([[(-20, -1, -20), (20, 0, 20)]], float)


def dropped(heights, throw=0.0):
    poses = np.array([(3 * index, height, 0, 0, 0, 0, 1) for index, height in enumerate(heights)], float)
    cubes = Cubes(poses, np.tile((0, 0, throw, 0, 0, 0), (len(heights), 1)), np.full(len(heights), 0.5))
    return tumble(cubes, FLOOR, Brittleness(jolt=4, side=0.2), steps_a_frame=6, most_frames=60)


def test_a_thrown_cube_follows_a_parabola():
    seconds = np.arange(10) / 10
    flight = dropped([8.0], throw=3.0).poses[:10, 0]
    assert flight[:, 1] == pytest.approx(8 - 9.81 * seconds**2 / 2, abs=0.03)
    assert flight[:, 2] == pytest.approx(3 * seconds, abs=0.001)
    assert flight[:, 3:] == pytest.approx(np.tile((0, 0, 0, 1), (10, 1)))


def test_only_a_long_fall_breaks_a_cube_and_the_film_ends_when_all_lie_still():
    film = dropped([0.6, 3.25])
    assert film.broken_at.tolist() == [-1, 8]  # three metres take 0.78 s
    assert film.poses[-1, :, 1] == pytest.approx((0.25, 0.1), abs=0.01)
    assert len(film.poses) < 20
