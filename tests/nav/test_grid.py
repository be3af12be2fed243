import numpy as np
import pytest

from engine.nav import NavGrid
from tests.nav.answers import checked_length, drawn, plain_distances, random_grid, random_tile


@pytest.mark.parametrize("seed", range(60))
def test_paths_and_fields_match_plain_dijkstra(seed):
    walkable, random = random_grid(seed)
    grid = NavGrid(walkable)
    for _ in range(2):
        start = random_tile(random, walkable)
        expected = plain_distances(walkable, [start])
        np.testing.assert_allclose(grid.distances(start), expected, rtol=2e-7)
        for goal in (random_tile(random, walkable) for _ in range(25)):
            path = grid.path(start, goal)
            length = np.inf if path is None else checked_length(walkable, path, start, goal)
            assert length == pytest.approx(expected[goal[::-1]], abs=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_a_flood_gives_the_nearest_source_within_its_limit(seed):
    walkable, random = random_grid(seed)
    sources = [random_tile(random, walkable) for _ in range(random.integers(1, 6))]
    limit = random.choice([0, 1, 3, 4.5, 15])
    field = np.zeros(walkable.shape, np.float32)
    NavGrid(walkable).flood(sources, limit, field)
    expected = plain_distances(walkable, sources)
    np.testing.assert_allclose(field, np.where(expected <= limit, expected, np.inf), rtol=2e-7)


def test_searches_that_outgrow_their_working_space_are_still_right():
    walkable = np.random.default_rng(1).random((110, 110)) > 0.2
    walkable[:, [0, -1]], walkable[55, 1:] = True, False
    grid, start, goal = NavGrid(walkable), (109, 0), (109, 109)
    expected = plain_distances(walkable, [start])[goal]
    assert checked_length(walkable, grid.path(start, goal), start, goal) == pytest.approx(expected)

    sources, field = np.argwhere(walkable)[::5, ::-1], np.empty(walkable.shape, np.float32)
    grid.flood(sources, np.inf, field)
    np.testing.assert_allclose(field, plain_distances(walkable, sources), rtol=2e-7)


def test_runs_cross_the_longest_grid_both_ways():
    grid = NavGrid(np.ones((2, 8192), bool))
    assert grid.path((8191, 0), (0, 0)).tolist() == [[8191, 0], [0, 0]]
    assert grid.distances((0, 0))[1, -1] == pytest.approx(8190 + np.sqrt(2))


def test_a_path_to_its_own_start_is_one_tile():
    assert NavGrid(drawn("...")).path((1, 0), (1, 0)).tolist() == [[1, 0]]


def test_no_path_slips_between_two_corners():
    assert NavGrid(drawn(".#", "#.")).path((0, 0), (1, 1)) is None


@pytest.mark.parametrize("solid", [(1, 0), (-1, 0), (3, 0), (0, 2), (0, -1), (2**40, 0)])
def test_solid_and_off_grid_ends_reach_nothing(solid):
    grid = NavGrid(drawn(".#.", "..."))
    assert grid.path(solid, (0, 0)) is grid.path((0, 0), solid) is grid.path(solid, solid) is None
    assert np.isinf(grid.distances(solid)).all()


def test_a_flood_from_nowhere_clears_the_field():
    field = np.zeros((1, 3), np.float32)
    NavGrid(drawn("...")).flood([], 5, field)
    assert np.isinf(field).all()


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda tiles: tiles * 256,
        lambda tiles: tiles.repeat(2, 1)[:, ::2],
    ],
)
def test_tiles_may_come_in_any_form(form):
    grid = NavGrid(form(drawn(".#.", "...")))
    assert grid.path(np.uint8([0, 0]), [2, np.int32(0)]).tolist() == [[0, 0], [0, 1], [2, 1], [2, 0]]


def test_tiles_change_only_through_update():
    walkable = drawn("...")
    grid = NavGrid(walkable)
    walkable[0, 1] = False
    assert grid.distances((0, 0)).tolist() == [[0, 1, 2]]
    grid.update(walkable)
    assert grid.path((0, 0), (2, 0)) is None
    assert grid.distances((0, 0)).tolist() == [[0, np.inf, np.inf]]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda grid: NavGrid(np.ones(5)), r"\[y, x\]"),
        (lambda grid: NavGrid(np.ones((0, 5))), "1 to 8192"),
        (lambda grid: NavGrid(np.ones((1, 8193))), "1 to 8192"),
        (lambda grid: NavGrid([[".", "#"]]), "booleans or numbers"),
        (lambda grid: grid.path((0.5, 0), (1, 0)), "whole numbers"),
        (lambda grid: grid.path((0, 0, 0), (1, 0)), "whole numbers"),
        (lambda grid: grid.distances((0.5, 0)), "whole numbers"),
        (lambda grid: grid.distances(()), "whole numbers"),
        (lambda grid: grid.flood((0, 0), 1, np.empty((1, 3), np.float32)), "whole numbers"),
        (lambda grid: grid.flood([(0, 0)], 1, np.empty((1, 3))), "float32"),
        (lambda grid: grid.flood([(0, 0)], 1, np.empty((1, 6), np.float32)[:, ::2]), "contiguous"),
        (lambda grid: grid.flood([(0, 0)], 1, np.empty((3, 1), np.float32)), "shape"),
        (lambda grid: grid.flood([(0, 0)], np.nan, np.empty((1, 3), np.float32)), "limit"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake(NavGrid(drawn("...")))
