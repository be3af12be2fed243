"""Sprites: small shapes that the shader draws with no texture, as rows of a float32 array."""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from engine.core.kernels import kernel
from engine.scene.scenery import Vector

POSITION, RADIUS, LIGHT, COVER, SHAPE, SPRITE_WIDTH = slice(0, 3), 3, slice(4, 7), 7, 8, 9


class Shape(IntEnum):
    """The same numbers as in `shaders/lib/sprite_shapes.glsl`."""

    HALO = 0
    FLAME = 1
    SPECK = 2
    BLOT = 3  # lies flat, where the others face the camera


def sprites(
    shape: Shape, positions: ArrayLike, radii: ArrayLike, light: ArrayLike, cover: ArrayLike
) -> Floats:
    """Sprites at `positions` `[n, 3]` that hide `cover` (0 to 1) of what is behind, then add `light`."""
    centres = np.reshape(positions, (-1, 3))
    rows = np.empty((len(centres), SPRITE_WIDTH), np.float32)
    rows[:, POSITION], rows[:, RADIUS], rows[:, LIGHT] = centres, radii, light
    rows[:, COVER], rows[:, SHAPE] = cover, shape
    return rows


@kernel
def set_halo(
    sprite: Floats, place: Vector, radius: float, light: Vector, cover: float, presence: float
) -> None:
    """Make one row a halo, from a kernel. It fades as its `presence` goes from 1 to 0."""
    sprite[0], sprite[1], sprite[2] = place
    sprite[RADIUS], sprite[SHAPE] = radius, Shape.HALO.value
    for index, amount in enumerate((*light, cover)):
        sprite[RADIUS + 1 + index] = amount * presence


def no_sprites() -> Floats:
    """An array of no rows."""
    return np.empty((0, SPRITE_WIDTH), np.float32)
