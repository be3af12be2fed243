"""Which blocks of a structure a charge breaks loose.

The blast is an equivalent static pressure on the faces that look toward it. A block fails where the mortar is pulled,
or the stone pressed, past its strength. What is left is solved again, as the pressure dies away and then under its own
weight alone, until it stands. Grids here are `[x, y, z]`, and places are in metres from the structure's corner.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from engine.core.arrays import Bools, Floats, Ints
from engine.physics.elasticity import FACES, CubeSolid, Elastic
from engine.physics.tumbling import GRAVITY
from game.city.rules.masonry.blocks import BLOCK_SIDE

MASONRY = Elastic(young=5e9, poisson=0.2)
TENSILE_STRENGTH, CRUSHING_STRENGTH = 0.4e6, 8e6  # pascals
BLOCK_MASS = 2300 * BLOCK_SIDE**3  # kg of limestone
PEAK_PRESSURE = 3e6  # pascals, at the charge
HALVING_DISTANCE = (
    0.43  # metres from 1 kg of powder; it grows as the cube root of the mass, by Hopkinson's law
)
PULSE = (1.0, 0.6, 0.35)  # the share of the pressure in each of the first solves


class Charge(NamedTuple):
    """Powder at a place."""

    place: tuple[float, float, float]
    kilograms: float

    def pressure(self, points: Floats) -> Floats:
        """Pascals at each point `[..., 3]`. Far off, it falls as the cube of the distance."""
        scaled = np.linalg.norm(points - self.place, axis=-1) / (HALVING_DISTANCE * np.cbrt(self.kilograms))
        return PEAK_PRESSURE / (1 + scaled**3)


def what_stands(standing: Bools, charge: Charge) -> Bools:
    """The blocks of `standing` that are left, once the charge has gone off and all that it weakened has fallen."""
    pulse = iter(PULSE)
    standing = _grounded(standing)
    while standing.any():
        share, solid = next(pulse, 0.0), _meshed(standing.shape, standing.tobytes())
        forces = share * _blast_forces(standing, solid.cubes, charge) - (0, BLOCK_MASS * GRAVITY, 0)
        principal = np.linalg.eigvalsh(solid.stresses(solid.displace(forces)))
        fails = ((principal > TENSILE_STRENGTH) | (principal < -CRUSHING_STRENGTH)).any(axis=(1, 2))
        if not fails.any():
            break
        standing[tuple(solid.cubes[fails].T)] = False
        standing = _grounded(standing)
    return standing


@lru_cache(16)
def _meshed(shape: tuple[int, ...], filled: bytes) -> CubeSolid:
    return CubeSolid(np.frombuffer(filled, bool).reshape(shape), BLOCK_SIDE, MASONRY, clamped_axis=1)


def _grounded(standing: Bools) -> Bools:
    """The blocks that are joined face to face to the ground."""
    pieces = ndimage.label(standing)[0]
    return standing & np.isin(pieces, pieces[:, 0])


def _blast_forces(standing: Bools, cubes: Ints, charge: Charge) -> Floats:
    """On each cube, the push on its bare faces, each by the cosine of its angle to the charge."""
    neighbours = cubes[:, np.newaxis] + FACES
    bare = ~np.pad(standing, 1)[tuple(neighbours.transpose(2, 0, 1) + 1)]
    middles = (cubes[:, np.newaxis] + 0.5 + FACES / 2) * BLOCK_SIDE
    toward = charge.place - middles
    facing = np.maximum((toward * FACES).sum(axis=2), 0) / (np.linalg.norm(toward, axis=2) + 1e-6)
    return -(bare * facing * charge.pressure(middles) * BLOCK_SIDE**2) @ FACES
