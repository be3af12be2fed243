"""A tick of velocities and glides: how far each entity gets, and whom it meets on the way.

One that runs into a blocker stops there for the rest of the tick, so that it bounces from the right place. One that
was against it already slides along it. A pair's `stops` say, for each of the two, along which axis the other stopped
it: 1 to 3, negative if it was going backward, or 0.
"""

import math

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Floats, Ints, as_int64
from engine.core.kernels import kernel
from engine.rules.kernels.boxes import MISSES, SLACK, WITHIN, Triple, less, overlap, reach_of, sweep, triple
from engine.rules.limits import LARGEST
from engine.rules.properties import (
    BLOCKED,
    GLIDING,
    GOAL,
    JUMPED,
    LISTENS,
    PLACE,
    SIZE,
    SPARE_TIME,
    VELOCITY,
    WAS,
)
from engine.sim.tick import TICK

WAS_SIZE = WAS + 3


@kernel(_nrt=False)
def plan_steps(data: Floats, steps: Floats, active: Bools) -> bool:
    """Fill in the step that each means to take, and whether it has moved or changed. Returns whether any has."""
    any_active = False
    for row in range(len(active)):
        is_active = data[GLIDING, row] > 0
        for axis in range(3):
            steps[axis, row] = data[VELOCITY + axis, row] * TICK
            is_active |= (steps[axis, row] != 0) | (data[PLACE + axis, row] != data[WAS + axis, row])
            is_active |= data[SIZE + axis, row] != data[WAS_SIZE + axis, row]
        if data[GLIDING, row] > 0:
            left, distance, stride = _glide(data, row)
            for axis in range(3):
                steps[axis, row] = left[axis] * (stride / distance if stride < distance - SLACK else 1.0)
        else:
            data[SPARE_TIME, row] = 0.0
        active[row] = is_active
        any_active |= is_active | (data[JUMPED, row] != 0)
    return any_active


@kernel
def travel(
    data: Floats, types: Ints, relations: Bytes, steps: Floats, active: Bools, pairs: Array, contacts: Ints
) -> tuple[int, bool, bool]:
    """Take the steps. Fills `contacts` with `row * count + other` for each that is to be told of another.

    Returns how many those are, whether any was stopped, and whether any glide ended.
    """
    count, told, arrived = len(active), 0, False
    stopped = _stop_at_blockers(data, types, relations, steps, pairs, np.empty(count))
    for index in range(len(pairs)):
        pair = pairs[index]
        one, other = as_int64(pair.rows[0]), as_int64(pair.rows[1])
        if pair.stops[0] or pair.stops[1] or _come_to_touch(data, steps, one, other):
            for _ in range(2):
                contacts[told] = one * count + other
                told += relations[types[one], types[other]] & LISTENS
                one, other = other, one
    for row in range(count):
        data[JUMPED, row] = 0.0
        if active[row]:
            arrived |= _take_step(data, steps, row)
    return told, stopped, arrived


@kernel(_nrt=False)
def halt(data: Floats, pairs: Array) -> None:
    """Take from those that were stopped any velocity that still leads into their blockers."""
    for index in range(len(pairs)):
        for side in range(2):
            stop, row = pairs[index].stops[side], pairs[index].rows[side]
            if stop and data[VELOCITY + abs(stop) - 1, row] * stop > 0:
                data[VELOCITY + abs(stop) - 1, row] = 0.0


