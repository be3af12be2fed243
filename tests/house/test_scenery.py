import itertools
from functools import cache

import numpy as np
import pytest

from engine.core.maths import direction
from engine.scene.scene import Camera
from engine.scene.sight import Sight, cylinders_around
from game.house.plan import generate_plan, read_map
from game.house.plan.map_file import plan_from_rows
from game.house.plan.plan import OBSTACLE, STYLES, WALL
from game.house.settings import Settings
from game.house.view.scenery import dress, styles
from tests.house.rays import corners_of, look, placed_corners

SEEDS = range(6)
MAPS = {
    "exit in the middle": ["#######", "#P....#", "#..E..#", "#.....#", "#######"],
    "smallest": ["###", "#PE", "###"],
    "exit in a corner": ["E###", "#P.#", "####"],
    "edged with furniture": ["ooooooo", "oP...oo", "o....Eo", "ooooooo", "ooooooo"],
    "ragged": [
        "######",
        "#P,,,######",
        "#,,,,.....#",
        "#,,,,..o..#",
        "###,#.....#",
        "  #,#.#.#.#",
        "  #E#######",
    ],
    "maze": ["#########", "#P#.....#", "#.#.###.#", "#...#E..#", "#########"],
}
PLANS = [*SEEDS[:2], *MAPS]


@cache
def house(which, detailed):
    plan = plan_from_rows(MAPS[which], 0) if which in MAPS else generate_plan(which, 1, Settings())
    return plan, dress(plan, detailed)


def all_corners(scenery):
    props = [placed_corners(props).reshape(-1, 3, 3) for props in scenery.props]
    return np.concatenate([corners_of(part.mesh) for part in scenery.surfaces] + props)


def tile_of(points):
    return np.floor(points[..., 2]).astype(int), np.floor(points[..., 0]).astype(int)


def blocked_near(blocked, points, margin):
    """Whether each point is within `margin` of a marked tile, or of the grid's edge, along x and z."""
    padded = np.pad(blocked, 2, constant_values=True)
    offsets = itertools.product((-margin, margin), (0,), (-margin, margin))
    return np.any(
        [
            padded[tile_of(np.clip(points + offset + 2, 0, (padded.shape[1] - 1, 9, len(padded) - 1)))]
            for offset in offsets
        ],
        0,
    )


def test_every_style_of_plan_has_a_look():
    assert set(styles.STYLES) == set(STYLES)


def test_the_same_plan_is_dressed_the_same():
    plan, scenery = house(0, True)
    again = dress(plan, True)
    assert (again.lamps, again.beams) == (scenery.lamps, scenery.beams)
    assert np.array_equal(all_corners(again), all_corners(scenery))


@pytest.mark.parametrize("seed", SEEDS)
def test_plain_and_detailed_houses_are_lit_alike_and_move_the_camera_alike(seed):
    plain, detailed = house(seed, False)[1], house(seed, True)[1]
    assert (plain.lamps, plain.beams) == (detailed.lamps, detailed.beams)
    assert np.array_equal(plain.heights, detailed.heights)


@pytest.mark.parametrize("which", [*SEEDS, *MAPS])
def test_every_obstacle_looks_solid(which):
    plan, scenery = house(which, False)
    corners = all_corners(scenery)
    low, high = corners.min(1), corners.max(1)
    bulky = (high[:, 1] > 0.05) & (low[:, 1] < 1.0) & (high - low > 0)[:, ::2].all(1)
    low, high = low[bulky], high[bulky]
    for y, x in np.argwhere((plan.tiles == OBSTACLE) & ~scenery.walls):
        near = (high[:, 0] > x) & (low[:, 0] < x + 1) & (high[:, 2] > y) & (low[:, 2] < y + 1)
        spans = np.minimum(high[near].max(0), (x + 1, 9, y + 1)) - np.maximum(low[near].min(0), (x, 0, y))
        assert spans[0] > 0.75 and spans[2] > 0.75, (x, y)
        assert scenery.heights[y, x] > 0.6
    assert scenery.walls[plan.tiles == WALL].all()
    assert not scenery.walls[plan.walkable].any() and not scenery.heights[plan.walkable].any()


@pytest.mark.parametrize("detailed", [True, False])
@pytest.mark.parametrize("seed", SEEDS[:2])
def test_nothing_stands_where_bodies_walk(seed, detailed):
    plan, scenery = house(seed, detailed)
    points = all_corners(scenery).reshape(-1, 3)
    in_the_way = points[(points[:, 1] > 0.06) & (points[:, 1] < 2.3)]
    assert blocked_near(~plan.walkable, in_the_way, 0.21).all()


@pytest.mark.parametrize("detailed", [True, False])
@pytest.mark.parametrize("which", PLANS)
def test_there_are_no_cracks_and_nothing_fights_for_depth(which, detailed):
    plan, scenery = house(which, detailed)
    corners, random, reach = all_corners(scenery), np.random.default_rng(1), 2.5
    middles = corners.mean(1)
    places = np.argwhere(plan.walkable)
    places = places[(places != plan.exit[::-1]).any(1)]
    for y, x in random.permutation(places)[: 4 if detailed else 25]:
        eye = np.array((x + 0.5, 1.7, y + 0.5)) + random.uniform(-0.25, 0.25, 3)
        near = corners[abs(middles - eye)[:, ::2].max(1) < reach + 2]
        targets = eye + random.normal(size=(250, 3))
        landings, fighting = look(near, eye, targets)
        lengths = np.linalg.norm(landings - eye, axis=1, keepdims=True)
        ends = eye + (landings - eye) * np.minimum(reach / lengths, 1)
        assert not (fighting & (lengths[:, 0] < reach)).any(), ends[fighting]
        for share in (0.4, 0.6, 0.8, 1):
            passed = eye + (ends - eye) * share
            assert (abs(passed[:, 1] - 1.6) < 1.601).all()
            inside = np.pad(~scenery.walls, 2)
            sunk = ~blocked_near(inside, passed + np.array((2, 0, 2)), 0.47)
            assert not sunk.any(), passed[sunk]


