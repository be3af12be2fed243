"""The broad phase: which entities may meet during a tick."""

import numpy as np

from engine.core.arrays import Array, Bools, Floats, Ints
from engine.core.kernels import kernel
from engine.rules.kernels.boxes import SLACK
from engine.rules.kernels.lattice import BOX, Lattice, lattice_of, search
from engine.rules.limits import BOX_TESTS
from engine.rules.properties import JUMPED, PLACE, SIZE, WAS

PAIR = np.dtype([("rows", np.int32, 2), ("stops", np.int32, 2)])  # see `engine.rules.kernels.travel`
NO_ROOM, TOO_CROWDED = -1, -2


@kernel
def find_pairs(
    data: Floats, types: Ints, related: Bools, social: Bools, steps: Floats, active: Bools, pairs: Array
) -> int:
    """Fill `pairs` with entities of `related` types whose ways may cross, one at least being active. Returns how many.

    A `social` type is one that is related to any.
    """
    boxes, count, searches = np.empty(len(active), BOX), 0, 0
    left = top = np.inf
    right = bottom = -np.inf
    for row in range(len(active)):
        if active[row] and social[types[row]]:
            (x, across), (y, down) = _covered(data, steps, 0, row), _covered(data, steps, 1, row)
            left, right = min(left, x - across), max(right, x + across)
            top, bottom = min(top, y - down), max(bottom, y + down)
            searches += 1
    for row in range(len(active)):
        x, y = data[PLACE, row], data[PLACE + 1, row]
        across, down = abs(data[SIZE, row]) / 2, abs(data[SIZE + 1, row]) / 2
        is_near = (left <= x + across) & (x - across <= right) & (top <= y + down) & (y - down <= bottom)
        if is_near and social[types[row]]:  # those at rest far from all that moves are left out
            box = boxes[count]
            box.row, box.type = row, types[row]
            for axis in range(3):
                box.centre[axis], box.half[axis] = _covered(data, steps, axis, row)
            count += 1
    lattice = lattice_of(boxes[:count], len(related), searches)
    return _pair_off(lattice, related, active, np.empty(count + 1, np.int64), pairs)


@kernel(_nrt=False)
def _pair_off(lattice: Lattice, related: Bools, active: Bools, near: Ints, pairs: Array) -> int:
    """Two that are both active find each other, and the later one keeps the pair."""
    found = all_tests = 0
    for index in range(len(lattice.boxes)):
        box = lattice.boxes[index]
        if not active[box.row]:
            continue
        centre, half = (box.centre[0], box.centre[1], box.centre[2]), (box.half[0], box.half[1], box.half[2])
        count, tests = search(lattice, centre, half, related[box.type], near)
        for place in range(count):
            if near[place] < box.row or not active[near[place]]:
                if found == len(pairs):
                    return NO_ROOM
                pair = pairs[found]
                pair.rows[0], pair.rows[1], pair.stops[0], pair.stops[1] = box.row, near[place], 0, 0
                found += 1
        all_tests += tests
        if all_tests > BOX_TESTS:
            return TOO_CROWDED
    return found


@kernel(_nrt=False, forceinline=True)
def _covered(data: Floats, steps: Floats, axis: int, row: int) -> tuple[float, float]:
    """The centre and half the size of all that an entity passes through in a tick."""
    here = data[PLACE + axis, row]
    start, end = here if data[JUMPED, row] else data[WAS + axis, row], here + steps[axis, row]
    low, high = min(start, min(here, end)), max(start, max(here, end))
    return (low + high) / 2, (high - low + abs(data[SIZE + axis, row])) / 2 + SLACK
