"""Linear elasticity by finite elements, for a solid made of equal cubes.

Each cube is one eight-node element. All have the same stiffness, so scikit-fem integrates one, and its copies
are summed into a sparse matrix. Vectors have their components in the order of the grid's axes. Units are SI.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import skfem
from scipy.sparse import coo_array
from scipy.sparse.linalg import splu
from skfem.models.elasticity import lame_parameters, linear_elasticity

from engine.core.arrays import Bools, Floats, Ints

# Stress is read in the middle of each face. There a bent cube shows its full stretch, and none of the false
# shear that this element has at its corners.
FACES = np.concatenate([-np.eye(3, dtype=int), np.eye(3, dtype=int)])
"""The outward normals of a cube."""


class Elastic(NamedTuple):
    """An isotropic material."""

    young: float  # pascals
    poisson: float


class _Element(NamedTuple):
    corners: Ints  # [8, 3] of 0 or 1
    stiffness: Floats  # [24, 24]: from the corners' displacements to the forces on them
    stress: Floats  # [24, faces, 3, 3]: what each of those displacements adds


class CubeSolid:
    """The cubes of `filled`, each `side` metres long, clamped where they touch the low end of `clamped_axis`.

    Every cube must be joined to the clamp face to face. The stiffness is factorised here, once, so each load
    after that is cheap. Cubes are numbered as `cubes` lists them.
    """

    def __init__(self, filled: Bools, side: float, material: Elastic, clamped_axis: int) -> None:
        self.cubes = np.argwhere(filled)
        self._element = _element(side, material)
        corners = self.cubes[:, np.newaxis] + self._element.corners
        numbers = np.ravel_multi_index(tuple(corners.transpose(2, 0, 1)), np.add(filled.shape, 1))
        # Every clamped corner becomes node 0, whose three freedoms are left out of the system.
        nodes = np.unique(np.where(corners[..., clamped_axis] == 0, -1, numbers), return_inverse=True)[1]
        self._freedoms = (3 * nodes[..., np.newaxis] + np.arange(3)).reshape(-1, 24)
        rows, columns = np.repeat(self._freedoms, 24, axis=1), np.tile(self._freedoms, 24)
        entries = np.tile(self._element.stiffness.ravel(), len(self.cubes))
        stiffness = coo_array((entries, (rows.ravel(), columns.ravel()))).tocsc()[3:, 3:]
        # The matrix is symmetric and positive definite, so it needs no pivoting.
        self._factors = splu(stiffness, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})

    def displace(self, forces: Floats) -> Floats:
        """How far each corner `[cube, 8, 3]` moves under a force `[cube, 3]` spread through each cube."""
        loads = np.bincount(self._freedoms.ravel(), np.tile(forces / 8, 8).ravel())
        moves = np.concatenate([np.zeros(3), self._factors.solve(loads[3:])])
        return moves[self._freedoms].reshape(-1, 8, 3)

    def stresses(self, displacements: Floats) -> Floats:
        """The stress tensor `[cube, face, 3, 3]` in the middle of each of `FACES`. Tension is positive."""
        return np.tensordot(displacements.reshape(-1, 24), self._element.stress, 1)


@cache
def _element(side: float, material: Elastic) -> _Element:
    cube, shapes = skfem.MeshHex().scaled(side), skfem.ElementVector(skfem.ElementHex1())
    lame, shear = lame_parameters(*material)
    whole = skfem.Basis(cube, shapes, intorder=2)
    order = whole.element_dofs[:, 0]
    stiffness = linear_elasticity(lame, shear).assemble(whole).toarray()[np.ix_(order, order)]

    middles = (1 - FACES.T) / 2  # the reference cube's axes run against the mesh's
    on_faces = skfem.Basis(cube, shapes, quadrature=(middles, np.ones(len(FACES))))
    gradients = np.array([shape.grad[:, :, 0] for (shape,) in on_faces.basis]).transpose(0, 3, 1, 2)
    strains = (gradients + gradients.swapaxes(2, 3)) / 2
    swelling = np.trace(strains, axis1=2, axis2=3)[..., np.newaxis, np.newaxis]
    corners = np.rint(cube.p[:, cube.t[:, 0]].T / side).astype(int)
    return _Element(corners, stiffness, 2 * shear * strains + lame * swelling * np.eye(3))
