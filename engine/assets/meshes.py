"""Moving and joining meshes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.assets.model import Mesh
from engine.assets.transforms import normalised, transform_points
from engine.core.arrays import Floats


def transformed(mesh: Mesh, matrix: Floats) -> Mesh:
    """The mesh moved by a `[4, 4]` matrix. Under a mirror its triangles are rewound to face outward."""
    x, y, z = matrix[:3, :3].T
    cofactors = np.cross((y, z, x), (z, x, y))  # they turn normals even where there is no inverse
    mirrored = x @ cofactors[0] < 0
    return replace(
        mesh,
        positions=transform_points(matrix, mesh.positions).astype(np.float32),
        normals=normalised(mesh.normals @ (-cofactors if mirrored else cofactors)).astype(np.float32),
        triangles=mesh.triangles[:, ::-1] if mirrored else mesh.triangles,
    )


def joined(meshes: Sequence[Mesh]) -> Mesh:
    """One mesh of all. If any has colours, the others are white; all or none must have weights."""
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])])
    whole = Mesh(
        positions=np.concatenate([mesh.positions for mesh in meshes]),
        normals=np.concatenate([mesh.normals for mesh in meshes]),
        uvs=np.concatenate([mesh.uvs for mesh in meshes]),
        triangles=np.concatenate(
            [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]
        ).astype(np.uint32),
    )
    if any(mesh.colours is not None for mesh in meshes):
        colours = [np.ones_like(mesh.positions) if mesh.colours is None else mesh.colours for mesh in meshes]
        whole = replace(whole, colours=np.ascontiguousarray(np.concatenate(colours)))
    if meshes[0].weights is not None:
        joints = np.concatenate([mesh.joints for mesh in meshes])
        weights = np.concatenate([mesh.weights for mesh in meshes])
        width = 8 if weights[:, 4:].any() else 4
        whole = replace(
            whole, joints=joints[:, :width].astype(np.uint16), weights=weights[:, :width].astype(np.float32)
        )
    return whole
