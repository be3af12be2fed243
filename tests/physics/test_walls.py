import numpy as np
import pytest
from scipy import ndimage

from engine.physics import FENCED, FIRM, HIT_WALL, SLIDES, STOPS, DiscWorld
from tests.nav.answers import drawn
from tests.physics.measures import overlaps, scatter, wall_distances

TICK = 1 / 60
OPEN = np.ones((12, 12), bool)
GAP = drawn(".......", ".......", "###.###", ".......")


def walk(world, start, velocity, ticks, mode=SLIDES, radius=0.3):
    """The positions of a lone disc from its start on, and its hits."""
    position, trail, hits = np.float32([start]), [np.float32(start)], []
    for _ in range(ticks):
        hits.append(world.step(position, [velocity], [radius], TICK, [mode])[0])
        trail.append(position[0].copy())
    return np.array(trail), hits


@pytest.mark.parametrize("velocity", [(2, 0), (-0.3, 0.4), (2.83, -2.83), (70, 35), (0, 0)])
@pytest.mark.parametrize("mode", [SLIDES, STOPS, FIRM])
def test_free_motion_is_exactly_velocity_times_time(velocity, mode):
    trail, hits = walk(DiscWorld(OPEN), (5.1, 5.2), velocity, 4, mode)
    assert np.array_equal(trail[1:], np.float32(trail[:-1] + np.float32(velocity).astype(float) * TICK))
    assert not any(hits)


@pytest.mark.parametrize("speed", [0.5, 4, 40])
@pytest.mark.parametrize("degrees", [2, 45, 88])
@pytest.mark.parametrize("axes", [[0, 1], [1, 0]])
def test_sliding_keeps_exactly_the_motion_along_the_wall(speed, degrees, axes):
    along, into = speed * np.cos(np.radians(degrees)), speed * np.sin(np.radians(degrees))
    ticks = min(int(10 / along / TICK), 300)
    trail, hits = walk(DiscWorld(OPEN), np.array((0.5, 0.3))[axes], np.array((along, -into))[axes], ticks)
    np.testing.assert_allclose(np.diff(trail[:, axes[0]]), along * TICK, atol=1e-6)
    np.testing.assert_allclose(trail[:, axes[1]], 0.3, atol=1e-6)
    assert set(hits) == {HIT_WALL}


def test_a_slide_ends_snug_in_the_corner():
    trail, _ = walk(DiscWorld(OPEN), (1, 2), (-3, -2), 90)
    np.testing.assert_allclose(trail[-1], 0.3, atol=1e-6)


@pytest.mark.parametrize("mode", [SLIDES, STOPS])
def test_following_a_wall_past_a_doorway_is_no_hit(mode):
    trail, hits = walk(DiscWorld(GAP), (0.5, 1.7), (4, 0), 90, mode)
    np.testing.assert_allclose(trail[-1], (6.5, 1.7), atol=1e-4)
    assert not any(hits)


@pytest.mark.parametrize("mode", [SLIDES, STOPS])
@pytest.mark.parametrize("speed", [0.125, 0.5])
@pytest.mark.parametrize("side", [24.7, 26.3])
def test_rounding_does_not_catch_a_disc_that_grazes_a_corner(mode, speed, side):
    walkable = np.ones((40, 40), bool)
    walkable[25, 21:] = False
    for drift in (0, 1e-9, -1e-9, 2e-7, -2e-7, 5e-6, -5e-6):
        for start in np.linspace(20.96, 20.97, 8):
            trail, hits = walk(DiscWorld(walkable), (start, side), (speed, drift * speed), 30, mode)
            assert trail[-1, 0] == pytest.approx(start + speed / 2, abs=1e-4) and not any(hits)


def test_a_disc_slides_round_a_doorpost_and_through():
    trail, _ = walk(DiscWorld(GAP), (3.05, 1), (0, 2), 150)
    np.testing.assert_allclose(trail[-1], (3.3, 3.7), atol=0.02)


