"""Particles: sprites that fly, fall, settle on the floor and fade. They are for show, and no rule reads them."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.scene.scenery import Vector
from engine.scene.sprites import COVER, RADIUS, SHAPE, SPRITE_WIDTH, Shape

# A particle is a sprite's row followed by these.
_VELOCITY, _GRAVITY, _BORN, _LIFE, _WIDTH = (SPRITE_WIDTH + offset for offset in (0, 3, 4, 5, 6))
_FLOOR = 0.02  # metres: above any rug
_DRAG = 2.0  # a second
_BLOT = float(Shape.BLOT)


class Spray(NamedTuple):
    """A kind of particle, and how a burst of it flies. Sizes, speeds and lives vary by up to half."""

    shape: Shape
    amount: int  # in one burst
    radius: float  # metres
    light: Vector
    cover: float
    speed: float  # metres a second, in any direction
    gravity: float  # metres a second squared; negative rises
    life: float  # seconds
    scatter: Vector = (0.0, 0.0, 0.0)  # metres either side of the burst's centre


class Particles:
    """A ring of particles, in which the oldest give way. Each one's place is a formula of its age."""

    def __init__(self, capacity: int = 2048) -> None:
        self._rows = np.zeros((capacity, _WIDTH), np.float32)
        self._sprites = np.empty((capacity, SPRITE_WIDTH), np.float32)
        self._made = 0

    def clear(self) -> None:
        """Remove them all."""
        self._rows[:, _LIFE] = 0

    def burst(self, spray: Spray, centres: Floats, time: float) -> None:
        """Let off a burst at each of `centres` `[n, 3]`, at `time` seconds."""
        pattern = (*spray.scatter, spray.radius, *spray.light, spray.cover, spray.shape, *[spray.speed] * 3)
        row = np.array((*pattern, spray.gravity, time, spray.life), np.float32)
        self._made = _burst(
            self._rows, self._made, row, spray.amount, np.array(centres, np.float32, order="C")
        )

    def sprites_at(self, time: float) -> Floats:
        """Those that are alive, valid until the next call."""
        return self._sprites[: _place(self._rows, time, self._sprites)]


@kernel
def _burst(rows: Floats, made: int, pattern: Floats, count: int, centres: Floats) -> int:
    for centre in centres:
        for _ in range(count):
            row = rows[made % len(rows)]
            for column in range(_WIDTH):
                row[column] = pattern[column]
            for axis in range(3):
                row[axis] = centre[axis] + pattern[axis] * (2 * uniform(made, axis) - 1)
                row[_VELOCITY + axis] *= uniform(made, 3 + axis) + uniform(made, 6 + axis) - 1
            row[RADIUS] *= 0.5 + uniform(made, 9)
            row[_LIFE] *= 0.5 + uniform(made, 10)
            made += 1
    return made


@kernel
def _place(rows: Floats, time: float, sprites: Floats) -> int:
    alive = 0
    for row in rows:
        age = max(time - row[_BORN], 0.0)
        if age >= row[_LIFE]:
            continue
        sprite, fade = sprites[alive], min(3 * (1 - age / row[_LIFE]), 1.0)
        for column in range(SPRITE_WIDTH):
            sprite[column] = row[column] * (fade if RADIUS < column <= COVER else 1)
        coasted = (1 - math.exp(-_DRAG * age)) / _DRAG
        for axis in range(3):
            sprite[axis] += row[_VELOCITY + axis] * coasted
        sprite[1] -= row[_GRAVITY] * age * age / 2
        if sprite[1] <= _FLOOR:
            sprite[1], sprite[SHAPE] = _FLOOR, _BLOT
            sprite[RADIUS] *= 2
        alive += 1
    return alive
