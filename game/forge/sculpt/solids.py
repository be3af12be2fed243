"""The simple shapes that all others are built from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import CubicSpline, PchipInterpolator

from engine.core.arrays import Floats
from game.forge.sculpt.distances import to_box, to_ellipsoid, to_loft, to_prism, to_tube
from game.forge.sculpt.shapes import Shape, union, unit, vector

EVERYWHERE = np.full(3, 10.0)
LINKS_PER_SPAN = 4
LOFT_SECTIONS = 160


def ellipsoid(centre: ArrayLike, radii: ArrayLike, turn: ArrayLike | None = None) -> Shape:
    """A ball, given one radius, or an ellipsoid, given three. `turn` is in degrees, as for `frame`."""
    if turn is not None:
        return ellipsoid((0, 0, 0), radii).at(centre, turn)
    middle, sizes = vector(centre), vector(np.broadcast_to(vector(radii), 3))
    return Shape(lambda points, _: to_ellipsoid(points - middle, sizes), middle - sizes, middle + sizes)


def box(centre: ArrayLike, halves: ArrayLike, rounding: float = 0.0, turn: ArrayLike | None = None) -> Shape:
    """A box that reaches `halves` from its centre, with edges rounded to a radius."""
    if turn is not None:
        return box((0, 0, 0), halves, rounding).at(centre, turn)
    middle, sizes = vector(centre), vector(halves)
    return Shape(lambda points, _: to_box(points - middle, sizes, rounding), middle - sizes, middle + sizes)


def tube(path: Sequence[ArrayLike] | Floats, radii: ArrayLike) -> Shape:
    """Straight, round-ended links through the points of `path`, with one radius or one for each point."""
    spine = np.column_stack((vector(path), np.broadcast_to(vector(radii), len(path))))
    low, high = (spine[:, :3] - spine[:, 3:]).min(axis=0), (spine[:, :3] + spine[:, 3:]).max(axis=0)
    return Shape(lambda points, _: to_tube(points, spine), low, high)


def curve(path: Sequence[ArrayLike] | Floats, radii: ArrayLike) -> Shape:
    """A tube that bends smoothly through the points of `path`."""
    knots = np.arange(len(path))
    places = np.linspace(0, knots[-1], knots[-1] * LINKS_PER_SPAN + 1)
    widths = PchipInterpolator(knots, np.broadcast_to(vector(radii), len(path)))(places)
    return tube(CubicSpline(knots, vector(path))(places), widths)


def ribbon(edge: Sequence[ArrayLike], across: ArrayLike, thickness: float) -> Shape:
    """A ribbed strip that runs along a curved edge, and reaches `across` from it."""
    count = int(np.linalg.norm(vector(across)) / (0.75 * thickness)) + 2
    ribs = [curve(vector(edge) + vector(across) * share, thickness / 2) for share in np.linspace(0, 1, count)]
    return union(*ribs, blend=thickness / 3)


def ring(radius: float, thickness: float) -> Shape:
    """A torus round the y axis; `thickness` is the radius of its wire."""
    extent = vector((radius + thickness, thickness, radius + thickness))
    return Shape(
        lambda points, _: np.hypot(np.hypot(points[:, 0], points[:, 2]) - radius, points[:, 1]) - thickness,
        -extent,
        extent,
    )


def loft(sections: ArrayLike, squareness: float = 0.0) -> Shape:
    """A smooth skin over level ovals (y, half width, back z, front z), listed from the bottom up.

    `squareness` runs from 0, for ellipses, to 1, for rounded rectangles.
    """
    rows = vector(sections)
    table = vector(PchipInterpolator(rows[:, 0], rows)(np.linspace(rows[0, 0], rows[-1, 0], LOFT_SECTIONS)))
    width = rows[:, 1].max()
    low, high = vector((-width, rows[0, 0], rows[:, 2].min())), vector((width, rows[-1, 0], rows[:, 3].max()))
    return Shape(lambda points, _: to_loft(points, table, squareness), low, high)


def lathe(profile: Sequence[tuple[float, float]]) -> Shape:
    """A shape turned about the y axis, from pairs (y, radius) listed from the bottom up."""
    return loft([(height, radius, -radius, radius) for height, radius in profile])


def prism(outline: ArrayLike, back: float, front: float) -> Shape:
    """A polygon of points (x, y), drawn out from z = `back` to z = `front`."""
    corners, middle = vector(outline), vector((0, 0, (back + front) / 2))
    return Shape(
        lambda points, _: to_prism(points - middle, corners, (front - back) / 2),
        vector((*corners.min(axis=0), back)),
        vector((*corners.max(axis=0), front)),
    )


def beyond(point: ArrayLike, direction: ArrayLike) -> Shape:
    """Everything past `point` in a direction: half of all space."""
    normal = unit(direction)
    offset = normal @ vector(point)
    return Shape(lambda points, _: offset - points @ normal, -EVERYWHERE, EVERYWHERE)


def slab(point: ArrayLike, direction: ArrayLike, thickness: float) -> Shape:
    """A sheet without end through `point`, square to a direction: the cutter for a belt or a cuff."""
    return beyond(point, direction).shell(thickness)


def band(height: float, thickness: float) -> Shape:
    """A level `slab`."""
    return slab((0, height, 0), (0, 1, 0), thickness)


def above(height: float) -> Shape:
    """Everything higher than `height`."""
    return beyond((0, height, 0), (0, 1, 0))


def below(height: float) -> Shape:
    """Everything lower than `height`."""
    return beyond((0, height, 0), (0, -1, 0))


FRONT = beyond((0, 0, 0), (0, 0, 1))
