"""What events and formulas ask of space at once: moves that can be refused, and who overlaps whom."""

from typing import Any

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.kernels import kernel
from engine.rules.kernels.boxes import WITHIN, Triple, less, overlap, reach_of, sweep, triple
from engine.rules.kernels.lattice import BOX, ROUNDING, Lattice, lattice_of, search
from engine.rules.limits import BOX_TESTS, LARGEST, WORK_A_TICK
from engine.rules.properties import FACING, GLIDING, GOAL, GROUP, PLACE, SIZE

WHOLE, PARTIAL, HOP = range(3)  # a hop looks only at where it lands
SPEED = 3  # in `steps`, after the three axes. A negative one is refused
TIDY = 1e9  # places are rounded to a billionth, so that many small steps add up exactly
TOO_FAR, TOO_MANY = -1, -2
TESTS_A_WORK = 16  # box tests or tiles that take as long as acting on one entity
MOST_OVERLAP_TESTS = WORK_A_TICK * TESTS_A_WORK


@kernel
def shift(
    data: Floats,
    types: Ints,
    count: int,
    blocked_by: Bools,
    rows: Ints,
    steps: Floats,
    mode: int,
    went: Floats,
) -> int:
    """Move `rows` in turn, a group at a time, and set `went` to 1 for those that went the whole way.

    Returns how many tests that took. One that glides blocks the place that it is going to.
    """
    blocks, boxes, found = np.zeros(len(blocked_by), np.bool_), np.empty(count, BOX), 0
    for index in range(len(rows)):
        size = abs(steps[0, index]) + abs(steps[1, index]) + abs(steps[2, index]) + abs(steps[SPEED, index])
        if not size <= LARGEST:
            return TOO_FAR
        if index == 0 or types[rows[index]] != types[rows[index - 1]]:
            for kind in range(len(blocks)):
                blocks[kind] |= blocked_by[types[rows[index]], kind]
    for row in range(count):
        if blocks[types[row]]:
            _enclose(boxes[found], data, _claimed(data, row), row, types[row])
            found += 1
    lattice = lattice_of(boxes[:found], len(blocks), len(rows))
    room = np.empty(found + 1, np.int64), np.zeros((3, count if len(rows) > 1 else 0))
    return _take_turns(
        data, types, lattice, blocked_by, blocks, rows, _chains(data, rows), steps, mode, went, room
    )


@kernel
def _chains(data: Floats, rows: Ints) -> Ints:
    """For each of `rows`, the index of a later one: a chain that passes through all the rest of its group."""
    chains, heads = np.empty(len(rows), np.int64), np.zeros(len(rows) | 1, np.int64)
    for index in range(len(rows) - 1, -1, -1):
        chains[index], group = len(rows), data[GROUP, rows[index]]
        if group:
            chain = int(group) % len(heads)
            chains[index], heads[chain] = heads[chain] or len(rows), index
    return chains


@kernel(_nrt=False)
def _take_turns(
    data: Floats,
    types: Ints,
    lattice: Lattice,
    blocked_by: Bools,
    blocks: Bools,
    rows: Ints,
    chains: Ints,
    steps: Floats,
    mode: int,
    went: Floats,
    room: tuple[Ints, Floats],
) -> int:
    """The lattice has the blockers where they were, so searches widen by the farthest that any has `strayed`."""
    (near, gone), strayed, all_tests = room, (0.0, 0.0, 0.0), 0
    for index in range(len(rows)):
        went[index] = -1.0
    for first in range(len(rows)):
        if went[first] >= 0:
            continue
        group, share, index = data[GROUP, rows[first]], 1.0, first
        while index < len(rows) and share > 0:
            row, step = rows[index], triple(steps, 0, index)
            if data[GROUP, row] == group:
                share *= data[GLIDING, row] <= 0 and steps[SPEED, index] >= 0
                if share > 0:
                    centre, half = _way(data, row, step, strayed)
                    count, tests = search(lattice, centre, half, blocked_by[types[row]], near)
                    share = min(share, _free_share(data, near[:count], row, step, mode))
                    all_tests += tests
                    if all_tests > BOX_TESTS:
                        return TOO_MANY
            index = chains[index]
        index = first
        while index < len(rows):
            row = rows[index]
            if data[GROUP, row] == group:
                went[index] = share == 1
                if share == 1 or (mode == PARTIAL and share > 0):
                    _set_off(data, row, steps, index, share, mode)
                    if len(rows) > 1 and blocks[types[row]]:
                        strayed = _stray(gone, row, triple(steps, 0, index), share, strayed)
            index, all_tests = chains[index], all_tests + 1
    return all_tests


