import numpy as np
import pytest

from engine.physics import FIRM, HIT_DISC, PASSES, SLIDES, STOPS, DiscWorld
from tests.physics.measures import overlaps, wall_distances

TICK = 1 / 60
MOST_OVERLAP = 0.02
OPEN = np.ones((20, 20), bool)
CUTTING_IN = [(5.5, 4.66), (5, 5)], [(0.15, 0.5), (0.001, 0)]  # positions and velocities


def run(positions, velocities, ticks, modes=None, radii=0.3, walkable=OPEN):
    positions, world = np.float32(positions), DiscWorld(walkable)
    for _ in range(ticks):
        hits = world.step(positions, velocities, np.broadcast_to(radii, len(positions)), TICK, modes)
    return positions, hits.tolist()


def horde(columns, rows, corner):
    """Discs of radius 0.3 that nearly touch, in no order."""
    random = np.random.default_rng(0)
    lattice = random.permutation(np.indices((columns, rows)).reshape(2, -1).T) * 0.63 + corner
    positions = np.float32(lattice + random.uniform(-0.01, 0.01, lattice.shape))
    return positions, np.full(len(positions), 0.3, np.float32)


def toward(target, positions, speed):
    offsets = np.subtract(target, positions)
    return speed * offsets / (np.linalg.norm(offsets, axis=1, keepdims=True) + 1e-9)


@pytest.mark.parametrize("speed", [0.5, 4, 500])
def test_discs_that_meet_head_on_stop_each_other(speed):
    positions, hits = run([(5, 5), (7, 5)], [(speed, 0), (-speed, 0)], 120)
    assert positions[1, 0] - positions[0, 0] == pytest.approx(0.6, abs=MOST_OVERLAP)
    assert hits == [HIT_DISC, HIT_DISC]


def test_a_disc_slides_round_another():
    positions, _ = run([(5, 5.1), (6, 5)], [(2, 0), (0, 0)], 120, [SLIDES, FIRM])
    assert positions[0, 0] > 8 and positions[0, 1] == pytest.approx(5.6, abs=MOST_OVERLAP)


def test_a_near_miss_changes_nothing():
    passed, hits = run([(5, 5.601), (6, 5)], [(4, 0), (0, 0)], 30)
    np.testing.assert_allclose(passed, [(7, 5.601), (6, 5)], atol=1e-4)
    assert hits == [0, 0]


@pytest.mark.parametrize("modes", [(FIRM, SLIDES), (SLIDES, FIRM)])
def test_a_firm_disc_neither_gives_way_nor_is_given_it(modes):
    positions, _ = run(*CUTTING_IN, 30, modes)
    assert np.allclose(positions[1], 5, atol=1e-3)


def test_the_disc_behind_gives_way_to_one_that_cuts_in():
    positions, _ = run(*CUTTING_IN, 30)
    assert positions[1, 0] < 4.99


@pytest.mark.parametrize("mode", [SLIDES, FIRM])
def test_a_disc_at_rest_is_not_bulldozed(mode):
    positions, hits = run([(5, 5), (6, 5)], [(4, 0), (0, 0)], 120, [mode, SLIDES])
    assert positions[1].tolist() == [6, 5]
    assert hits == [HIT_DISC, 0]


def test_two_discs_in_mirror_image_take_turns_at_a_gap():
    walkable = np.ones((20, 11), bool)
    walkable[5], walkable[5, 5] = False, True
    positions, _ = run([(4.5, 4), (6.5, 4)], [(0.35, 0.35), (-0.35, 0.35)], 900, walkable=walkable)
    assert positions[:, 1].min() > 6


def test_a_passing_disc_blocks_nobody_and_is_not_moved():
    positions, hits = run([(5, 5), (6, 5), (-3, 5)], [(2, 0), (1, 1), (1, 1)], 60, [SLIDES, PASSES, PASSES])
    np.testing.assert_allclose(positions, [(7, 5), (6, 5), (-3, 5)], atol=1e-4)
    assert hits == [0, 0, 0]


@pytest.mark.parametrize("count", [2, 40])
@pytest.mark.parametrize("mode", [SLIDES, FIRM])
def test_discs_on_one_spot_come_apart(count, mode):
    radii = np.resize([0.3, 0.3, 0.1, 0.7], count)
    positions, _ = run([(10, 10)] * count, np.zeros((count, 2)), 240, [mode] * count, radii)
    assert overlaps(positions, radii).max() < MOST_OVERLAP


def test_discs_far_apart_still_meet_their_own_neighbours():
    starts = np.array([(x, y) for x in (5, 1990) for y in range(5, 2000, 97)])
    velocities = np.repeat([(0, 2), (0, -2)], len(starts), axis=0)
    positions, _ = run(
        [*starts, *(starts + np.array((0, 2)))], velocities, 60, walkable=np.ones((2000, 2000), bool)
    )
    np.testing.assert_allclose(np.subtract(*positions[:, 1].reshape(2, -1)), -0.6, atol=MOST_OVERLAP)


@pytest.mark.parametrize("speed", [0.5, 3, 20])
@pytest.mark.parametrize("mode", [SLIDES, STOPS])
@pytest.mark.parametrize("victim", [(10, 10), (0.3, 0.3)])
def test_a_horde_packs_round_a_firm_disc_without_crushing_it(speed, mode, victim):
    positions, radii = horde(16, 16, corner=5.3 if victim[0] > 1 else 0.95)
    positions = np.float32([victim, *positions[np.linalg.norm(positions - victim, axis=1) > 0.6]])
    radii = np.resize(radii, len(positions))
    world, modes = DiscWorld(OPEN), [FIRM, *[mode] * (len(radii) - 1)]
    for _ in range(240):
        velocities = toward(victim, positions, speed)
        velocities[0] = 0
        world.step(positions, velocities, radii, TICK, modes)
        assert overlaps(positions, radii).max() < MOST_OVERLAP
    assert (overlaps(positions, radii) > 0).sum() > len(radii)
    assert positions[0].tolist() == np.float32(victim).tolist()


@pytest.mark.parametrize("width", [1, 2])
def test_a_horde_drains_through_a_doorway(width):
    walkable = np.ones((40, 12), bool)
    walkable[8], walkable[8, 5 : 5 + width] = False, True
    positions, radii = horde(10, 5, corner=3)
    world, door = DiscWorld(walkable), 5 + width / 2
    for tick in range(4800):
        is_through = positions[:, 1:] > 8.3
        velocities = np.where(is_through, (0, 0.5), toward((door, 8.6), positions, 0.5))
        world.step(positions, velocities, radii, TICK)
        if tick % 20 == 0:
            assert overlaps(positions, radii).max() < MOST_OVERLAP
            assert wall_distances(walkable, positions).min() > 0.3 - 1e-4
    assert positions[:, 1].min() > 9


def test_a_step_depends_on_nothing_but_its_arguments():
    used, (positions, radii) = DiscWorld(OPEN), horde(12, 12, corner=0.4)
    for _ in range(40):
        velocities, again = toward((1, 2), positions, 3), positions.copy()
        hits = used.step(positions, velocities, radii, TICK)
        assert np.array_equal(DiscWorld(OPEN).step(again, velocities, radii, TICK), hits)
        assert np.array_equal(again, positions)
