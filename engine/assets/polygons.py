"""Cutting strips into segments, and polygons into triangles: fans where they fit, or else by ear clipping."""

import mapbox_earcut
import numpy as np

from engine.assets import limits
from engine.core.arrays import Bools, Floats, Ints


class TooIntricateError(ValueError):
    """A concave polygon has more corners than the limit."""


def triangulate(corners: Floats, counts: Ints, holes: Bools | None = None) -> Ints:
    """Triangles `[t, 3]`, as rows of `corners` `[c, 3]`, for rings of `counts` corners laid end to end.

    The rings that `holes` marks are cut out of the outline before them. A polygon of n corners in all and
    h holes gives n + 2h - 2 triangles, wound as its outline is.
    """
    starts = np.cumsum(counts) - counts
    outlines = np.arange(len(counts)) if holes is None else np.flatnonzero(~holes)
    ring_counts = np.diff(outlines, append=len(counts))
    whole = outlines[(ring_counts == 1) & (counts[outlines] >= 3)]
    triangles: list[Ints] = [np.zeros((0, 3), np.int64)]
    for count in np.unique(counts[whole]):
        triangles += _without_holes(corners, starts[whole[counts[whole] == count], None] + np.arange(count))
    for first, rings in zip(outlines[ring_counts > 1], ring_counts[ring_counts > 1], strict=True):
        if counts[first] >= 3:
            ends = np.cumsum(counts[first : first + rings])
            points = corners[starts[first] : starts[first] + ends[-1]]
            normal = _blades(points[None, : ends[0]]).sum(axis=1)
            triangles.append(starts[first] + _clip_ears(_flattened(points[None], normal)[0], np.unique(ends)))
    return np.concatenate(triangles)


def segments(counts: Ints) -> Ints:
    """The ends `[s, 2]` of the segments that join up strips of `counts` corners, laid end to end."""
    starts = np.delete(np.arange(counts.sum()), np.cumsum(counts) - 1)
    return starts[:, None] + (0, 1)


def _without_holes(corners: Floats, rings: Ints) -> list[Ints]:
    """The triangles of polygons `[p, n]` that all have n corners."""
    count = rings.shape[1]
    if count == 3:
        return [rings]
    blades = _blades(corners[rings])
    normals = blades.sum(axis=1)
    folded = (np.einsum("pbi,pi->pb", blades, normals) < 0).any(axis=1)
    fan = np.column_stack((np.zeros(count - 2, int), np.arange(1, count - 1), np.arange(2, count)))
    fanned, concave = rings[~folded][:, fan].reshape(-1, 3), rings[folded]
    if count == 4:  # if one diagonal lies outside, the other lies inside
        return [fanned, concave[:, (fan + 1) % 4].reshape(-1, 3)]
    flat, ends = _flattened(corners[concave], normals[folded]), np.array([count])
    return [fanned, *(ring[_clip_ears(points, ends)] for ring, points in zip(concave, flat, strict=True))]


def _blades(polygons: Floats) -> Floats:
    """The normals `[p, n - 2, 3]` of a fan from each polygon's first corner, as long as twice their areas."""
    spokes = polygons[:, 1:].astype(float) - polygons[:, :1]
    return np.cross(spokes[:, :-1], spokes[:, 1:])


def _flattened(polygons: Floats, normals: Floats) -> Floats:
    """The corners `[p, n, 2]` as seen along the axis nearest to each normal, so that they run anticlockwise."""
    axes = np.abs(normals).argmax(axis=1)[:, None]
    planes = (axes + np.where(np.take_along_axis(normals, axes, 1) > 0, (1, 2), (2, 1))) % 3
    return np.take_along_axis(polygons, planes[:, None], 2).astype(float)


def _clip_ears(points: Floats, ring_ends: Ints) -> Ints:
    """Anticlockwise triangles. Corners that earcut has no need of leave triangles of no area."""
    if len(points) > limits.POLYGON_CORNERS:
        raise TooIntricateError(f"a concave polygon has more than {limits.POLYGON_CORNERS:,} corners")
    if not np.isfinite(points).all():
        raise ValueError("a position is not a number")
    cut = mapbox_earcut.triangulate_float64(np.ascontiguousarray(points), ring_ends.astype(np.uint32))
    triangles = np.zeros((max(len(points) + 2 * len(ring_ends) - 4, len(cut) // 3), 3), np.int64)
    triangles.flat[: len(cut)] = cut
    return triangles
