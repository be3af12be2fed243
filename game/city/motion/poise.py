"""Poise: the little that a body remembers from one pose to the next, so that nothing about it jumps.

A fresh poise is what a body would have come to, had it always done what it does now. The server uses no other.
"""

import math
from typing import Any

import numpy as np

from engine.anim.vectors import clamped, short_way
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.city.motion.cadence import STILL, cadence, leg_of, running
from game.city.motion.person import Body, Person, yaw_of
from game.city.plan.ground import STEP
from game.city.rules.land import Land, is_walkable, slope_height, tile_at

_NUMBERS = (
    *("ticks", "seconds"),  # when it was last followed, and how long before that
    *("x", "y", "z", "slope"),  # y is on the ground with its stairs smoothed; the slope is along the way
    *("vx", "vz", "speed", "surge_x", "surge_z"),  # the surge is how much velocity has lately been gained
    *("facing", "twist"),  # radians; the legs twist from the facing toward the way that they go
    *(
        "leg",
        "run",
        "rate",
        "duty",
        "phase",
    ),  # strides a second, the share of one that a foot is down, and how far on
    *("fear", "hurt", "crouch", "attention", "gaze_pitch", "gaze_yaw"),
    "sag",  # metres by which the hips are held down, for the feet to reach
    "change",  # 0 to 1: how far the cross-fade since the last change of act or load has got
)
POISE = np.dtype(
    [
        *((name, np.float64) for name in _NUMBERS),
        *((name, np.int64) for name in ("id", "doing", "turned_joint")),
        ("restless", np.int64),  # 0, or 1 + a foot that would step
        *((name, np.bool_) for name in ("fresh", "moving", "stepping")),
    ],
    align=True,
)
Poise = Any

LONGEST_GAP = 0.3  # seconds out of sight, after which a poise is made afresh
LONGEST_SKIP = 0.24  # of a stride, likewise: in a longer frame a foot could miss its turn, and be left behind
LONGEST_LEAP, TOP_SPEED = 0.7, 9.0  # metres, and metres a second, likewise
FEELER = 0.35  # metres ahead and behind at which the slope is felt
FORESIGHT = 1.1  # feelers further on, for each metre a second
MOST_TWIST = 1.05


@kernel
def eased(poise: Poise, value: float, wanted: float, rate: float) -> float:
    """A value moved toward another, at `rate` times the gap a second. For a fresh poise it is there at once."""
    return wanted if poise.fresh else wanted + (value - wanted) / (1 + rate * poise.seconds)


@kernel(_nrt=False)
def _slope_ahead(land: Land, x: float, z: float, way: float, speed: float) -> float:
    """The rise in a metre, a little further on. A parapet may hide a drop, which is not felt."""
    east, south = math.sin(way) * FEELER, math.cos(way) * FEELER
    x, z = x + FORESIGHT * east * min(speed, 1.5), z + FORESIGHT * south * min(speed, 1.5)
    if not (is_walkable(land, x + east, z + south) and is_walkable(land, x - east, z - south)):
        return 0.0
    rise = slope_height(land, x + east, z + south) - slope_height(land, x - east, z - south)
    return clamped(rise / (2 * FEELER), -0.7, 0.7)


@kernel(_nrt=False)
def follow(poise: Poise, person: Person, body: Body, land: Land, ticks: float) -> None:
    """Bring a poise up to a time."""
    x, z, seconds = np.float64(person.x), np.float64(person.z), (ticks - poise.ticks) * TICK
    is_near = abs(x - poise.x) + abs(z - poise.z) <= LONGEST_LEAP + TOP_SPEED * seconds
    is_soon = 0 <= seconds <= LONGEST_GAP and seconds * poise.rate <= LONGEST_SKIP
    poise.fresh = poise.id != person.id or not (is_near and is_soon)
    poise.id, poise.ticks, poise.seconds = person.id, ticks, 0.0 if poise.fresh else seconds
    poise.x, poise.y, poise.z, poise.leg = x, slope_height(land, x, z), z, leg_of(body)

    vx, vz, yaw = np.float64(person.vx), np.float64(person.vz), yaw_of(person)
    poise.moving = vx * vx + vz * vz >= STILL * STILL
    gained_x, gained_z = (
        eased(poise, poise.vx, vx, 16.0) - poise.vx,
        eased(poise, poise.vz, vz, 16.0) - poise.vz,
    )
    poise.vx, poise.vz = (vx, vz) if poise.fresh else (poise.vx + gained_x, poise.vz + gained_z)
    poise.surge_x = eased(poise, poise.surge_x + gained_x, 0.0, 5.0)
    poise.surge_z = eased(poise, poise.surge_z + gained_z, 0.0, 5.0)
    speed = math.sqrt(poise.vx * poise.vx + poise.vz * poise.vz)
    poise.speed = eased(poise, poise.speed, speed, 12.0)
    poise.facing = yaw + eased(poise, short_way(poise.facing - yaw), 0.0, 18.0)

    way = math.atan2(poise.vx, poise.vz) if speed > STILL else poise.facing
    poise.slope = eased(poise, poise.slope, _slope_ahead(land, x, z, way, speed), 10.0)
    drift = short_way(way - poise.facing)
    twist = drift if abs(drift) < 1.9 else short_way(drift + math.pi)  # further round, the legs go backward
    poise.twist = eased(
        poise, poise.twist, clamped(twist * 0.75, -MOST_TWIST, MOST_TWIST) * min(speed, 1.0), 7.0
    )

    poise.fear = eased(poise, poise.fear, np.float64(person.fear), 6.0)
    poise.hurt = eased(poise, poise.hurt, np.float64(person.hurt), 6.0)
    poise.crouch = eased(poise, poise.crouch, np.float64(person.crouch), 9.0)

    # Steps are shorter, and so quicker, on a slope, sideways, backward and with bent knees.
    poise.run = eased(poise, poise.run, running(speed, poise.leg), 9.0)
    haste = 1 + 0.9 * abs(poise.slope) + 0.2 * min(abs(drift), 1.0) + 0.15 * poise.crouch
    poise.rate = cadence(speed, body) * (haste if poise.moving else 1.45)
    if poise.moving and abs(poise.slope) > 0.12 and land.stairs[tile_at(land, x, z)]:
        treads = speed * abs(poise.slope) / (2 * STEP * poise.rate)  # that a step would take: make them whole
        poise.rate *= clamped(treads / max(round(treads), 1), 0.75, 1.4)
    covered = (0.95 - 0.16 * poise.run) * poise.leg  # the most that the body can pass over a planted foot
    poise.duty = min(
        0.62 - 0.22 * poise.run - 0.1 * abs(poise.slope), covered * poise.rate / (speed + STILL / 8)
    )
