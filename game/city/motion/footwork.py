"""Feet. Each is either planted, and then stays where it is, or swings to where the body will need it."""

import math
from typing import Any

import numpy as np

from engine.anim.vectors import Vector, clamped, short_way
from engine.core.arrays import Array, Floats
from engine.core.formulas import smooth
from engine.core.kernels import kernel
from game.city.motion import controls as c
from game.city.motion.cadence import FIRST_STRIDE, STILL
from game.city.motion.joints import END, LEGS
from game.city.motion.person import Body, Person
from game.city.motion.poise import LONGEST_SKIP, Poise, eased
from game.city.plan.ground import STEP
from game.city.rules.land import Land, ground_height, is_walkable, slope_height, tile_at

_NUMBERS = (
    *("x", "y", "z", "yaw", "tilt"),  # the ground under the ankle, were the foot flat; tilt is toe down
    *("to_x", "to_y", "to_z", "to_tilt"),  # where it will land
    *("rest_x", "rest_z"),  # where it would have landed, but for the stairs
    *(
        "phase",
        "swing",
    ),  # of its own stride, from its landing; and of its swing, which is 1 once it is planted
    "climb",  # the most height, up or down, that this swing has had to cover
    *("pitch", "lift"),  # it rolls on its ball or, if the pitch is negative, on its heel
)
FOOT = np.dtype([*((name, np.float64) for name in _NUMBERS), ("landed", np.bool_)], align=True)
Foot = Any

TOE_OUT = 0.11  # radians
STRIKE, PUSH = 0.32, 0.95  # radians of pitch as the heel comes down, and as the toe leaves
ASTRAY, ASKEW = 0.07, 0.4  # the legs and radians from its place of rest at which a standing foot steps
COMMITTED = 0.8  # the share of a swing after which it keeps its aim
SOLE = 0.14  # legs: half a foot's length
HAIR = 1e-4  # metres over which the ground's gradient is taken
MIDFOOT = 0.07  # legs ahead of the ankle


@kernel(_nrt=False)
def keep_time(poise: Poise, person: Person) -> None:
    """Move the stride on, unless the body stands content."""
    if poise.fresh:
        poise.phase, poise.stepping, poise.restless = person.stride, poise.moving, 0
    elif poise.stepping:
        haste = 1.0
        if poise.moving and abs(poise.slope) < 0.1:
            # Hits are found by the server's stride, so drift toward it. A foot that is left behind hurries.
            haste += clamped(0.1 * short_way((person.stride - poise.phase) * math.tau), -0.06, 0.06)
            haste += clamped(25 * (poise.sag / poise.leg - 0.04), 0.0, 0.6)
        poise.phase = (poise.phase + min(poise.rate * haste * poise.seconds, LONGEST_SKIP)) % 1.0
        poise.stepping = poise.moving or poise.restless > 0
    elif poise.moving or poise.restless > 0:
        poise.stepping = True
        poise.phase = FIRST_STRIDE if poise.moving else 0.13 + 0.5 * (poise.restless % 2)


@kernel(_nrt=False)
def _foothold(land: Land, foot: Foot, x: float, z: float, yaw: float, poise: Poise) -> None:
    """Aim a foot at a place: along the slope or, on stairs, flat and near enough to the middle of a tread."""
    leg = poise.leg
    east, south = math.sin(yaw) * leg, math.cos(yaw) * leg
    if not is_walkable(
        land, x + east * MIDFOOT, z + south * MIDFOOT
    ):  # the ground under a wall may be a cliff
        foot.to_x, foot.to_y, foot.to_z, foot.to_tilt = x, ground_height(land, poise.x, poise.z), z, 0.0
        return
    x, z = x + east * MIDFOOT, z + south * MIDFOOT
    y, smoothed = ground_height(land, x, z), slope_height(land, x, z)
    rise_x = (slope_height(land, x + HAIR, z) - smoothed) / HAIR
    rise_z = (slope_height(land, x, z + HAIR) - smoothed) / HAIR
    steepness, foot.to_tilt = math.sqrt(rise_x * rise_x + rise_z * rise_z), 0.0
    if not land.stairs[tile_at(land, x, z)]:
        foot.to_tilt = -math.atan((rise_x * east + rise_z * south) / leg)
        y += math.tan(foot.to_tilt) * MIDFOOT * leg
    elif steepness > 0.01:
        uphill = (y - smoothed) / steepness  # to the tread's middle, where the smoothed ground crosses it
        spare = max(0.5 * STEP / steepness - SOLE * leg - 0.02, 0.0)
        nudge = (uphill - clamped(uphill, -spare, spare)) / steepness
        x, z = x + rise_x * nudge, z + rise_z * nudge
    foot.to_x, foot.to_y, foot.to_z = x - east * MIDFOOT, y, z - south * MIDFOOT


