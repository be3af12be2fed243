"""Decimation by edge collapse, ordered by quadric error (Garland and Heckbert, 1997).

Unlike a general simplifier it keeps a surface closed and its thin parts whole, such as a wire or a claw,
and it prefers well-shaped triangles, which bend cleanly at the joints.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Bools, Floats, Ints
from engine.core.kernels import kernel
from game.forge.sculpt.meshing import Surface, compact
from game.forge.sculpt.shapes import vector

EVENNESS = 0.002  # the cost of sliding along the surface, relative to that of leaving it
ANCHOR_AREA = 0.05  # an anchor holds as firmly as this many square metres of surface
PASS_SHARE = 0.15  # of the edges, cheapest first, that each pass tries
LEAST_AGREEMENT = 0.2  # the cosine of the furthest that a collapse may turn a face


def decimate(surface: Surface, count: int, anchors: Sequence[ArrayLike] = ()) -> Surface:
    """The surface with at most `count` triangles, or as few as its tunnels and islands allow.

    A vertex stays by each of the points `anchors`, however few are left.
    """
    centre = surface.positions.mean(axis=0)
    positions, triangles = surface.positions - centre, surface.triangles.astype(np.int64)
    quadrics, share = _quadrics(positions, triangles), PASS_SHARE
    for anchor in anchors:
        vertex = np.linalg.norm(surface.positions - vector(anchor), axis=1).argmin()
        offset_from_it = np.column_stack((np.eye(3), -positions[vertex]))
        quadrics[vertex] += ANCHOR_AREA * offset_from_it.T @ offset_from_it
    while len(triangles) > count and share < 2:
        edges = _edges(triangles)
        targets, costs = _best_places(quadrics, edges)
        chosen = np.flatnonzero(costs <= np.quantile(costs, min(share, 1)))
        chosen = chosen[np.argsort(costs[chosen], kind="stable")]
        wanted = (len(triangles) - count + 1) // 2
        alive = _collapse(positions, triangles, quadrics, edges[chosen], targets[chosen], wanted)
        share = share * 1.3 if alive.all() else PASS_SHARE
        triangles = triangles[alive]
    return compact(positions + centre, triangles)


@kernel
def _edges(triangles: Ints) -> Ints:
    """Each edge of a closed surface once."""
    edges, count = np.empty((triangles.size, 2), np.int64), 0
    for face in range(len(triangles)):
        for corner in range(3):
            edges[count, 0], edges[count, 1] = triangles[face, corner - 1], triangles[face, corner]
            count += int(edges[count, 0] < edges[count, 1])
    return edges[:count]


@kernel
def _fans(triangles: Ints, vertex_count: int) -> tuple[Ints, Ints]:
    """Faces listed by vertex: those round vertex v are `fans[starts[v] : starts[v + 1]]`."""
    fans, starts = np.empty(triangles.size, np.int64), np.zeros(vertex_count + 1, np.int64)
    for vertex in triangles.flat:
        starts[vertex] += 1
    for row in range(vertex_count):
        starts[row + 1] += starts[row]
    for face in range(len(triangles)):
        for vertex in triangles[face]:
            starts[vertex] -= 1
            fans[starts[vertex]] = face
    return fans, starts


@kernel
def _quadrics(positions: Floats, triangles: Ints) -> Floats:
    """For each vertex, the 4x4 form that sums squared distances to its faces, and a little to itself."""
    quadrics, plane = np.zeros((len(positions), 4, 4)), np.zeros(4)
    for first, second, third in triangles:
        x, y, z = _normal(positions[first], positions[second], positions[third])
        area = np.sqrt(x * x + y * y + z * z) + 1e-20
        plane[0], plane[1], plane[2] = x / area, y / area, z / area
        for vertex in (first, second, third):
            point, quadric = positions[vertex], quadrics[vertex]
            plane[3] = -(plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2])
            for row in range(4):
                for column in range(4):
                    quadric[row, column] += area * plane[row] * plane[column]
            for axis in range(3):
                quadric[axis, axis] += EVENNESS * area
                quadric[axis, 3] -= EVENNESS * area * point[axis]
                quadric[3, axis] -= EVENNESS * area * point[axis]
                quadric[3, 3] += EVENNESS * area * point[axis] ** 2
    return quadrics


@kernel
def _best_places(quadrics: Floats, edges: Ints) -> tuple[Floats, Floats]:
    """Where each edge would best collapse to, and the cost: by Gaussian elimination of the summed quadric."""
    targets, costs, summed = np.zeros((len(edges), 3)), np.zeros(len(edges)), np.zeros((4, 4))
    for edge in range(len(edges)):
        for row in range(4):
            for column in range(4):
                summed[row, column] = (
                    quadrics[edges[edge, 0], row, column] + quadrics[edges[edge, 1], row, column]
                )
        area = summed[0, 0] + summed[1, 1] + summed[2, 2]
        for pivot in range(3):
            for row in range(4):
                if row != pivot:
                    factor = summed[row, pivot] / summed[pivot, pivot]
                    for column in range(4):
                        summed[row, column] -= factor * summed[pivot, column]
        for axis in range(3):
            targets[edge, axis] = -summed[axis, 3] / summed[axis, axis]
        costs[edge] = summed[3, 3] / np.sqrt(area)  # or small parts would always be the first to go
    return targets, costs


@kernel
def _collapse(
    positions: Floats, triangles: Ints, quadrics: Floats, edges: Ints, targets: Floats, wanted: int
) -> Bools:
    """Collapse up to `wanted` edges that share no face, in place, and say which triangles are left."""
    fans, starts = _fans(triangles, len(positions))
    alive, touched = np.ones(len(triangles), np.bool_), np.zeros(len(positions), np.bool_)
    for edge in range(len(edges)):
        kept, lost = edges[edge, 0], edges[edge, 1]
        if wanted == 0 or touched[kept] or touched[lost]:
            continue
        kept_fan, lost_fan = fans[starts[kept] : starts[kept + 1]], fans[starts[lost] : starts[lost + 1]]
        if (
            _pinches(triangles, kept_fan, lost_fan, kept, lost)
            or _folds(positions, triangles, kept_fan, kept, lost, targets[edge])
            or _folds(positions, triangles, lost_fan, lost, kept, targets[edge])
        ):
            continue
        for face in lost_fan:
            for corner in range(3):
                touched[triangles[face, corner]] = True
                alive[face] &= triangles[face, corner] != kept
                if triangles[face, corner] == lost:
                    triangles[face, corner] = kept
        for row in range(4):
            for column in range(4):
                quadrics[kept, row, column] += quadrics[lost, row, column]
        for axis in range(3):
            positions[kept, axis] = targets[edge, axis]
        wanted -= 1
    return alive


@kernel
def _pinches(triangles: Ints, kept_fan: Ints, lost_fan: Ints, kept: int, lost: int) -> bool:
    """Whether an edge's ends share more neighbours than the two beside it, or it is on a tetrahedron."""
    meetings = 0
    for first in kept_fan:
        for vertex in triangles[first]:
            if vertex not in (kept, lost):
                for second in lost_fan:
                    for corner in range(3):
                        meetings += triangles[second, corner] == vertex
    return meetings > 8 or len(kept_fan) + len(lost_fan) <= 6  # each neighbour is in two faces of each fan


@kernel
def _folds(positions: Floats, triangles: Ints, fan: Ints, moved: int, other: int, target: Floats) -> bool:
    """Whether moving a vertex to `target` would turn one of its surviving faces over."""
    for face in fan:
        for corner in range(3):
            second, third = triangles[face, corner - 2], triangles[face, corner - 1]
            if triangles[face, corner] == moved and other not in (second, third):
                x, y, z = _normal(positions[moved], positions[second], positions[third])
                u, v, w = _normal(target, positions[second], positions[third])
                if x * u + y * v + z * w < LEAST_AGREEMENT * np.sqrt(
                    (x * x + y * y + z * z) * (u * u + v * v + w * w)
                ):
                    return True
    return False


@kernel
def _normal(first: Floats, second: Floats, third: Floats) -> tuple[float, float, float]:
    x, y, z = second[0] - first[0], second[1] - first[1], second[2] - first[2]
    u, v, w = third[0] - first[0], third[1] - first[1], third[2] - first[2]
    return y * w - z * v, z * u - x * w, x * v - y * u
