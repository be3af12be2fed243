"""Plain geometry to check discs against."""

import numpy as np
from scipy.spatial.distance import pdist


def wall_distances(walkable, points):
    """How far each point is from the nearest solid tile or edge of the grid."""
    middles = np.argwhere(~np.pad(walkable, 1))[:, ::-1] - 0.5
    beyond = np.maximum(np.abs(np.asarray(points, float)[:, None] - middles) - 0.5, 0)
    on_grid = ((points >= np.zeros(2)) & (points <= np.array(walkable.shape[::-1]))).all(axis=1)
    return np.sqrt((beyond**2).sum(axis=2).min(axis=1)) * on_grid


def overlaps(positions, radii):
    """How deeply each pair of discs overlaps: negative if they are apart."""
    first, second = np.triu_indices(len(radii), 1)
    return radii[first] + radii[second] - pdist(positions)


def scatter(random, walkable, radii):
    """Positions and radii of as many of the discs as find a free place at the first try."""
    points = (random.random((len(radii), 2)) * walkable.shape[::-1]).astype(np.float32)
    kept = []
    for disc in np.flatnonzero(wall_distances(walkable, points) >= radii):
        if (np.linalg.norm(points[kept] - points[disc], axis=1) >= radii[kept] + radii[disc]).all():
            kept.append(disc)
    return points[kept], np.float32(radii)[kept]
