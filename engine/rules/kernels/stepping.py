"""Steps that events take at once: moves that can be refused, and the choice of a tile on the way to a goal."""

import math

import numpy as np

from engine.core.arrays import Bools, Bytes, Floats, Ints
from engine.core.kernels import kernel
from engine.rules.kernels.boxes import SLACK, WITHIN, Triple, less, overlap, reach_of, sweep, triple
from engine.rules.limits import BOX_TESTS, LARGEST, WORK_A_TICK
from engine.rules.properties import BLOCKED, FACING, GLIDING, GOAL, GROUP, PLACE, SIZE

WHOLE, PARTIAL, HOP = range(3)  # a hop looks only at where it lands
SPEED = 3  # in `steps`, after the three axes. A negative one is refused
TIDY = 1e9  # places are rounded to a billionth, so that many small steps add up exactly
NO_PATH = 1e9
TOO_FAR, TOO_MANY = -1, -2
TESTS_A_WORK = 16  # box tests or tiles that take as long as acting on one entity
MOST_OVERLAP_TESTS = WORK_A_TICK * TESTS_A_WORK


@kernel
def shift(
    data: Floats,
    types: Ints,
    order: Ints,
    is_sorted: bool,
    relations: Bytes,
    rows: Ints,
    steps: Floats,
    mode: int,
    went: Floats,
) -> int:
    """Move `rows` in turn, a group at a time, and set `went` to 1 for those that went the whole way.

    Returns how many tests that took. One that glides blocks the place that it is going to.
    `order` is every row. If it `is_sorted` by x, each mover is tested only against a strip of the blockers.
    """
    blocks, blockers, found = np.zeros(len(relations), np.bool_), np.empty(len(order), np.int64), 0
    for index in range(len(rows)):
        went[index] = -1.0
        size = abs(steps[0, index]) + abs(steps[1, index]) + abs(steps[2, index]) + abs(steps[SPEED, index])
        if not size <= LARGEST:
            return TOO_FAR
        if index == 0 or types[rows[index]] != types[rows[index - 1]]:
            for kind in range(len(blocks)):
                blocks[kind] |= relations[types[rows[index]], kind] & BLOCKED != 0
    for row in order:
        blockers[found] = row
        found += blocks[types[row]]
    xs, was_x, tests = np.empty(found), np.empty(len(order) if is_sorted else 0), 0
    margin = _line_up(data, blockers, xs) if is_sorted else math.inf
    for row in range(len(was_x)):
        was_x[row] = data[PLACE, row]
    for first in range(len(rows)):
        if went[first] >= 0:
            continue
        group, share = data[GROUP, rows[first]], 1.0
        end = len(rows) if group else first + 1
        tests += end - first
        for index in range(first, end):
            row = rows[index]
            if data[GROUP, row] == group:
                can_start = data[GLIDING, row] <= 0 and steps[SPEED, index] >= 0
                step = triple(steps, 0, index)
                low, high = _strip(data, row, xs, margin + abs(step[0])) if is_sorted else (0, found)
                free = _free_share(data, types, relations, blockers[low:high], row, step, mode)
                tests += high - low
                if tests > BOX_TESTS:
                    return TOO_MANY
                share = min(share, free if can_start else 0.0)
        for index in range(first, end):
            if data[GROUP, rows[index]] == group:
                went[index] = share == 1
                if share == 1 or (mode == PARTIAL and share > 0):
                    _set_off(data, rows[index], steps, index, share, mode)
                    if is_sorted:
                        margin = max(margin, _spread(data, rows[index], was_x[rows[index]]))
    return tests


@kernel(_nrt=False)
def _line_up(data: Floats, rows: Ints, xs: Floats) -> float:
    """Fill `xs` from the first of `rows`. Returns the farthest that any reaches from its x."""
    margin = 0.0
    for index in range(len(xs)):
        xs[index] = data[PLACE, rows[index]]
        margin = max(margin, _spread(data, rows[index], xs[index]))
    return margin


@kernel(_nrt=False, forceinline=True)
def _spread(data: Floats, row: int, x: float) -> float:
    return abs(data[GOAL if data[GLIDING, row] > 0 else PLACE, row] - x) + abs(data[SIZE, row]) / 2


@kernel(_nrt=False)
def _strip(data: Floats, row: int, xs: Floats, margin: float) -> tuple[int, int]:
    """The range of `xs`, which ascend, that lie within `margin` of an entity's box."""
    reach = margin + abs(data[SIZE, row]) / 2 + SLACK
    return _rank(xs, data[PLACE, row] - reach), _rank(xs, data[PLACE, row] + reach)


