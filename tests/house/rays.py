"""Casts rays at triangles, as a renderer that culls back faces would see them."""

import numpy as np

from engine.assets.transforms import normalised


def corners_of(mesh):
    return mesh.positions[mesh.triangles].astype(float)


def placed_corners(props):
    """The world-space triangles of each copy, as `[copies, triangles, 3, 3]`."""
    corners = corners_of(props.model.parts[0].mesh)
    return (
        np.einsum("nij,tcj->ntci", props.transforms[:, :, :3], corners)
        + props.transforms[:, None, None, :, 3]
    )


def normals_of(corners):
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def distances(corners, eye, directions):
    """`[rays, triangles]` distances from one eye; infinite for a miss or a back face."""
    first, second, third = np.moveaxis(corners - eye, 1, 0)
    inside = np.ones((len(directions), len(corners)), bool)
    for start, end in ((first, second), (second, third), (third, first)):
        inside &= directions @ np.cross(start, end).T <= 1e-9
    normals = normals_of(corners)
    heights = np.sum(first * normals, axis=1)
    rays, triangles = np.nonzero(inside & (heights < -1e-12))
    found = np.full(inside.shape, np.inf)
    found[rays, triangles] = heights[triangles] / np.sum(directions[rays] * normals[triangles], axis=1)
    return found


def look(corners, eye, targets):
    """Where rays toward `targets` land, and whether each lands on two triangles that would fight for depth."""
    directions = normalised(targets - eye)
    found = distances(corners, eye, directions)
    nearest = np.argpartition(found, 1, axis=1)[:, :2]
    first, second = np.take_along_axis(found, nearest, 1).T
    normals = normalised(normals_of(corners))[nearest]
    fighting = (second < first + 0.0008) & (np.sum(normals[:, 0] * normals[:, 1], axis=1) > 0.9995)
    return eye + directions * np.minimum(first, 1000)[:, None], fighting