@pytest.mark.parametrize("which", [*SEEDS, *MAPS])
def test_lamps_and_beams_keep_out_of_walls(which):
    _, scenery = house(which, False)
    positions = np.reshape([lamp.position for lamp in scenery.lamps], (-1, 3))
    assert not scenery.walls[tile_of(positions)].any()
    shares = np.array(list(itertools.product((-0.99, 0, 0.99), (-0.99, 0.99), np.linspace(0, 0.99, 12))))
    for beam in scenery.beams:
        points = beam.centre + shares @ (beam.half_width, beam.half_height, beam.travel)
        assert not scenery.walls[tile_of(points)].any()
        assert beam.centre[1] + beam.half_height[1] + beam.travel[1] <= 0


@pytest.mark.parametrize("seed", SEEDS)
def test_each_room_has_one_key_light_at_most_and_both_warm_and_cool_light(seed):
    plan, scenery = house(seed, False)
    both = 0
    for room in plan.rooms:
        lamps = [
            lamp
            for lamp in scenery.lamps
            if 0 <= lamp.position[0] - room.x < room.width and 0 <= lamp.position[2] - room.y < room.height
        ]
        assert lamps and sum(lamp.key for lamp in lamps) <= 1
        for x, y in itertools.product(
            range(room.x, room.x + room.width), range(room.y, room.y + room.height)
        ):
            assert (
                sum(
                    np.hypot(x + 0.5 - lamp.position[0], y + 0.5 - lamp.position[2]) < lamp.reach
                    for lamp in lamps
                )
                <= 6
            )
        both += {0, 2} <= {np.argmax(lamp.colour) for lamp in lamps}
    assert both >= 0.9 * len(plan.rooms)


@pytest.mark.parametrize("seed", SEEDS)
def test_hallways_have_a_lamp_every_few_metres(seed):
    plan, scenery = house(seed, False)
    for hallway in plan.hallways:
        tiles = np.mgrid[hallway.slices].reshape(2, -1).T[:, ::-1] + 0.5
        lamps = np.array([lamp.position[::2] for lamp in scenery.lamps])
        lamps = lamps[((lamps > hallway[:2]) & (lamps < np.add(hallway[:2], hallway[2:]))).all(1)]
        assert np.linalg.norm(tiles[:, None] - lamps, axis=2).min(1).max() < 6


@pytest.mark.parametrize("which", [*SEEDS, "smallest", "exit in the middle", "ragged"])
def test_green_light_shines_at_the_exit_and_nowhere_else(which):
    plan, scenery = house(which, False)
    green = np.array([lamp.position[::2] for lamp in scenery.lamps if np.argmax(lamp.colour) == 1])
    assert len(green) and (np.linalg.norm(green - 0.5 - plan.exit, axis=1) < 1.5).all()


@pytest.mark.parametrize(("detailed", "budget"), [(False, 6_000), (True, 100_000)])
def test_a_typical_view_keeps_to_its_triangle_budget(detailed, budget):
    plan, scenery = house(0, detailed)
    surfaces = np.concatenate([corners_of(part.mesh) for part in scenery.surfaces])
    copies = [copy.reshape(-1, 3) for props in scenery.props for copy in placed_corners(props)]
    lows = np.vstack((surfaces.min(1), [copy.min(0) for copy in copies]))
    highs = np.vstack((surfaces.max(1), [copy.max(0) for copy in copies]))
    triangles = np.array([1] * len(surfaces) + [len(copy) // 3 for copy in copies])
    random, counts = np.random.default_rng(2), []
    for y, x in random.permutation(np.argwhere(plan.walkable))[:40]:
        camera = Camera(np.array((x + 0.5, 1.6, y + 0.5)), direction(random.uniform(0, 360), -7), 16 / 9)
        counts.append(triangles[Sight(camera, scenery.walls).sees(cylinders_around(lows, highs))].sum())
    assert np.percentile(counts, 90) < budget


@pytest.mark.parametrize("detailed", [True, False])
def test_surfaces_are_small_triangles_with_maps_that_exist(detailed):
    _, scenery = house(0, detailed)
    for part in scenery.surfaces:
        corners = corners_of(part.mesh)
        assert np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max() < 2
        assert part.mesh.positions.dtype == part.mesh.colours.dtype == np.float32
        assert 0 <= part.mesh.colours.min() <= part.mesh.colours.max() <= 1
        assert part.material.colour_map.is_file() and part.material.normal_map.is_file()


@pytest.mark.parametrize("name", ["corner.txt", "track.txt"])
def test_other_peoples_maps_are_lit(outside_data, name):
    scenery = dress(read_map(outside_data / "house" / name), True)
    assert len(scenery.lamps) >= 3