@kernel(_nrt=False, forceinline=True)
def _claimed(data: Floats, row: int) -> Triple:
    return triple(data, GOAL if data[GLIDING, row] > 0 else PLACE, row)


@kernel(_nrt=False, forceinline=True)
def _enclose(box: Any, data: Floats, centre: Triple, row: int, kind: int) -> None:
    box.row, box.type = row, kind
    for axis in range(3):
        box.centre[axis], box.half[axis] = centre[axis], abs(data[SIZE + axis, row]) / 2


@kernel(_nrt=False, forceinline=True)
def _way(data: Floats, row: int, step: Triple, margin: Triple) -> tuple[Triple, Triple]:
    """The centre and the half size of a box round all that an entity passes through, with a margin."""
    x, across = _stretch(data, 0, row, step[0], margin[0])
    y, down = _stretch(data, 1, row, step[1], margin[1])
    z, up = _stretch(data, 2, row, step[2], margin[2])
    return (x, y, z), (across, down, up)


@kernel(_nrt=False, forceinline=True)
def _stretch(data: Floats, axis: int, row: int, step: float, margin: float) -> tuple[float, float]:
    centre, half = data[PLACE + axis, row] + step / 2, (abs(data[SIZE + axis, row]) + abs(step)) / 2 + margin
    return centre, half + ROUNDING * (half + abs(centre))


@kernel(_nrt=False, forceinline=True)
def _stray(gone: Floats, row: int, step: Triple, share: float, strayed: Triple) -> Triple:
    """Add a step to how far its entity has `gone`, since one may move several times."""
    for axis in range(3):
        gone[axis, row] += abs(step[axis]) * share + 1 / TIDY
    return max(strayed[0], gone[0, row]), max(strayed[1], gone[1, row]), max(strayed[2], gone[2, row])


@kernel(_nrt=False)
def _free_share(data: Floats, blockers: Ints, row: int, step: Triple, mode: int) -> float:
    share, here, group = 1.0, triple(data, PLACE, row), data[GROUP, row]
    for index in range(len(blockers)):
        other = blockers[index]
        if other == row or (group != 0 and data[GROUP, other] == group):
            continue
        apart = less(_claimed(data, other), here)
        if mode == HOP:
            share *= not overlap(less(apart, step), reach_of(data, SIZE, row, other))
        else:
            meets, _ = sweep(data, row, other, apart, step)
            share = share if meets == WITHIN else min(share, meets)
    return share


@kernel(_nrt=False)
def _set_off(data: Floats, row: int, steps: Floats, index: int, share: float, mode: int) -> None:
    if steps[0, index] or steps[1, index] or steps[2, index]:
        data[GLIDING, row] = steps[SPEED, index]
        for axis in range(3):
            place = np.rint((data[PLACE + axis, row] + steps[axis, index] * share) * TIDY) / TIDY
            data[(GOAL if steps[SPEED, index] else PLACE) + axis, row] = max(-LARGEST, min(place, LARGEST))
            if mode != HOP:
                data[FACING + axis, row] = steps[axis, index]


@kernel
def count_overlaps(data: Floats, rows: Ints, others: Ints, counts: Floats) -> int:
    """How many of `others` each of `rows` overlaps, itself aside. Returns the tests made, and stops at their limit."""
    boxes, near, all_tests = np.empty(len(others), BOX), np.empty(len(others) + 1, np.int64), 0
    for index in range(len(others)):
        _enclose(boxes[index], data, triple(data, PLACE, others[index]), others[index], 0)
    lattice, any_type, still = lattice_of(boxes, 1, len(rows)), np.ones(1, np.bool_), (0.0, 0.0, 0.0)
    for index in range(len(rows)):
        row, counts[index] = rows[index], 0.0
        centre, half = _way(data, row, still, still)
        count, tests = search(lattice, centre, half, any_type, near)
        for place in range(count):
            apart = less(triple(data, PLACE, near[place]), centre)
            counts[index] += overlap(apart, reach_of(data, SIZE, row, near[place])) & (near[place] != row)
        all_tests += tests
        if all_tests > MOST_OVERLAP_TESTS:
            break
    return all_tests
