"""The rhythm of a gait. It follows from speed and the length of the legs, for a child as for a goat."""

import math

import numpy as np

from engine.core.arrays import Array
from engine.core.formulas import smooth
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.city.body.row import GOAT
from game.city.motion.person import Body

GRAVITY = 9.81
STILL = 0.08  # metres a second
FIRST_STRIDE = 0.25  # the share of a stride at which walking starts: the right foot is on its way
GOAT_STRIDE = 0.8  # of what its legs would give a person
SLOWEST = 0.27  # strides in the time that a leg takes to swing through a radian


@kernel
def leg_of(body: Body) -> float:
    """From the ground to the hip socket."""
    return np.float64(body.ankle_height + body.shin + body.thigh)


@kernel
def running(speed: float, leg: float) -> float:
    """0 walking to 1 running. Animals of all sizes change over at much the same Froude number."""
    return smooth((speed / math.sqrt(GRAVITY * leg) - 0.7) / 0.22)


@kernel
def cadence(speed: float, body: Body) -> float:
    """Strides a second. A stride is about 2.3 legs times the Froude number to the power 0.3 (Alexander, 1976)."""
    swing_rate = math.sqrt(GRAVITY / leg_of(body))
    pace = speed / (swing_rate * leg_of(body))
    stride = body.stride * (GOAT_STRIDE if body.role == GOAT else 1.0)
    return swing_rate * max(pace**0.4 / (2.3 + 0.12 * pace), SLOWEST) / stride


@kernel(_nrt=False)
def stride_on(people: Array, bodies: Array) -> None:
    """Move everybody's `stride` on by a tick."""
    for person in people:
        speed = math.sqrt(np.float64(person.vx * person.vx + person.vz * person.vz))
        if speed < STILL or person.body >= len(bodies):
            person.stride = FIRST_STRIDE
        else:
            person.stride = (person.stride + cadence(speed, bodies[person.body]) * TICK) % 1.0
