"""Patterns: a number at every point of space, to displace a shape or to mask a paint."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from engine.core.kernels import kernel

LATTICE_SIDE = 32  # a power of two
_LATTICE = np.random.default_rng(0).uniform(-1, 1, (LATTICE_SIDE,) * 3)
# A rotation between octaves, which hides the lattice's axes.
_SKEW = np.array(((0.0, 0.8, 0.6), (-0.8, 0.36, -0.48), (-0.6, -0.48, 0.64)))


@dataclass(frozen=True, eq=False)
class Pattern:
    """A function of points `[n, 3]`. Patterns add, subtract and multiply.

    A mask is a pattern from 0 to 1: `a * b` is where both cover, `a | b` where either does, and `~a` the rest.
    """

    values: Callable[[Floats], Floats]

    def __call__(self, points: Floats) -> Floats:
        """The value at each point."""
        return self.values(points)

    def __add__(self, other: "Pattern | float") -> "Pattern":
        return Pattern(lambda points: self(points) + (other(points) if isinstance(other, Pattern) else other))

    def __mul__(self, other: "Pattern | float") -> "Pattern":
        if not isinstance(other, Pattern):
            return Pattern(lambda points: self(points) * other)

        def product(points: Floats) -> Floats:
            values = self(points)
            rows = np.flatnonzero(values)  # most masks are zero nearly everywhere
            values[rows] *= other(points[rows])
            return values

        return Pattern(product)

    def __sub__(self, other: "Pattern | float") -> "Pattern":
        return self + other * -1

    def __or__(self, other: "Pattern") -> "Pattern":
        return ~(~self * ~other)

    def __invert__(self) -> "Pattern":
        return Pattern(lambda points: 1 - self(points))

    def __abs__(self) -> "Pattern":
        return Pattern(lambda points: np.abs(self(points)))

    def ramp(self, start: float, end: float) -> "Pattern":
        """A mask that eases from 0 where this is `start` to 1 where it is `end`."""

        def eased(points: Floats) -> Floats:
            share = ((self(points) - start) / (end - start)).clip(0, 1)
            return share * share * (3 - 2 * share)

        return Pattern(eased)

    def waves(self, period: float) -> "Pattern":
        """A mask that rises from 0 to 1 and falls again each time that this grows by `period`."""
        return Pattern(lambda points: 0.5 + 0.5 * np.cos(self(points) * (math.tau / period)))

    def placed(self, matrix: Floats) -> "Pattern":
        """This moved by a 4x4 matrix."""
        inverse = np.linalg.inv(matrix)
        return Pattern(lambda points: self(points @ inverse[:3, :3].T + inverse[:3, 3]))

    def mirrored(self) -> "Pattern":
        """The half of this that has x > 0, and its reflection."""
        return Pattern(lambda points: self(np.column_stack((np.abs(points[:, 0]), points[:, 1:]))))


def along(direction: ArrayLike) -> Pattern:
    """The dot product of each point with `direction`."""
    axis = np.array(direction, np.float64)
    return Pattern(lambda points: points @ axis)


X, Y, Z = along((1, 0, 0)), along((0, 1, 0)), along((0, 0, 1))
ALL = Pattern(lambda points: np.ones(len(points)))
RADIUS = Pattern(lambda points: np.hypot(points[:, 0], points[:, 2]))  # from the y axis
TURNS = Pattern(lambda points: np.arctan2(points[:, 0], points[:, 2]) / math.tau)  # about y; 0 at +z


@kernel(fastmath=True)
def _value_noise(points: Floats, lattice: Floats) -> Floats:
    values = np.zeros(len(points))
    wrap = LATTICE_SIDE - 1
    for row in range(len(points)):
        x, y, z = math.floor(points[row, 0]), math.floor(points[row, 1]), math.floor(points[row, 2])
        u, v, w = points[row, 0] - x, points[row, 1] - y, points[row, 2] - z
        u, v, w = u * u * (3 - 2 * u), v * v * (3 - 2 * v), w * w * (3 - 2 * w)
        for i in range(2):
            for j in range(2):
                line = lattice[(x + i) & wrap, (y + j) & wrap]
                weight = (u if i else 1 - u) * (v if j else 1 - v)
                values[row] += weight * (line[z & wrap] * (1 - w) + line[(z + 1) & wrap] * w)
    return values


def noise(size: ArrayLike, seed: int = 0, octaves: int = 2) -> Pattern:
    """Smooth noise, mostly within ±0.7, with lumps `size` across: one length, or one for each axis."""
    sizes = np.array(size, np.float64)
    offset = np.random.default_rng(seed).uniform(0, LATTICE_SIDE, 3)

    def values(points: Floats) -> Floats:
        places, total = points / sizes + offset, np.zeros(len(points))
        for octave in range(octaves):
            places = places @ (_SKEW * (2.1 if octave else 1.0))
            total += _value_noise(places, _LATTICE) * 0.5**octave
        return total

    return Pattern(values)


def blotches(size: ArrayLike, cover: float, seed: int = 0, softness: float = 0.3) -> Pattern:
    """A mask of ragged patches over roughly the share `cover` of a surface."""
    threshold = (0.5 - cover) * 1.3
    return noise(size, seed, octaves=4).ramp(threshold - softness, threshold + softness)


def veins(size: ArrayLike, width: float, seed: int = 0) -> Pattern:
    """A mask of wandering lines that fade in and out; `width` is a share of `size`."""
    return abs(noise(size, seed, octaves=3)).ramp(width, 0) * noise(size, seed + 1, 1).ramp(-0.3, 0.4)
