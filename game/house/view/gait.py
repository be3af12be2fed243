"""Where each actor is in its stride and its swing. Figures and sounds each keep one, and so agree."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from game.common.motion import wrapped
from game.house.rules.actors import MASTER, PAST, Actors
from game.house.rules.events import LIFE_BEGAN

# By kind: player, past, random, line, master. The clips are built to these numbers.
WALK_STRIDE = (1.5, 1.5, 0.72, 0.9, 1.1)  # metres covered in a cycle of two steps
RUN_STRIDE = (2.6, 2.6, 1.6, 1.9, 2.3)
RUNS_ABOVE = (3.0, 3.0, 1.3, 1.4, 1.5)  # metres a second
SWING_SECONDS = (0.6, 0.6, 1.0, 1.2, 1.4)
BLOW_LANDS = 0.45  # as a share of the swing

SIZE_SPREAD = 0.07  # walkers are up to this much larger or smaller than their model
SLOWEST_WALK = 0.1  # metres a second; anything slower is jostling
_SIZE_DRAW, _PHASE_DRAW = 0, 1


class Strides(NamedTuple):
    """The columns that `Gaits` keeps, with a row for each actor."""

    size: Floats  # as a multiple of the model's
    position: Floats  # [n, 2], as of the last tick
    velocity: Floats  # [n, 2], tiles a second
    walking: Bools  # covering ground, at any speed
    running: Bools
    phase: Floats  # 0 to 1: the left foot lands at 0, and the right at 0.5
    swinging: Bools  # a swing is carried through even if the attack stops
    swing: Floats  # 0 to 1
    stepped: Bools
    swung: Bools


class Gaits:
    """Strides advance by the ground covered, so that feet hold still on the floor at any speed."""

    def __init__(self) -> None:
        self.strides = _standing(np.zeros((0, 2), np.float32))

    @property
    def phase(self) -> Floats:
        """Each actor's place in its stride, 0 to 1. The left foot lands at 0, and the right at 0.5."""
        return self.strides.phase

    @property
    def stepped(self) -> Bools:
        """Whose foot landed on the last tick."""
        return self.strides.stepped

    @property
    def swung(self) -> Bools:
        """Whose swing began on the last tick. The blow lands `BLOW_LANDS` of `SWING_SECONDS` later."""
        return self.strides.swung

    def advance(self, actors: Actors, events: Events) -> bool:
        """Follow one tick. Returns whether everybody started afresh, as in a new life or at a jump."""
        afresh = len(self.phase) != len(actors.kind) or _life_began(events)
        if afresh:
            self.strides = _standing(actors.position)
        _advance(self.strides, actors, afresh)
        return afresh


def _standing(positions: Floats) -> Strides:
    size, phase, swing = np.zeros((3, len(positions)), np.float32)
    walking, running, swinging, stepped, swung = np.zeros((5, len(positions)), np.bool_)
    velocity = np.zeros_like(positions)
    return Strides(size, positions.copy(), velocity, walking, running, phase, swinging, swing, stepped, swung)


@kernel(_nrt=False)
def blow_lands(strides: Strides, row: int, kind: int) -> bool:
    """Whether an actor's swing reached its mark on the last tick."""
    return strides.swinging[row] and 0 <= strides.swing[row] - BLOW_LANDS < TICK / SWING_SECONDS[kind]


@kernel(_nrt=False)
def _life_began(events: Events) -> bool:
    began = False
    for event in events:
        began |= event["kind"] in (LIFE_BEGAN, JUMPED)
    return began


@kernel(_nrt=False)
def _advance(strides: Strides, actors: Actors, afresh: bool) -> None:
    for row in range(len(actors.kind)):
        kind, alive = actors.kind[row], actors.health[row] > 0
        if afresh:
            spread = SIZE_SPREAD if PAST < kind < MASTER else 0.0
            strides.size[row] = 1 + spread * (2 * uniform(row, _SIZE_DRAW) - 1)
            strides.phase[row] = uniform(row, _PHASE_DRAW) if kind > PAST else 0.0

        for axis in range(2):
            strides.velocity[row, axis] = (actors.position[row, axis] - strides.position[row, axis]) / TICK
            strides.position[row, axis] = actors.position[row, axis]
        speed = math.sqrt(strides.velocity[row, 0] ** 2 + strides.velocity[row, 1] ** 2)
        walking = alive and actors.moving[row] and speed > SLOWEST_WALK
        running = walking and speed > RUNS_ABOVE[kind]
        stride = (RUN_STRIDE if running else WALK_STRIDE)[kind] * strides.size[row]
        phase = np.float32(strides.phase[row] + (speed * TICK / stride if walking else 0.0))
        strides.stepped[row] = int(2 * phase) != int(2 * strides.phase[row])
        strides.walking[row], strides.running[row] = walking, running
        strides.phase[row] = wrapped(float(phase))

        swing = strides.swing[row] + TICK / SWING_SECONDS[kind]
        carries_on = alive and strides.swinging[row] and swing < 1
        strides.swung[row] = alive and actors.attacking[row] and not carries_on
        strides.swinging[row] = carries_on or strides.swung[row]
        strides.swing[row] = 0.0 if strides.swung[row] else swing if carries_on else 1.0
