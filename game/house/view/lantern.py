"""The survivor's lantern: a pendulum that lags when its bearer starts, stops or turns, and keeps out of walls."""

import math

import numpy as np

from engine.core.arrays import Array, Bools, Floats
from engine.core.kernels import kernel
from engine.nav.sight import free_travel
from engine.sim.tick import TICK
from game.common.characters import HERO, Character
from game.common.motion import Figure

FLAME_DROP = 0.2  # metres from the grip down to the flame
GRAVITY = 9.81
DAMPING = 5.0  # a second
JOLT_FELT = 0.3  # the share of the bearer's changes of speed that the arm passes on
WIDEST_SWING = 0.7  # radians

# About where the hand holds it: degrees from ahead, and metres from the body's middle.
_BEARING, _HELD_OUT, _DRAWN_IN = -42.0, 0.62, 0.28
_LANTERN_CLEARANCE, _FLAME_CLEARANCE = 0.16, 0.05  # metres from a wall
_ARM_EASING = 0.25  # the share of the way that the arm moves in one tick
_ANGLE, _LAST_ANGLE, _RATE, _GRIP, _VELOCITY = range(5)  # rows of the state, each for x and for z


class Lantern:
    """Adds to the steady swing that the clips hold. It is stepped by ticks, so every run looks the same."""

    def __init__(self, bearer: Character) -> None:
        self._row, grip = bearer.joint("lantern")
        self._grip = grip.astype(float)
        self._state = np.zeros((_VELOCITY + 1, 2))
        self.flame = np.zeros(3, np.float32)
        self.enter(np.ones((1, 1), np.bool_))

    def enter(self, walkable: Bools) -> None:
        """Keep to these tiles `[y, x]` from now on."""
        self._walkable = np.ascontiguousarray(walkable, np.bool_)

    def follow(self, figures: Array, afresh: bool) -> None:
        """Swing for one tick in the hero's hand, and draw the hero's arm in if a wall is in the way."""
        _follow(self._state, self._walkable, figures, afresh)

    def hang(self, transform: Floats, palette: Floats, blend: float) -> None:
        """Tilt the lantern in its bearer's `palette`, and note where the `flame` is in the world."""
        _tilt(self._state, float(blend), self._grip, transform, palette[self._row])
        _find_flame(self._walkable, self._grip, transform, palette[self._row], self.flame)


@kernel
def _follow(state: Floats, walkable: Bools, figures: Array, afresh: bool) -> None:
    bearer = figures[HERO]
    ahead, right = _nearness(walkable, bearer, 0.0), _nearness(walkable, bearer, -90.0)
    cramped = max(ahead, right, _nearness(walkable, bearer, _BEARING))
    bearer["cramped"] += (cramped - bearer["cramped"]) * _ARM_EASING
    bearer["cramped_ahead"] += ((1 + ahead - right) / 2 - bearer["cramped_ahead"]) * _ARM_EASING

    bearing = math.radians(bearer["heading"] + _BEARING)
    grips = bearer["x"] + math.cos(bearing) * _HELD_OUT, bearer["z"] - math.sin(bearing) * _HELD_OUT
    for axis, grip in enumerate(grips):
        plane = state[:, axis]
        if afresh:
            plane[_ANGLE], plane[_RATE], plane[_GRIP], plane[_VELOCITY] = 0.0, 0.0, grip, 0.0
        velocity = (grip - plane[_GRIP]) / TICK
        plane[_RATE] -= JOLT_FELT * (velocity - plane[_VELOCITY]) / FLAME_DROP
        plane[_RATE] -= (GRAVITY / FLAME_DROP * plane[_ANGLE] + DAMPING * plane[_RATE]) * TICK
        plane[_LAST_ANGLE], plane[_GRIP], plane[_VELOCITY] = plane[_ANGLE], grip, velocity
        plane[_ANGLE] = min(max(plane[_ANGLE] + plane[_RATE] * TICK, -WIDEST_SWING), WIDEST_SWING)


@kernel
def _nearness(walkable: Bools, bearer: Figure, bearing: float) -> float:
    """0 with room for the lantern at `bearing` degrees to the left, rising to 1 against a wall."""
    x, z, angle = np.float64(bearer["x"]), np.float64(bearer["z"]), math.radians(bearer["heading"] + bearing)
    room = free_travel(walkable, x, z, math.cos(angle), -math.sin(angle), _LANTERN_CLEARANCE, _HELD_OUT)
    return min((_HELD_OUT - room) / (_HELD_OUT - _DRAWN_IN), 1.0)


@kernel
def _tilt(state: Floats, blend: float, grip: Floats, transform: Floats, matrix: Floats) -> None:
    east = state[_LAST_ANGLE, 0] * (1 - blend) + state[_ANGLE, 0] * blend
    south = state[_LAST_ANGLE, 1] * (1 - blend) + state[_ANGLE, 1] * blend
    held = _moved(matrix, grip[0], grip[1], grip[2])
    for axis in (0, 2):
        # Turn about the grip, in the plane of this axis of the model and the vertical.
        angle = east * transform[0, axis] + south * transform[2, axis]
        sine, cosine = math.sin(angle), math.cos(angle)
        for column in range(4):
            pivot_out, pivot_up = (held[axis], held[1]) if column == 3 else (0.0, 0.0)
            out, up = matrix[axis, column] - pivot_out, matrix[1, column] - pivot_up
            matrix[axis, column] = pivot_out + out * cosine - up * sine
            matrix[1, column] = pivot_up + out * sine + up * cosine


@kernel
def _find_flame(walkable: Bools, grip: Floats, transform: Floats, matrix: Floats, flame: Floats) -> None:
    """A light inside a wall would go dark, so the flame stops short of any that the lantern dips into."""
    x, y, z = _moved(matrix, grip[0], grip[1] - FLAME_DROP, grip[2])
    x, y, z = _moved(transform, x, y, z)
    body_x, _, body_z = _moved(transform, 0.0, 0.0, 0.0)
    reach = max(math.hypot(x - body_x, z - body_z), 1e-6)
    east, south = (x - body_x) / reach, (z - body_z) / reach
    reach = free_travel(walkable, body_x, body_z, east, south, _FLAME_CLEARANCE, reach)
    flame[0], flame[1], flame[2] = body_x + east * reach, max(y, _FLAME_CLEARANCE), body_z + south * reach


@kernel
def _moved(matrix: Floats, x: float, y: float, z: float) -> tuple[float, float, float]:
    return (
        matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z + matrix[0, 3],
        matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z + matrix[1, 3],
        matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z + matrix[2, 3],
    )
