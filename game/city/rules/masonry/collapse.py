"""From a charge to the blocks as it leaves them. This is the work that is done while the fuse burns."""

import itertools

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.physics.tumbling import Brittleness, Cubes, tumble
from game.city.plan.sector import SIDE, Sector
from game.city.rules.masonry.blocks import (
    BLOCK_SIDE,
    BROKEN,
    LOOSE,
    LUMP_SIDE,
    MOST_FRAMES,
    STANDING,
    TICKS_A_FRAME,
    Blocks,
    Fall,
    grid_of,
)
from game.city.rules.masonry.failure import PEAK_PRESSURE, Charge, what_stands

LIMESTONE = Brittleness(jolt=1.5, side=LUMP_SIDE)
TOP_SPEED = 19  # metres a second, of a loose block at the charge
SHATTERING_PRESSURE = PEAK_PRESSURE / 24  # a block that comes loose under this much is lumps at once
SCATTER = 10  # metres: no block flies farther than this from where the loosened ones were


def after_blast(sector: Sector, blocks: Blocks, charge: Charge) -> Blocks:
    """The blocks once all is still, with the film of their fall, if any moves. The film begins at tick 0."""
    states = np.where(_loosened(sector, blocks, charge), LOOSE, blocks.states).astype(np.uint8)
    centres = blocks.poses[:, :3].astype(float)
    pressures = charge.pressure(centres)
    states[(states == LOOSE) & (pressures > SHATTERING_PRESSURE)] = BROKEN
    disturbed = (states != blocks.states) | ((states != STANDING) & (pressures > PEAK_PRESSURE / 200))
    if not disturbed.any():
        return Blocks(blocks.poses, blocks.states)

    least, greatest = centres[disturbed].min(axis=0) - SCATTER, centres[disturbed].max(axis=0) + SCATTER
    near = ((centres > least) & (centres < greatest)).all(axis=1)
    rows = np.flatnonzero(near & (states != STANDING))  # older rubble too, which may have lost what it lay on
    fixed = centres[near & (states == STANDING), np.newaxis] + np.array([[-0.5], [0.5]]) * BLOCK_SIDE
    obstacles = np.concatenate([fixed, _ground(sector, least, greatest)])
    sides = np.where(states[rows] == BROKEN, LUMP_SIDE, BLOCK_SIDE)
    cubes = Cubes(blocks.poses[rows].astype(float), _kicks(centres[rows], charge), sides)
    film = tumble(cubes, obstacles, LIMESTONE, TICKS_A_FRAME, MOST_FRAMES)

    broken_at = np.select([states[rows] == BROKEN, film.broken_at >= 0], [0, film.broken_at], MOST_FRAMES)
    poses = blocks.poses.copy()
    poses[rows], states[rows[film.broken_at >= 0]] = film.poses[-1], BROKEN
    return Blocks(poses, states, Fall.filmed(rows, film.poses, broken_at))


def _loosened(sector: Sector, blocks: Blocks, charge: Charge) -> Bools:
    """The blocks that stood until now."""
    loosened, first = np.zeros(len(blocks.states), bool), 0
    for structure in sector.masonry:
        planned = grid_of(structure)
        rows = slice(first, first := first + int(planned.sum()))
        standing = np.zeros(planned.shape, bool)
        standing[planned] = blocks.states[rows] == STANDING
        x, y, z = np.subtract(charge.place, structure.corner)
        loosened[rows] = (standing & ~what_stands(standing, charge._replace(place=(x, y, z))))[planned]
    return loosened


def _kicks(centres: Floats, charge: Charge) -> Floats:
    """Each block's velocity and spin: away from the charge, as if that were dug in a little, and rolling on.

    The gas pushes on after the shock has passed, so speed falls off as only the root of the pressure.
    """
    away = centres - charge.place + (0, 0.4, 0)
    away /= np.linalg.norm(away, axis=1, keepdims=True) + 1e-6
    speeds = TOP_SPEED * np.sqrt(charge.pressure(centres) / PEAK_PRESSURE)
    velocities = away * speeds[:, np.newaxis]
    return np.hstack([velocities, np.cross((0, 1, 0), velocities)])


def _ground(sector: Sector, least: Floats, greatest: Floats) -> Floats:
    """Boxes for the tiles between two corners, a run of equal height in each, and a high fence round them."""
    (west, north), (east, south) = np.clip(
        np.array([least, greatest])[:, ::2] - sector.origin, 0, SIDE
    ).astype(int)
    bottom, sky = least[1] - SIDE, greatest[1] + SIDE
    boxes = []
    for row, tops in enumerate(
        np.pad(sector.tops[north:south, west:east], 1, constant_values=sky), north - 1
    ):
        column = west - 1
        for top, run in itertools.groupby(tops.tolist()):
            boxes.append([(column, bottom, row), (column := column + len(list(run)), top, row + 1)])
    return np.array(boxes) + np.insert(sector.origin, 1, 0)
