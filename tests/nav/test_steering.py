import numpy as np
import pytest

from engine.nav import NavGrid
from engine.nav.steering import path_length, source_of, steer
from engine.physics import STOPS, DiscWorld
from tests.nav.answers import drawn

RADIUS = 0.3
GAP = drawn(
    ".........",
    ".........",
    ".........",
    "####.####",
    ".........",
    ".........",
)


def field_to(walkable, goal):
    return NavGrid(walkable).distances((int(goal[0]), int(goal[1])))


def strides_to_reach(walkable, field, start, goal, stride, most, ticks_per_stride=1):
    """Walk a disc that stops dead at walls, and aims again only after each stride."""
    world, position = DiscWorld(walkable), np.float32([start])
    for strides in range(most):
        here = position[0].astype(float)
        if path_length(walkable, field, *here, *goal, RADIUS) <= stride:
            return strides + 1
        velocity = [steer(walkable, field, *here, *goal, RADIUS, stride)]
        for _ in range(ticks_per_stride):
            world.step(position, velocity, [RADIUS], stride / ticks_per_stride, [STOPS])
    pytest.fail(f"from {start} to {goal}, still at {position[0]} after {most} strides")


def test_in_the_open_it_heads_straight_for_the_goal():
    goal = 8.9, 1.9  # too near the wall for a disc to stand on
    field, offset = field_to(GAP, goal), np.subtract(goal, (1.2, 0.7))
    assert steer(GAP, field, 1.2, 0.7, *goal, RADIUS, 1.0) == pytest.approx(offset / np.hypot(*offset))
    assert path_length(GAP, field, 1.2, 0.7, *goal, RADIUS) == pytest.approx(np.hypot(*offset))


def test_round_a_corner_it_takes_the_tangent_with_a_little_to_spare():
    goal = 0.5, 5.5
    dx, dy = steer(GAP, field_to(GAP, goal), 0.5, 0.5, *goal, RADIUS, 1.0)
    tangent = np.arctan2(2.5, 3.5) - np.arcsin(RADIUS / np.hypot(2.5, 3.5))
    assert 0 < np.degrees(tangent - np.arctan2(dy, dx)) < 2


def test_the_way_round_is_no_shorter_than_a_string_and_shorter_than_by_tiles():
    goal = 0.5, 5.5
    field, string = field_to(GAP, goal), np.hypot(3.5, 2.5) + 1 + np.hypot(3.5, 1.5)
    assert string < path_length(GAP, field, 0.5, 0.5, *goal, RADIUS) < field[0, 0]


@pytest.mark.parametrize("start", [(x, 3 - RADIUS) for x in np.arange(0.3, 8.8, 0.6)])
def test_from_against_the_wall_it_gets_through_a_one_tile_gap_tick_by_tick(start):
    goal = 0.5, 4.5
    field = field_to(GAP, goal)
    assert strides_to_reach(GAP, field, start, goal, 1.0, 30, 120) <= field[2, int(start[0])] + 3


@pytest.mark.parametrize("stride", [0.1, 1.0, 2.0, 5.0])
@pytest.mark.parametrize("seed", range(8))
def test_it_never_hangs_among_scattered_blocks(seed, stride):
    random = np.random.default_rng(seed)
    walkable = random.random((14, 18)) > 0.3
    walkable[6:9, 8:11] = True
    goal = 9.3, 7.6
    field = field_to(walkable, goal)
    for y, x in random.choice(np.argwhere(np.isfinite(field)), 12):
        start = np.add((x, y), random.choice([RADIUS, 0.5, 1 - RADIUS], 2))
        most = int(1.5 * field[y, x] / min(stride, 1) + 4 + 1 / stride)
        assert strides_to_reach(walkable, field, start, goal, stride, 10 * most) <= most


def test_the_nearest_source_is_nearest_by_path():
    field = np.empty(GAP.shape, np.float32)
    NavGrid(GAP).flood([(0, 4), (6, 0)], np.inf, field)
    assert source_of(GAP, field, 0.5, 2.5) == (6, 0)
    assert source_of(GAP, field, 2.5, 5.5) == (0, 4)


@pytest.mark.parametrize("point", [(8.5, 5.5), (0.5, 3.5), (-2.0, 0.5), (np.nan, 0.5)])
def test_beyond_the_field_there_is_no_way(point):
    field = np.empty(GAP.shape, np.float32)
    NavGrid(GAP).flood([(0, 0)], 4, field)
    assert source_of(GAP, field, *point) == (-1, -1)
    assert steer(GAP, field, *point, 0.5, 0.5, RADIUS, 1.0) == (0, 0)
    assert path_length(GAP, field, *point, 0.5, 0.5, RADIUS) == np.inf


def test_a_field_of_other_tiles_is_refused():
    with pytest.raises(ValueError, match="shape"):
        source_of(GAP, np.zeros((2, 2), np.float32), 5.5, 5.5)