@kernel
def _catch_up(before: float, after: float) -> float:
    """The share of the way that is left to cover, as an eased motion goes from one moment to the next."""
    done = smooth(before)
    return (smooth(after) - done) / (1 - done) if done < 1 else 1.0


@kernel(_nrt=False)
def _swing(foot: Foot, swing: float, yaw: float) -> None:
    """Carry a foot toward its aim. It rises early for a step up, and sinks late for a step down."""
    share, foot.climb = _catch_up(foot.swing, swing), max(foot.climb, abs(foot.to_y - foot.y))
    if foot.to_y > foot.y:
        foot.y += (foot.to_y - foot.y) * _catch_up(foot.swing * 1.5, swing * 1.5)
        wait = min(foot.climb, 0.2)  # for the toe to clear the riser
        share = _catch_up((foot.swing - wait) / (1 - wait), (swing - wait) / (1 - wait))
    else:
        foot.y += (foot.to_y - foot.y) * _catch_up(foot.swing * 1.45 - 0.45, swing * 1.45 - 0.45)
    foot.x += (foot.to_x - foot.x) * share
    foot.z += (foot.to_z - foot.z) * share
    foot.tilt += (foot.to_tilt - foot.tilt) * share
    foot.yaw += short_way(yaw - foot.yaw) * share
    foot.swing, foot.landed = swing, swing == 1


@kernel(_nrt=False)
def _roll(foot: Foot, poise: Poise, body: Body, lame: float, on_hooves: bool) -> None:
    """Pitch a foot from heel to toe, and lift it if it swings."""
    forward = (poise.vx * math.sin(foot.yaw) + poise.vz * math.cos(foot.yaw)) / math.sqrt(poise.leg)
    spring = (1 - 0.75 * body.shuffle) * (1 - 0.6 * lame)  # how much of the roll and the lift is left
    push = PUSH * clamped(forward / 1.3, 0.0, 1.0) * spring * (1 + 0.5 * min(poise.slope, 0.0))
    # A walker lands on the heel; a runner or a climber nearly flat; and on the way down, on the toe.
    heel_first = max(1 - 0.7 * poise.run - 3.5 * abs(poise.slope), -0.5 if poise.slope < 0 else 0.0)
    strike = STRIKE * clamped(forward / 1.3, -0.6, 1.0) * spring * (0.0 if on_hooves else heel_first)
    if foot.swing < 1:
        pitch = push * (1 - smooth(foot.swing / 0.85)) - strike * smooth((foot.swing - 0.5) / 0.45)
        clearance = foot.climb * (0.3 if poise.slope > -0.1 else 0.19)
        height = (0.045 + 0.07 * on_hooves) * spring + clearance / poise.leg + 0.012
        kick = (
            poise.run * min(0.065 * poise.speed, 0.36) * spring * (1.55 - foot.swing * 1.4)
        )  # the heel flies up
        foot.lift = poise.leg * (height + kick) * 4 * foot.swing * (1 - foot.swing)
    else:
        stance = min(foot.phase / poise.duty, 1.0)
        pitch = push * max(2.1 * stance - 1.1, 0.0) ** 2 - strike * (1 - smooth(stance / 0.17))
        foot.lift = 0.0
    foot.pitch = eased(poise, foot.pitch, pitch, 90.0)