@pytest.mark.parametrize("degrees", [1, 30, 90, 150])
def test_a_disc_that_stops_dead_keeps_its_line_and_never_creeps(degrees):
    direction = np.array((np.cos(np.radians(degrees)), np.sin(np.radians(degrees))))
    start = np.array((60.5, 99.7)) - direction * 0.1
    trail, hits = walk(DiscWorld(np.ones((100, 100), bool)), start, direction * 0.5, 100, STOPS)
    np.testing.assert_allclose(trail[-1], (60.5, 99.7), atol=3e-3)
    assert (trail[15:] == trail[-1]).all()
    assert not any(hits[:10]) and set(hits[15:]) == {HIT_WALL}


def test_a_fence_stops_only_fenced_discs():
    fences = np.zeros_like(GAP)
    fences[2, 3] = True
    world = DiscWorld(GAP, fences)
    assert walk(world, (3.5, 1), (0, 4), 60, FENCED)[0][-1, 1] == pytest.approx(1.7)
    assert walk(world, (3.5, 1), (0, 4), 60)[0][-1, 1] == pytest.approx(3.7)


def test_a_disc_wider_than_a_gap_rests_on_its_posts():
    trail, _ = walk(DiscWorld(GAP), (3.4, 0.8), (0, 4), 60, radius=0.7)
    np.testing.assert_allclose(trail[-1], (3.5, 2 - np.sqrt(0.7**2 - 0.5**2)), atol=1e-3)


@pytest.mark.parametrize("radius", [0, 0.3])
@pytest.mark.parametrize("speed", [100, 1e6, 3e38])
def test_no_speed_tunnels_a_thin_wall(speed, radius):
    trail, hits = walk(DiscWorld(GAP), (1.5, 0.5), (0, speed), 2, radius=radius)
    np.testing.assert_allclose(trail[-1], (1.5, 2 - radius), atol=3e-3)
    assert hits == [HIT_WALL] * 2


@pytest.mark.parametrize("seed", range(24))
def test_jostling_discs_stay_out_of_walls_and_in_their_own_rooms(seed):
    random = np.random.default_rng(seed)
    walkable = random.random((10, 14)) > random.choice([0.1, 0.3])
    walkable[:, 6] = False
    rooms, _ = ndimage.label(walkable)
    positions, radii = scatter(random, walkable, random.choice([0.02, 0.3, 0.3, 0.5, 0.9], 500))
    modes = random.choice([SLIDES, STOPS, FIRM, FIRM | STOPS], len(radii))
    world, homes = DiscWorld(walkable), rooms[tuple(positions.astype(int).T[::-1])]
    for _ in range(8):
        velocities = random.normal(size=positions.shape) + 2 * random.normal(size=2)
        velocities *= random.choice([0, 0.5, 3, 30, 1e4], (len(radii), 1))
        for _ in range(5):
            world.step(positions, velocities, radii, TICK, modes)
            assert (wall_distances(walkable, positions) > radii - 1e-4).all()
            assert np.array_equal(rooms[tuple(positions.astype(int).T[::-1])], homes)
            assert overlaps(positions, radii).max() < 0.016


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ((1.5, 1.9), (1.5, 1.7)),
        ((1.5, 2.6), (1.5, 3.3)),
        ((0.1, 0.1), (0.3, 0.3)),
        ((-1e30, 0.5), (0.3, 0.5)),
    ],
)
def test_a_disc_put_in_a_wall_leaves_by_the_nearest_side(start, end):
    np.testing.assert_allclose(walk(DiscWorld(GAP), start, (0, 0), 1)[0][-1], end, atol=1e-6)


def test_a_disc_too_wide_for_its_corridor_still_moves_along_it():
    trail, _ = walk(DiscWorld(drawn("." * 9)), (2, 0.5), (3, 1), 60, radius=0.8)
    np.testing.assert_allclose(trail[-1], (5, 0.5), atol=1e-4)


def test_with_no_open_tile_nothing_moves():
    assert walk(DiscWorld(drawn("##")), (0.5, 0.5), (50, 0), 2)[0][-1].tolist() == [0.5, 0.5]


def test_tiles_can_change():
    world = DiscWorld(GAP)
    world.update(np.ones_like(GAP))
    assert walk(world, (1.5, 0.5), (0, 4), 60)[0][-1, 1] == pytest.approx(3.7)
