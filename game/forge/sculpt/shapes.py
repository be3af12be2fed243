"""A shape as a signed-distance field with a bounding box, and the ways of combining shapes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from engine.core.arrays import Floats
from game.forge.sculpt.distances import merge, within
from game.forge.sculpt.patterns import Pattern, noise

FAR = 1.0  # stands for any distance beyond the reach that was asked for
LANDING_STEP = 0.0005


def vector(values: ArrayLike | Sequence[ArrayLike]) -> Floats:
    """`values` as the contiguous float64 array that the kernels take."""
    return np.array(values, np.float64, order="C")


def unit(vectors: ArrayLike) -> Floats:
    """Vectors along the last axis scaled to length 1. Zero stays zero."""
    vectors = vector(vectors)
    return vectors / (np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-30)


def frame(origin: ArrayLike = (0, 0, 0), turn: ArrayLike = (0, 0, 0), scale: float = 1.0) -> Floats:
    """The 4x4 matrix that scales, turns by degrees about x, then y, then z, and moves to `origin`."""
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_euler("xyz", turn, degrees=True).as_matrix() * scale
    matrix[:3, 3] = origin
    return matrix


def aimed(origin: ArrayLike, up: ArrayLike, forward: ArrayLike = (0, 0, 1), scale: float = 1.0) -> Floats:
    """The 4x4 matrix that puts +y along `up`, and +z as near to `forward` as it can."""
    across = unit(np.cross(vector(up), vector(forward)))
    matrix = frame(origin)
    matrix[:3, :3] = np.column_stack((across, unit(up), np.cross(across, unit(up)))) * scale
    return matrix


def transform(matrix: Floats, points: ArrayLike) -> Floats:
    """Points along the last axis, moved by a 4x4 matrix."""
    return vector(points) @ matrix[:3, :3].T + matrix[:3, 3]


def scale_of(matrix: Floats) -> float:
    """How much a 4x4 matrix that keeps angles stretches lengths."""
    return float(np.linalg.norm(matrix[:3, 0]))


@dataclass(frozen=True, eq=False)
class Shape:
    """A solid. `a | b` joins two, `a & b` keeps what they share, and `a - b` cuts one from the other.

    `field(points, reach)` need be right only where the distance is under `reach`. So every shape skips the
    points that are further than that from its box, and a figure of hundreds of solids stays cheap.
    """

    field: Callable[[Floats, float], Floats]
    low: Floats
    high: Floats

    def distance(self, points: Floats, reach: float = FAR) -> Floats:
        """The distance from each of `points` `[n, 3]`, negative inside, held to ±`reach`."""
        distances = np.full(len(points), reach)
        rows, near = within(points, self.low, self.high, reach)
        if len(rows):
            distances[rows] = self.field(near, reach).clip(-reach, reach)
        return distances

    def landing(self, start: ArrayLike, direction: ArrayLike) -> Floats:
        """Where a ray from outside first meets the surface: the place for a button or a scar."""
        ray = vector(start) + np.arange(0, FAR, LANDING_STEP)[:, None] * unit(direction)
        inside = self.distance(ray, LANDING_STEP) < 0
        if not inside.any():
            raise ValueError(f"the ray from {start!r} along {direction!r} misses the shape")
        return ray[inside.argmax()]

    def on_front(self, x: float, y: float) -> Floats:
        """The point of the surface that is seen at (x, y) from in front."""
        return self.landing((x, y, self.high[2]), (0, 0, -1))

    def on_back(self, x: float, y: float) -> Floats:
        """The point of the surface that is seen at (x, y) from behind."""
        return self.landing((x, y, self.low[2]), (0, 0, 1))

    def __or__(self, other: "Shape") -> "Shape":
        return union(self, other)

    def __and__(self, other: "Shape") -> "Shape":
        return self.clipped(other, 0.0)

    def __sub__(self, other: "Shape") -> "Shape":
        return self.cut(other, 0.0)

    def cut(self, other: "Shape", blend: float) -> "Shape":
        """This without `other`, with the new edge rounded over `blend`."""

        def field(points: Floats, reach: float) -> Floats:
            outside = -self.field(points, reach + blend)
            rows, near = within(points, other.low, other.high, reach + blend)
            if len(rows):
                merge(outside, rows, other.field(near, reach + blend), blend)
            return -outside

        return Shape(field, self.low, self.high)

    def clipped(self, other: "Shape", blend: float) -> "Shape":
        """What this shares with `other`, with the new edge rounded over `blend`."""

        def field(points: Floats, reach: float) -> Floats:
            distances = other.field(points, reach + blend)
            rows = np.flatnonzero(distances < reach)
            outside = -distances
            if len(rows):
                merge(outside, rows, -self.field(points[rows], reach + blend), blend)
            return -outside

        return Shape(field, np.maximum(self.low, other.low), np.minimum(self.high, other.high))

    def grown(self, depth: float) -> "Shape":
        """This with `depth` added all over, or taken away if negative."""
        return Shape(
            lambda points, reach: self.field(points, reach + abs(depth)) - depth,
            self.low - max(depth, 0),
            self.high + max(depth, 0),
        )

    def shell(self, thickness: float) -> "Shape":
        """A hollow skin that straddles the surface."""
        half = thickness / 2
        return Shape(
            lambda points, reach: np.abs(self.field(points, reach + half)) - half,
            self.low - half,
            self.high + half,
        )

    def displaced(self, heights: Pattern, limit: float) -> "Shape":
        """This with its surface raised by a pattern, whose values are eased to stay within ±`limit`."""

        def field(points: Floats, reach: float) -> Floats:
            distances = self.field(points, reach + limit)
            rows = np.flatnonzero(np.abs(distances) < reach + limit)
            distances[rows] -= limit * np.tanh(heights(points[rows]) / limit)
            return distances

        return Shape(field, self.low - limit, self.high + limit)

    def roughened(self, depth: float, size: ArrayLike, seed: int = 0, octaves: int = 2) -> "Shape":
        """This with lumps about `size` across (one length, or one for each axis) and up to `depth` high."""
        return self.displaced(noise(size, seed, octaves) * depth, depth)

    def placed(self, matrix: Floats) -> "Shape":
        """This moved by a 4x4 matrix that keeps angles."""
        inverse, scale = np.linalg.inv(matrix), scale_of(matrix)
        corners = transform(matrix, list(product(*zip(self.low, self.high, strict=True))))
        return Shape(
            lambda points, reach: self.field(transform(inverse, points), reach / scale) * scale,
            corners.min(axis=0),
            corners.max(axis=0),
        )

    def at(self, origin: ArrayLike, turn: ArrayLike = (0, 0, 0)) -> "Shape":
        """This turned as by `frame`, and moved to `origin`."""
        return self.placed(frame(origin, turn))

    def mirrored(self) -> "Shape":
        """The half of this that has x > 0, and its reflection."""

        def field(points: Floats, reach: float) -> Floats:
            folded = points.copy()
            np.abs(folded[:, 0], out=folded[:, 0])
            return self.distance(folded, reach)

        return Shape(field, vector((-self.high[0], *self.low[1:])), self.high)


def union(*shapes: Shape, blend: float = 0.0) -> Shape:
    """Shapes joined, with the creases between them filled over `blend`."""

    def field(points: Floats, reach: float) -> Floats:
        distances = np.full(len(points), FAR + reach)
        for shape in shapes:
            rows, near = within(points, shape.low, shape.high, reach + blend)
            if len(rows):
                merge(distances, rows, shape.field(near, reach + blend), blend)
        return distances

    swell = blend / 2
    low, high = np.min([s.low for s in shapes], axis=0), np.max([s.high for s in shapes], axis=0)
    return Shape(field, low - swell, high + swell)