@kernel(_nrt=False)
def _place_of_rest(leg: int, joints: Floats, controls: Floats, poise: Poise, on_hooves: bool) -> Vector:
    """Where a foot would be if the body stopped here: x, z and yaw. Moving feet draw in toward one line."""
    side, going, home = 1.0 - 2 * (leg % 2), min(poise.speed, 1.0), LEGS[leg] + END
    stays = poise.leg * (1 - going)
    left = joints[home, 0] * (1 - 0.25 * going - 0.2 * poise.run) + side * controls[c.FEET[leg % 2]] * stays
    forward = joints[home, 2] + controls[c.FEET[leg % 2] + 1] * stays
    yaw = poise.facing + poise.twist
    sine, cosine = math.sin(yaw), math.cos(yaw)
    splay = 0.0 if on_hooves else side * TOE_OUT * (1.6 - going)
    return poise.x + left * cosine + forward * sine, poise.z - left * sine + forward * cosine, yaw + splay


@kernel(_nrt=False)
def move_feet(
    feet: Array, legs: int, joints: Floats, controls: Floats, land: Land, body: Body, poise: Poise
) -> None:
    """Lift, swing and land the first `legs` of `feet`. `joints` is the body's bind pose."""
    poise.restless, worst = 0, 1.0
    lead = 0.41 - 0.06 * poise.run + 0.1 * (legs > 2) + 0.25 * poise.slope
    lead *= poise.duty  # strides by which a foot lands ahead
    for leg in range(legs):
        foot = feet[leg]
        # A lame foot is soon relieved. A fore foot follows its hind foot by a quarter, or in a trot by a half.
        offset = (leg % 2) * (0.5 + 0.09 * body.limp) - (leg // 2) * (0.25 + 0.25 * poise.run)
        phase = (poise.phase + offset) % 1.0
        x, z, yaw = _place_of_rest(leg, joints, controls, poise, legs > 2)
        foot.landed = False
        if poise.fresh:
            ahead = (lead - phase) / poise.rate
            _foothold(land, foot, x + poise.vx * ahead, z + poise.vz * ahead, yaw, poise)
            foot.x, foot.y, foot.z, foot.yaw, foot.tilt = foot.to_x, foot.to_y, foot.to_z, yaw, foot.to_tilt
            foot.phase, foot.swing, foot.rest_x, foot.rest_z = min(phase, poise.duty), 1.0, x, z

        astray = math.sqrt((x - foot.rest_x) ** 2 + (z - foot.rest_z) ** 2) / (ASTRAY * poise.leg)
        unease = max(astray, abs(short_way(yaw - foot.yaw)) / ASKEW)
        may_lift = poise.stepping and poise.duty <= phase and (phase < 0.88 or poise.fresh)
        if foot.swing == 1 and may_lift and (poise.moving or unease > 1):
            foot.swing, foot.climb, foot.phase = 0.0, 0.0, foot.phase if poise.fresh else phase
        if foot.swing < 1:
            if foot.swing < COMMITTED:
                ahead = (1 - phase + lead) / poise.rate * (poise.speed > STILL)
                foot.rest_x, foot.rest_z = x + poise.vx * ahead, z + poise.vz * ahead
                _foothold(land, foot, foot.rest_x, foot.rest_z, yaw, poise)
            wrapped = phase < foot.phase - 0.5
            gone = max(phase - foot.phase, 0.0) / (1 - foot.phase)
            _swing(foot, 1.0 if wrapped else foot.swing + (1 - foot.swing) * gone, yaw)
            unease = 1e3
        if unease > worst:
            poise.restless, worst = leg + 1, unease
        foot.phase = phase
        _roll(foot, poise, body, body.limp * (leg == 0) * 1.0, legs > 2)
