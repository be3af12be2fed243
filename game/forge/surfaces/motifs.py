"""Outlines of ornaments, as lists of polygons for `Canvas.shapes`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from game.forge.surfaces.canvas import Pair

Outlines = list[Floats]


def oval(centre: Pair, across: float, up: float | None = None) -> Floats:
    """An ellipse with these radii."""
    angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    return np.stack((np.cos(angles) * across, np.sin(angles) * (up or across)), 1) + centre


def rectangle(left: float, bottom: float, right: float, top: float) -> Floats:
    """An upright rectangle."""
    return np.array(((left, bottom), (right, bottom), (right, top), (left, top)))


def stroke(path: ArrayLike, widths: ArrayLike) -> Floats:
    """A line along `path`, with one width or a width at each point."""
    points = np.asarray(path, float)
    tangents = np.gradient(points, axis=0)
    sideways = tangents[:, ::-1] * (1, -1) / np.linalg.norm(tangents, axis=1, keepdims=True)
    sideways *= np.reshape(widths, (-1, 1)) / 2
    return np.concatenate((points + sideways, (points - sideways)[::-1]))


def leaf(root: Pair, angle: float, length: float, width: float, curl: float = 0.0) -> Floats:
    """A pointed leaf that sets out `angle` degrees clockwise from up, and turns by `curl` toward its tip."""
    along = np.linspace(0, 1, 20)
    turning = np.radians(angle + curl * along**2.2)
    steps = np.stack((np.sin(turning), np.cos(turning)), 1) * length / len(along)
    return stroke(np.cumsum(steps, 0) + root, width * (0.06 + np.sin(np.pi * along**1.35) ** 1.3))


def mirrored(half: Outlines) -> Outlines:
    """The outlines and their reflections in x = 0."""
    return half + [outline * (-1, 1) for outline in half]


def repeated(motif: Outlines, places: Iterable[Pair], scale: float = 1.0) -> Outlines:
    """A copy of the motif at each place."""
    return [outline * scale + place for place in places for outline in motif]


def half_drop(size: Pair, pitch: Pair, shift: float = 0.0) -> list[Pair]:
    """Places that cover `size`, edges included, with every other row moved half a pitch along."""
    rows, columns = round(2 * size[1] / pitch[1]), round(size[0] / pitch[0])
    return [
        ((column + row % 2 / 2 + shift) * pitch[0], row * pitch[1] / 2)
        for row in range(rows + 1)
        for column in range(-1, columns + 1)
    ]


def palmette() -> Outlines:
    """A damask spray of acanthus leaves, 1 high and 0.75 wide, about the origin."""
    return mirrored(
        [
            leaf((0, 0.02), 0, 0.5, 0.11),
            leaf((0.015, -0.05), 14, 0.5, 0.065, 95),
            leaf((0.02, -0.1), 30, 0.52, 0.08, 170),
            leaf((0.03, -0.14), 58, 0.42, 0.07, 210),
            leaf((0.02, -0.2), 140, 0.3, 0.055, -200),
            leaf((0, -0.2), 180, 0.3, 0.075),
            leaf((0.07, 0.3), 25, 0.15, 0.035, 50),
            oval((0, -0.17), 0.06, 0.022),
            oval((0.3, 0.2), 0.02),
        ]
    )


def rosette(petals: int, width: float = 0.4) -> Outlines:
    """A flower of radius 1, about the origin."""
    return [leaf((0, 0), 360 * petal / petals, 1, width) for petal in range(petals)]


def sprig() -> Outlines:
    """The stalks and leaves around a flower at the origin, about 1 high."""
    return [
        leaf((0, 0), 170, 0.55, 0.03, 70),
        leaf((0.01, -0.22), 100, 0.3, 0.11, -50),
        leaf((0.0, -0.3), -95, 0.27, 0.1, 45),
        leaf((0, 0.1), 30, 0.33, 0.1, 50),
        leaf((0, 0.1), -40, 0.28, 0.09, -50),
    ]
