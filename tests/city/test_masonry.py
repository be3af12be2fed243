"""Charges against the quarry's masonry: what fails, and what that does to the city."""

import numpy as np
import pytest

from engine.nav import NavGrid
from engine.sim.tick import Command
from game.city.launch import CitySetup, atlas_of
from game.city.rules.events import DANGER, emit
from game.city.rules.masonry.blocks import MOST_FRAMES, NOTE, STANDING, TICKS_A_FRAME, Blocks, Fall
from game.city.rules.masonry.collapse import after_blast
from game.city.rules.masonry.events import EXPLODED, FUSE_LIT, FUSE_TICKS
from game.city.rules.masonry.failure import Charge, what_stands
from game.city.rules.masonry.system import Masonry, _with_pockets
from game.city.simulation import CitySimulation

WALL = np.ones((12, 7, 2), bool)  # [x, y, z]
NO_CHARGE = Charge((0, 0, -1e4), 1)


def fallen(grid, *place, kilograms=5):
    return int((grid & ~what_stands(grid, Charge(place, kilograms))).sum())


def lintel():
    grid = np.ones((10, 8, 2), bool)
    grid[2:8, :6] = False
    return grid


@pytest.fixture(scope="module")
def atlas():
    return atlas_of(CitySetup())


@pytest.fixture(scope="module")
def quarry(atlas):
    return next(sector for key in np.ndindex(8, 8) if (sector := atlas.plan.sector(key)).masonry)


def test_a_larger_charge_does_more_damage():
    damage = [fallen(WALL, 3, 0.15, -0.3, kilograms=kilograms) for kilograms in (0.1, 1, 2, 5)]
    assert damage[0] == 0 < damage[1] < damage[2] < damage[3] == WALL.sum()


def test_a_better_placed_charge_does_more_damage():
    assert fallen(WALL, 3, 0.15, -0.3) > fallen(WALL, 3, 0.15, -3.5)
    assert fallen(WALL, 3, 0.15, -0.3, kilograms=2) > fallen(WALL, 3, 0.15, -1.5, kilograms=2)
    assert fallen(lintel(), 0.5, 0.15, -0.3) > 4 * fallen(lintel(), 2.5, 0.15, -0.3)


def test_a_beam_stands_on_two_piers_and_breaks_with_one():
    """As a cantilever its root takes 3 x 2300 x 9.81 x 4^2 / 1 = 1.1 MPa, against mortar of 0.4."""
    grid = lintel()
    assert what_stands(grid, NO_CHARGE).sum() == grid.sum()
    grid[:2, :6] = False
    assert not what_stands(grid, NO_CHARGE)[:6].any()


def test_all_the_quarrys_masonry_bears_its_own_weight(quarry):
    blocks = after_blast(quarry, Blocks.of(quarry, None), NO_CHARGE)
    assert blocks.fall is None and (blocks.states == STANDING).all()


def test_rubble_fills_the_pockets_that_it_makes():
    ring = np.zeros((64, 64), bool)
    ring[10:15, 10:15], ring[11:14, 11:14] = True, False
    assert np.argwhere(_with_pockets(np.ones_like(ring), ring) & ~ring).tolist() == [
        [row, column] for row in range(11, 14) for column in range(11, 14)
    ]


def test_a_keg_opens_the_short_cut_for_good_and_a_restored_run_does_the_same(atlas, quarry):
    city = CitySimulation(atlas, systems=(Masonry,))
    x, y, z = quarry.masonry[0].corner
    column, row = x - quarry.origin[0], z + 3 - quarry.origin[1]

    def way_past():
        distances = NavGrid(city.world.land.walkable[city.world.terrain.slots[quarry.key]]).distances
        return distances((column - 6, row))[row, column + 8]

    def run(ticks):
        return [(tick, kind) for tick in range(ticks) for kind in city.step(Command())["kind"].tolist()]

    assert way_past() > 40
    emit(city.world.log, FUSE_LIT, 7, 0, 5.0, (x - 0.3, y + 0.15, z + 3.0), 6)
    heard, burning = run(FUSE_TICKS // 2), city.snapshot()
    assert DANGER in [kind for _, kind in heard]
    (blast,) = [tick for tick, kind in run(FUSE_TICKS // 2 + MOST_FRAMES * TICKS_A_FRAME) if kind == EXPLODED]
    assert 0 <= blast - FUSE_TICKS // 2 < 3  # the client hears with the next snapshot
    assert way_past() < 20

    note, settled = city.client.notes[quarry.key][NOTE], city.state_hash()
    blocks = Blocks.of(quarry, note)
    rubble = blocks.poses[blocks.states != STANDING]
    assert len(rubble) >= quarry.masonry[0].blocks.sum() and rubble[:, 1].min() > y
    assert np.median(rubble[:, 1]) < y + 0.5

    city.restore(burning)
    assert way_past() > 40
    run(FUSE_TICKS // 2 + MOST_FRAMES * TICKS_A_FRAME)
    assert (city.state_hash(), city.client.notes[quarry.key][NOTE]) == (settled, note)


@pytest.mark.parametrize("damage", ["fewer blocks", "a stranger falls", "no film"])
def test_damaged_blocks_are_refused(quarry, damage):
    blocks = Blocks.of(quarry, None)
    row, frames = {"a stranger falls": (9999, 2), "no film": (0, 0)}.get(damage, (0, 2))
    blocks.fall = Fall(np.int32([row]), np.zeros((frames, 1, 7), np.int16), np.int32([0]))
    if damage == "fewer blocks":
        blocks.states = blocks.states[1:]
    with pytest.raises(ValueError, match="cannot be as stored"):
        Blocks.of(quarry, blocks.to_bytes())


def test_a_damaged_blast_in_a_recording_fells_nothing(atlas, quarry):
    city = CitySimulation(atlas, systems=(Masonry,))
    x, y, z = quarry.masonry[0].corner
    city.inbox.dictate({f"blast 7 {FUSE_TICKS + 1}": b"damaged"})
    emit(city.world.log, FUSE_LIT, 7, 0, 5.0, (x - 0.3, y + 0.15, z + 3.0), 6)
    kinds = [kind for _ in range(FUSE_TICKS + 6) for kind in city.step(Command())["kind"].tolist()]
    assert EXPLODED in kinds and NOTE not in city.world.notes[quarry.key]
