"""Paint: layers of colour, gloss, glow and fine relief, each laid through a mask."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PIL import ImageColor

from engine.core.arrays import Floats
from game.forge.sculpt.patterns import ALL, Pattern, noise
from game.forge.sculpt.shapes import Shape
from game.forge.sculpt.solids import ellipsoid

GAMMA = 2.2
RELIEF_STEP = 0.0003


@dataclass(frozen=True, eq=False)
class Layer:
    """One coat. Whatever is None shows through from the coats beneath."""

    colour: str | None = None  # sRGB, as "#rrggbb"
    mask: Pattern = ALL  # how much it covers, 0 to 1
    gloss: float | None = None
    glow: float | None = None
    relief: float = 0.0  # how high it stands where it covers fully; tilts normals, and moves nothing
    dye: tuple[float, float, float] | None = None  # the share of each of a copy's own colours that it takes


Paint = Sequence[Layer]


def apply(paint: Paint, points: Floats) -> tuple[Floats, Floats]:
    """At each point, the rows (linear red, green, blue, gloss, glow, three dyes), and the relief's gradient."""
    finish, slopes = np.zeros((len(points), 8)), np.zeros((len(points), 3))
    for layer in paint:
        values = layer.mask(points)
        rows = np.flatnonzero(values > 0)
        colour = (None,) * 3 if layer.colour is None else linear(layer.colour)
        cover = values[rows].clip(0, 1)
        for channel, value in enumerate((*colour, layer.gloss, layer.glow, *(layer.dye or ()))):
            if value is not None:
                finish[rows, channel] += (value - finish[rows, channel]) * cover
        if layer.relief:
            for axis, step in enumerate(np.eye(3) * RELIEF_STEP):
                rise = layer.mask(points[rows] + step) - values[rows]
                slopes[rows, axis] += rise * (layer.relief / RELIEF_STEP)
    return finish, slopes


def linear(colour: str) -> Floats:
    """An sRGB colour's linear red, green and blue."""
    return (np.array(ImageColor.getrgb(colour)) / 255) ** GAMMA


def distance_to(shape: Shape, reach: float) -> Pattern:
    """A shape's distance field, held to ±`reach`."""
    return Pattern(lambda points: shape.distance(points, reach))


def inside(shape: Shape, softness: float = 0.001) -> Pattern:
    """A mask of a shape, which fades over `softness` on both sides of its surface."""
    return distance_to(shape, softness).ramp(softness, -softness)


def spot(centre: ArrayLike, radius: float) -> Pattern:
    """An airbrushed mask: 1 at the centre, and 0 at `radius` from it."""
    return inside(ellipsoid(centre, radius / 2), radius / 2)


def stain(shape: Shape, spread: float, size: ArrayLike, seed: int = 0) -> Pattern:
    """A mask of a shape whose edge wanders by `spread`, in tongues `size` across. Tall tongues are drips."""
    edge = distance_to(shape, spread * 2) * (1 / spread)
    return edge.ramp(2, 1.5) * (edge + noise(size, seed, octaves=3) * 1.4).ramp(0.2, -0.15)


def dashes(shape: Shape, spacing: float) -> Pattern:
    """A mask of waves that follow one another along the line where a shape crosses a surface.

    They run along whichever axis the line most nearly follows, so no direction stretches them far.
    """

    def values(points: Floats) -> Floats:
        here = shape.distance(points, 0.1)
        slopes = np.column_stack(
            [shape.distance(points + step, 0.1) - here for step in np.eye(3) * RELIEF_STEP]
        )
        outward = points * (1, 0, 1)  # limbs and trunks stand round the y axis of their own space
        nearest_axis = np.abs(np.cross(slopes, outward)).argmax(axis=1)
        return points[np.arange(len(points)), nearest_axis]

    return Pattern(values).waves(spacing)


def line(shape: Shape, width: float, offset: float = 0.0) -> Pattern:
    """A mask of the line where a shape, grown by `offset`, crosses the painted surface."""
    return abs(distance_to(shape, abs(offset) + width) + -offset).ramp(width, 0)
