import numpy as np
import pytest

from engine.nav.sight import clear_line, clear_sweep, free_travel
from tests.nav.answers import drawn
from tests.physics.measures import wall_distances

ROOM = drawn(
    ".......",
    ".......",
    "###.###",
    ".......",
)


@pytest.mark.parametrize("seed", range(12))
def test_travel_ends_just_where_the_disc_first_touches_a_wall(seed):
    random = np.random.default_rng(seed)
    walkable, radius = random.random((12, 17)) > 0.08, random.choice([0.05, 0.3, 0.5, 0.8])
    starts = random.random((60, 2)) * (17, 12)
    starts = starts[wall_distances(walkable, starts) > radius]
    assert len(starts) > 5
    for start, angle in zip(starts, random.uniform(0, 2 * np.pi, 60), strict=False):
        direction = np.array((np.cos(angle), np.sin(angle)))
        travel = free_travel(walkable, *start, *direction, radius, np.inf)
        room = wall_distances(walkable, start + np.linspace(0, travel, 200)[:, None] * direction)
        assert room.min() == pytest.approx(radius) == room[-1]
        assert clear_sweep(walkable, *start, *(start + direction * travel * 0.999), radius)
        assert not clear_sweep(walkable, *start, *(start + direction * (travel + 0.001)), radius)


def test_a_disc_that_touches_a_wall_may_follow_it_or_leave_but_not_enter():
    x, y = 0.5, 1.7 + 1e-6
    assert free_travel(ROOM, x, y, 1.0, 0.0, 0.3, 6.0) == 6
    assert free_travel(ROOM, x, y, 0.0, -1.0, 0.3, 1.0) == 1
    assert free_travel(ROOM, x, y, np.cos(0.01), np.sin(0.01), 0.3, 1.0) == 0


def test_a_gap_admits_only_what_fits():
    assert clear_sweep(ROOM, 3.5, 0.9, 3.5, 3.1, 0.49)
    assert not clear_sweep(ROOM, 3.5, 0.9, 3.5, 3.1, 0.51)


def test_lines_pass_gaps_but_not_walls_or_touching_corners():
    assert clear_line(ROOM, 2.9, 1.5, 4.1, 3.5)
    assert not clear_line(ROOM, 1.5, 1.5, 1.5, 3.5)
    assert not clear_line(drawn(".#", "#."), 0.5, 0.5, 1.5, 1.5)
    assert clear_line(ROOM, 0.5, 0.5, 0.5, 0.5)


@pytest.mark.parametrize("point", [(0.5, 2.5), (-0.5, 0.5), (1e300, 0.5), (np.inf, 0.5), (np.nan, 0.5)])
def test_nothing_is_seen_in_a_wall_or_off_the_grid(point):
    assert not clear_line(ROOM, 0.5, 0.5, *point)
    assert not clear_line(ROOM, *point, 0.5, 0.5)
    assert not clear_line(ROOM, *point, *point)
