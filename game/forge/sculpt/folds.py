"""Folds of cloth and skin: ridges between two valleys, laid like a sculptor's strokes."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from engine.core.kernels import kernel
from game.forge.sculpt.patterns import Pattern
from game.forge.sculpt.shapes import aimed, unit, vector

FLANK = 2.6  # how many widths from its crest a fold dies away
DEPTH = 0.07  # how far above or below a fold the surface may lie, and still take it


class Fold(NamedTuple):
    """A ridge that tapers to nothing at `start` and `end`, on a surface that faces `outward`.

    `width` is from its crest to its foot, and `sag` bows its middle sideways.
    """

    start: ArrayLike
    end: ArrayLike
    outward: ArrayLike
    width: float
    height: float
    sag: float = 0.0


@kernel(fastmath=True)
def _raise_fold(
    heights: Floats, points: Floats, to_fold: Floats, width: float, height: float, sag: float
) -> None:
    for row in range(len(points)):
        x, y, z = points[row, 0], points[row, 1], points[row, 2]
        along = to_fold[1, 0] * x + to_fold[1, 1] * y + to_fold[1, 2] * z + to_fold[1, 3]
        if abs(along) >= 1:
            continue
        taper = 1 - along * along
        across = to_fold[0, 0] * x + to_fold[0, 1] * y + to_fold[0, 2] * z + to_fold[0, 3]
        across = (across - sag * taper) / (width * (0.55 + 0.45 * taper))
        deep = to_fold[2, 0] * x + to_fold[2, 1] * y + to_fold[2, 2] * z + to_fold[2, 3]
        if abs(across) < FLANK and abs(deep) < 1:
            ridge = (1 - 2.2 * across**2) * (1 - (across / FLANK) ** 2) ** 2 * math.exp(-0.9 * across**2)
            heights[row] += height * ridge * (taper * (1 - deep**4)) ** 2


def folded(folds: Iterable[Fold]) -> Pattern:
    """The height that some folds add to a surface."""
    strokes = []
    for fold in folds:
        start, end = vector(fold.start), vector(fold.end)
        to_fold = np.linalg.inv(aimed((start + end) / 2, end - start, fold.outward))
        to_fold[1] /= np.linalg.norm(end - start) / 2
        to_fold[2] /= DEPTH
        strokes.append((to_fold, float(fold.width), float(fold.height), float(fold.sag)))

    def heights(points: Floats) -> Floats:
        total = np.zeros(len(points))
        for stroke in strokes:
            _raise_fold(total, points, *stroke)
        return total

    return Pattern(heights)


def bunched(
    start: ArrayLike, end: ArrayLike, radius: float, count: int, seed: int, height: float = 0.005
) -> list[Fold]:
    """Folds that zigzag round a sleeve or a trouser leg, where it is pushed together between two points."""
    chance = np.random.default_rng(seed)
    first, last = vector(start), vector(end)
    across, axis, forward = aimed(first, last - first)[:3, :3].T
    folds = []
    for index in range(count):
        angle = index * 2.4 + chance.uniform(-0.4, 0.4)  # the golden angle spreads them evenly
        outward = across * math.cos(angle) + forward * math.sin(angle)
        middle = first + (last - first) * (index + 0.5) / count + outward * radius
        slant = chance.uniform(0.15, 0.6) * chance.choice((-1, 1))
        half = unit(np.cross(axis, outward) + axis * slant) * radius * chance.uniform(1.1, 1.5)
        size = chance.uniform(0.7, 1.2)
        sag = chance.uniform(-0.15, 0.15) * radius
        folds.append(Fold(middle - half, middle + half, outward, 2.4 * height * size, height * size, sag))
    return folds


def hanging(top: ArrayLike, bottom: ArrayLike, count: int, seed: int, height: float = 0.008) -> list[Fold]:
    """Folds that fall all round a skirt, between two ovals (y, half width, half depth) about the y axis.

    They are deepest at the lower oval, and die away as far below it as the upper one is above.
    """
    chance = np.random.default_rng(seed)
    folds = []
    for index in range(count):
        angle = (index + chance.uniform(-0.3, 0.3)) * math.tau / count
        start, hem = _on_oval(top, angle + chance.uniform(-0.25, 0.25)), _on_oval(bottom, angle)
        size = chance.uniform(0.6, 1.2)
        outward = (math.sin(angle), 0, math.cos(angle))
        folds.append(Fold(start, 2 * hem - start, outward, 2.6 * height * size, height * size))
    return folds


def _on_oval(oval: ArrayLike, angle: float) -> Floats:
    height, width, depth = vector(oval)
    return vector((width * math.sin(angle), height, depth * math.cos(angle)))
