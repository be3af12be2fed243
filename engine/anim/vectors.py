"""Points, directions and turns as tuples of floats, which kernels keep in registers."""

import math

from engine.core.kernels import kernel

Vector = tuple[float, float, float]
Turn = tuple[Vector, Vector, Vector]
"""Where a rotation takes the x, y and z axes. For a model these are its left, its up and its front."""

UP = (0.0, 1.0, 0.0)
TINY = 1e-9


@kernel
def clamped(value: float, least: float, most: float) -> float:
    """The nearest number within the bounds."""
    return least if value < least else most if value > most else value


@kernel
def short_way(radians: float) -> float:
    """The same turn, within half a circle either way."""
    return radians - math.tau * math.floor(radians / math.tau + 0.5)


@kernel
def along(start: Vector, direction: Vector, amount: float) -> Vector:
    """`start + direction * amount`."""
    return (
        start[0] + direction[0] * amount,
        start[1] + direction[1] * amount,
        start[2] + direction[2] * amount,
    )


@kernel
def minus(a: Vector, b: Vector) -> Vector:
    """From `b` to `a`."""
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel
def weighed(a: Vector, a_weight: float, b: Vector, b_weight: float) -> Vector:
    """`a * a_weight + b * b_weight`."""
    return (
        a[0] * a_weight + b[0] * b_weight,
        a[1] * a_weight + b[1] * b_weight,
        a[2] * a_weight + b[2] * b_weight,
    )


@kernel
def dot(a: Vector, b: Vector) -> float:
    """The scalar product."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Vector, b: Vector) -> Vector:
    """The right-handed vector product."""
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def unit(a: Vector) -> Vector:
    """The same direction, one long. Nothing stays nothing."""
    scale = 1 / math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2] + TINY * TINY)
    return a[0] * scale, a[1] * scale, a[2] * scale


@kernel
def turned(turn: Turn, a: Vector) -> Vector:
    """A vector given along a turn's axes."""
    left, up, front = turn
    return (
        left[0] * a[0] + up[0] * a[1] + front[0] * a[2],
        left[1] * a[0] + up[1] * a[1] + front[1] * a[2],
        left[2] * a[0] + up[2] * a[1] + front[2] * a[2],
    )


@kernel
def turn_of(pitch: float, yaw: float, roll: float) -> Turn:
    """Yaw to the left, then pitch the front down, then roll the top to the right; in radians."""
    sin_yaw, cos_yaw, sin_pitch, cos_pitch = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
    left, up = (cos_yaw, 0.0, -sin_yaw), (sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch)
    front = sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch
    sine, cosine = math.sin(roll), math.cos(roll)
    return weighed(left, cosine, up, sine), weighed(up, cosine, left, -sine), front
