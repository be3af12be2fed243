"""Cutting polygons into triangles: fans where they fit, and ear clipping where they do not."""

import numpy as np

from engine.core.arrays import Floats, Ints

MAX_CONCAVE_CORNERS = 2000


class TooIntricateError(Exception):
    """A concave polygon has more than `MAX_CONCAVE_CORNERS` corners."""


def triangulate(corners: Floats, counts: Ints) -> Ints:
    """Triangles `[t, 3]`, as rows of `corners` `[c, 3]`, for polygons of `counts` corners laid end to end.

    A polygon of n corners gives n - 2 triangles, wound as it is.
    """
    starts = np.cumsum(counts) - counts
    triangles = [np.zeros((0, 3), np.int64)]
    for count in np.unique(counts[counts >= 3]):
        rings = starts[counts == count, None] + np.arange(count)
        spokes = corners[rings[:, 1:]].astype(float) - corners[rings[:, :1]]
        blades = np.cross(spokes[:, :-1], spokes[:, 1:])
        normals = blades.sum(axis=1)
        folded = (np.einsum("pbi,pi->pb", blades, normals) < 0).any(axis=1)
        fan = [(0, blade, blade + 1) for blade in range(1, count - 1)]
        triangles.append(rings[~folded][:, fan].reshape(-1, 3))
        for ring, normal in zip(rings[folded], normals[folded], strict=True):
            triangles.append(ring[_clip_ears(_flattened(corners[ring], normal))])
    return np.concatenate(triangles)


def _flattened(corners: Floats, normal: Floats) -> Floats:
    """The corners `[n, 2]` as seen along the axis nearest to the normal, so that they run anticlockwise."""
    axis = int(np.abs(normal).argmax())
    plane = [(axis + 1) % 3, (axis + 2) % 3]
    return corners[:, plane if normal[axis] > 0 else plane[::-1]].astype(float)


def _leftness(start: Floats, end: Floats, points: Floats) -> Floats:
    """Positive for points to the left of the line from `start` to `end`."""
    along, offsets = end - start, points - start
    return along[0] * offsets[..., 1] - along[1] * offsets[..., 0]


def _is_ear(ear: Floats, points: Floats) -> bool:
    """Whether the triangle turns left and holds no other point. A ring may pass through a corner twice."""
    if _leftness(ear[0], ear[1], ear[2]) <= 0:
        return False
    inside = np.all([_leftness(ear[side - 1], ear[side], points) >= 0 for side in range(3)], axis=0)
    return bool((points[inside, None] == ear).all(axis=2).any(axis=1).all())


def _clip_ears(points: Floats) -> Ints:
    if len(points) > MAX_CONCAVE_CORNERS:
        raise TooIntricateError
    ring, triangles, tip, misses = list(range(len(points))), [], 0, 0
    while len(ring) > 3:
        ear = [ring[(tip + step) % len(ring)] for step in (-1, 0, 1)]
        # A ring that crosses itself can run out of ears; what is left of it is then cut anyhow.
        stuck = misses >= len(ring)
        if stuck or _is_ear(points[ear], points[ring]):
            triangles.append(ear)
            ring.remove(ear[1])
            misses = misses if stuck else 0
        else:
            tip, misses = (tip + 1) % len(ring), misses + 1
    return np.array([*triangles, ring])
