"""Bakes how much of the room each vertex of a prop can see."""

import numpy as np

from engine.assets.model import Mesh
from engine.assets.transforms import normalised
from engine.core.arrays import Floats
from game.common.shapes import face_areas

VOXEL = 0.025  # metres
RAY_STEPS = np.arange(0.03, 0.36, VOXEL)
RAYS = 48
SAMPLES_PER_VOXEL = 4
TOWARD_MIDDLE = 0.3  # where light is measured, between a corner and the middle of its triangles


def openness(mesh: Mesh, above_floor: bool) -> Floats:
    """For each vertex, the share of short cosine-weighted rays that escape the mesh, and the floor if asked.

    Corners are often buried in other pieces, so rays start some way in from each.
    """
    random = np.random.default_rng(0)
    corners = mesh.positions[mesh.triangles]
    areas = np.linalg.norm(face_areas(mesh), axis=1)
    sampled = np.repeat(corners, np.ceil(areas / VOXEL**2 * SAMPLES_PER_VOXEL).astype(int), axis=0)
    samples = np.einsum("sc,scx->sx", random.dirichlet((1, 1, 1), len(sampled)), sampled)
    origin = mesh.positions.min(0) - 0.5
    filled = np.zeros(((mesh.positions.max(0) + 0.5 - origin) / VOXEL).astype(int), bool)
    filled[tuple(((samples - origin) / VOXEL).astype(int).T)] = True

    middles, weights = np.zeros_like(mesh.positions), np.zeros(len(mesh.positions))
    np.add.at(middles, mesh.triangles, (corners.mean(1) * areas[:, None])[:, None])
    np.add.at(weights, mesh.triangles, areas[:, None])
    starts = (
        mesh.positions + TOWARD_MIDDLE * (middles / weights[:, None] - mesh.positions) + mesh.normals * VOXEL
    )
    directions = normalised(mesh.normals[:, None] * 1.05 + normalised(random.normal(size=(RAYS, 3))))
    points = starts[:, None, None] + directions[:, :, None] * RAY_STEPS[:, None]
    blocked = filled[tuple(np.moveaxis(((points - origin) / VOXEL).astype(int), -1, 0))]
    if above_floor:
        blocked |= points[..., 1] < 0
    return 1 - blocked.any(2).mean(1)