@kernel(_nrt=False)
def _rank(xs: Floats, x: float) -> int:
    low, high = 0, len(xs)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if xs[middle] < x else (low, middle)
    return low


@kernel(_nrt=False)
def _free_share(
    data: Floats, types: Ints, relations: Bytes, blockers: Ints, row: int, step: Triple, mode: int
) -> float:
    share, here, group = 1.0, triple(data, PLACE, row), data[GROUP, row]
    for index in range(len(blockers)):
        other = blockers[index]
        apart = less(triple(data, GOAL if data[GLIDING, other] > 0 else PLACE, other), here)
        reach = reach_of(data, SIZE, row, other)
        if (abs(apart[0]) > reach[0] + abs(step[0])) | (abs(apart[1]) > reach[1] + abs(step[1])):
            continue
        is_fellow = other == row or (group != 0 and data[GROUP, other] == group)
        if is_fellow or not relations[types[row], types[other]] & BLOCKED:
            continue
        if mode == HOP:
            share *= not overlap(less(apart, step), reach)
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
def count_overlaps(data: Floats, rows: Ints, others: Ints, is_sorted: bool, counts: Floats) -> int:
    """How many of `others` each of `rows` overlaps, itself aside. Returns the tests made, and stops at their limit."""
    xs, tests = np.empty(len(others) if is_sorted else 0), 0
    margin = _line_up(data, others, xs)
    for index in range(len(rows)):
        row, counts[index] = rows[index], 0.0
        low, high = _strip(data, row, xs, margin) if is_sorted else (0, len(others))
        tests += high - low
        if tests > MOST_OVERLAP_TESTS:
            break
        for near in range(low, high):
            apart = less(triple(data, PLACE, others[near]), triple(data, PLACE, row))
            counts[index] += overlap(apart, reach_of(data, SIZE, row, others[near])) & (others[near] != row)
    return tests


@kernel(_nrt=False)
def chart(data: Floats, types: Ints, count: int, blocked_by: Bytes, tiles: Bools) -> int:
    """Close the tiles that blockers cover. Returns how many that was, counting each as often as it is covered."""
    (rows, columns), covered = tiles.shape, 0
    for row in range(count):
        if blocked_by[types[row]] & BLOCKED:
            left, right = _tiles_under(data[PLACE, row], data[SIZE, row], columns)
            top, bottom = _tiles_under(data[PLACE + 1, row], data[SIZE + 1, row], rows)
            for y in range(top, bottom):
                for x in range(left, right):
                    tiles[y, x] = False
                    covered += 1
    return covered


@kernel(_nrt=False, forceinline=True)
def _tiles_under(middle: float, size: float, limit: int) -> tuple[int, int]:
    return max(math.floor(middle - size / 2 + SLACK), 0), min(math.ceil(middle + size / 2 - SLACK), limit)


@kernel(_nrt=False)
def choose_tiles(
    data: Floats,
    rows: Ints,
    wishes: Floats,
    chosen: Bools,
    tiles: Bools,
    field: Floats,
    back: bool,
    steps: Floats,
) -> None:
    """Fill in the steps of the `chosen` to the neighbouring tile that is lowest in `field`, and then nearest."""
    for index in range(len(rows)):
        if not chosen[index]:
            continue
        row, best = rows[index], math.inf
        x, y = math.floor(data[PLACE, row]), math.floor(data[PLACE + 1, row])
        if back and 0 <= wishes[0, index] - x < 1 and 0 <= wishes[1, index] - y < 1:
            continue  # it has arrived, though it may itself be a blocker
        steps[SPEED, index] = -1.0
        for way in range(5 if back else 4):  # up, left, down, right, and staying
            across, down = (way == 3) - (way == 1), (way == 2) - (way == 0)
            to_x, to_y = x + across, y + down
            if not (0 <= to_x < tiles.shape[1] and 0 <= to_y < tiles.shape[0] and tiles[to_y, to_x]):
                continue
            crow = math.hypot(to_x + 0.5 - wishes[0, index], to_y + 0.5 - wishes[1, index])
            cost = min(field[to_y, to_x] * 1e3, NO_PATH) + min(crow, 1e3) / 10
            cost += 2 * NO_PATH * (not back and across * data[FACING, row] + down * data[FACING + 1, row] < 0)
            if cost < best:
                best, steps[SPEED, index] = cost, wishes[2, index]
                steps[0, index] = to_x + 0.5 - data[PLACE, row]
                steps[1, index] = to_y + 0.5 - data[PLACE + 1, row]