@kernel(_nrt=False)
def _stop_at_blockers(
    data: Floats, types: Ints, relations: Bytes, steps: Floats, pairs: Array, shares: Floats
) -> bool:
    """Cut the steps short. Each round finds the first blockers of each mover, and takes away an axis or ends it."""
    stopped, meetings = False, 2 * len(pairs)
    for _ in range(4):
        slid = False
        for row in range(len(shares)):
            shares[row] = MISSES
        for meeting in range(
            2 * meetings
        ):  # twice over: to find each one's earliest, and then all that are as early
            pair, side = pairs[meeting % meetings // 2], meeting & 1
            one, other = as_int64(pair.rows[side]), as_int64(pair.rows[1 - side])
            if (
                not relations[types[one], types[other]] & BLOCKED
                or data[GLIDING, one] > 0
                or pair.stops[side]
            ):
                continue
            apart = less(triple(data, PLACE, other), triple(data, PLACE, one))
            closing = (
                _closing(steps, 0, one, other),
                _closing(steps, 1, one, other),
                _closing(steps, 2, one, other),
            )
            share, axis = sweep(data, one, other, apart, closing)
            if share == WITHIN or share == MISSES or steps[axis, one] == 0:  # noqa: SIM109 (numba is slower with `in`)
                continue
            if meeting < meetings:
                shares[one] = min(shares[one], share)
            elif share <= shares[one] + SLACK:
                pair.stops[side], stopped = (axis + 1 if steps[axis, one] > 0 else -axis - 1), True
        for meeting in range(meetings if stopped else 0):
            pair, side = pairs[meeting // 2], meeting & 1
            if pair.stops[side] and shares[pair.rows[side]] < SLACK:
                steps[abs(pair.stops[side]) - 1, pair.rows[side]], slid = 0.0, True
        for row in range(len(shares) if stopped else 0):
            for axis in range(3 if SLACK <= shares[row] < MISSES else 0):
                steps[axis, row] *= shares[row]
        if not slid:
            break
    return stopped


@kernel(_nrt=False, forceinline=True)
def _closing(steps: Floats, axis: int, one: int, other: int) -> float:
    """A blocker's own step counts only if it comes the other way, for one that is leaving may itself be stopped."""
    mine, theirs = steps[axis, one], steps[axis, other]
    return mine - theirs if mine * theirs < 0 else mine


@kernel(_nrt=False)
def _come_to_touch(data: Floats, steps: Floats, one: int, other: int) -> bool:
    if overlap(less(triple(data, WAS, other), triple(data, WAS, one)), reach_of(data, WAS_SIZE, one, other)):
        return False
    mine = triple(data, PLACE if data[JUMPED, one] else WAS, one)
    began = less(triple(data, PLACE if data[JUMPED, other] else WAS, other), mine)
    apart = less(triple(data, PLACE, other), triple(data, PLACE, one))
    if (data[JUMPED, one] or data[JUMPED, other]) and overlap(began, reach_of(data, SIZE, one, other)):
        began = apart  # to step off what has only just appeared, as a snake does off its tail, is no hit
    ends = less(apart, less(triple(steps, 0, one), triple(steps, 0, other)))
    return sweep(data, one, other, began, less(began, ends))[0] != MISSES


@kernel(_nrt=False)
def _glide(data: Floats, row: int) -> tuple[Triple, float, float]:
    """What is left of it, the length of that, and how far it can go in this tick."""
    left = less(triple(data, GOAL, row), triple(data, PLACE, row))
    distance = math.sqrt(left[0] * left[0] + left[1] * left[1] + left[2] * left[2])
    return left, distance, data[GLIDING, row] * TICK * (1 + max(data[SPARE_TIME, row], 0.0))


@kernel(_nrt=False)
def _take_step(data: Floats, steps: Floats, row: int) -> bool:
    """Returns whether that ended a glide. The time left over goes to the next, so that any speed keeps true."""
    arrives = False
    if data[GLIDING, row] > 0:
        _, distance, stride = _glide(data, row)
        arrives = stride >= distance - SLACK
        spare = min((stride - distance) / (data[GLIDING, row] * TICK), 1.0)
        data[SPARE_TIME, row] = spare if arrives and spare > 0 else 0.0
        data[GLIDING, row] *= not arrives
    for axis in range(3):
        place = data[GOAL + axis, row] if arrives else data[PLACE + axis, row] + steps[axis, row]
        data[PLACE + axis, row] = data[WAS + axis, row] = max(-LARGEST, min(place, LARGEST))
        data[WAS_SIZE + axis, row] = data[SIZE + axis, row]
    return arrives
