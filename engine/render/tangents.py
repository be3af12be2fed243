"""Tangents: the direction in which a texture's u runs across a mesh, which normal maps are measured from."""

import math

import numpy as np

from engine.assets.model import Mesh
from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel


def tangents_of(mesh: Mesh) -> Floats:
    """`[v, 4]`: unit tangents at right angles to the normals, then 1, or -1 where the texture is mirrored."""
    positions, normals, uvs = (
        np.array(rows, np.float32, order="C") for rows in (mesh.positions, mesh.normals, mesh.uvs)
    )
    tangents = np.zeros((len(positions), 4), np.float32)
    _gather(positions, uvs, np.array(mesh.triangles, np.uint32, order="C"), tangents)
    _straighten(normals, tangents)
    return tangents


@kernel
def _gather(positions: Floats, uvs: Floats, triangles: Ints, tangents: Floats) -> None:
    """Add each triangle's direction of growing u, and its handedness, to its corners."""
    for a, b, c in triangles:
        v_to_b, v_to_c = uvs[b, 1] - uvs[a, 1], uvs[c, 1] - uvs[a, 1]
        hand = math.copysign(1.0, (uvs[b, 0] - uvs[a, 0]) * v_to_c - (uvs[c, 0] - uvs[a, 0]) * v_to_b)
        for corner in (a, b, c):
            for axis in range(3):
                to_b, to_c = positions[b, axis] - positions[a, axis], positions[c, axis] - positions[a, axis]
                tangents[corner, axis] += hand * (to_b * v_to_c - to_c * v_to_b)
            tangents[corner, 3] += hand


@kernel
def _straighten(normals: Floats, tangents: Floats) -> None:
    """Take out the part along the normal, and scale to unit length. With no texture they stay zero."""
    for vertex, tangent in enumerate(tangents):
        normal = normals[vertex]
        along = tangent[0] * normal[0] + tangent[1] * normal[1] + tangent[2] * normal[2]
        for axis in range(3):
            tangent[axis] -= along * normal[axis]
        length = math.sqrt(tangent[0] ** 2 + tangent[1] ** 2 + tangent[2] ** 2) + 1e-20
        for axis in range(3):
            tangent[axis] /= length
        tangent[3] = math.copysign(1.0, tangent[3])
