"""The broad phase: which entities may meet during a tick. The engine's cells sort them by x and y."""

from typing import Any

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Floats, Ints, as_int64
from engine.core.kernels import kernel
from engine.physics.cells import discs_beside, sort_into_cells
from engine.rules.kernels.boxes import SLACK
from engine.rules.limits import BOX_TESTS
from engine.rules.properties import JUMPED, PLACE, SIZE, WAS

# All that an entity passes through in a tick: a centre, and half of the size along each axis. The centre is at
# `along`, which `x` folds back and forth, so that one entity that has flown far off does not stretch the cells.
BOUNDS = np.dtype(
    [(name, np.float64) for name in ("x", "along", "y", "z", "across", "down", "up")]
    + [(name, np.int32) for name in ("row", "type", "cell", "is_active")]
)
PAIR = np.dtype([("rows", np.int32, 2), ("stops", np.int32, 2)])  # see `engine.rules.kernels.travel`
FEW = 4  # boxes that are always cheap to test against all the others
MOST_COLUMNS = 1024
NO_ROOM, TOO_CROWDED = -1, -2


@kernel
def find_pairs(
    data: Floats, types: Ints, relations: Bytes, social: Bools, steps: Floats, active: Bools, pairs: Array
) -> int:
    """Fill `pairs` with related entities whose bounds meet, one at least being active. Returns how many."""
    everyone, count = np.empty(len(active), BOUNDS), 0
    left = top = np.inf
    right = bottom = -np.inf
    for row in range(len(active)):
        if active[row] and social[types[row]]:
            (x, across), (y, down) = _covered(data, steps, 0, row), _covered(data, steps, 1, row)
            left, right = min(left, x - across), max(right, x + across)
            top, bottom = min(top, y - down), max(bottom, y + down)
    for row in range(len(active)):
        x, y = data[PLACE, row], data[PLACE + 1, row]
        across, down = abs(data[SIZE, row]) / 2, abs(data[SIZE + 1, row]) / 2
        is_near = (left <= x + across) & (x - across <= right) & (top <= y + down) & (y - down <= bottom)
        if is_near and social[types[row]]:  # those at rest far from all that moves are left out
            box = everyone[count]
            box.row, box.type, box.is_active = row, types[row], active[row]
            box.along, box.across = _covered(data, steps, 0, row)
            box.y, box.down = _covered(data, steps, 1, row)
            box.z, box.up = _covered(data, steps, 2, row)
            count += 1
    if count == 0:
        return 0
    ordered, small, large, side = np.empty(count, BOUNDS), 0, count, _best_side(everyone, count)
    for index in range(count):
        if 2 * max(everyone[index].across, everyone[index].down) > side:
            large -= 1
            ordered[large] = everyone[index]
        else:
            everyone[small] = everyone[index]
            folds = everyone[small].along / (2 * MOST_COLUMNS * side) + 0.25
            everyone[small].x = abs(folds - np.rint(folds)) * 2 * MOST_COLUMNS * side
            small += 1
    cells, found, tests = sort_into_cells(everyone[:small], side, ordered), 0, 0
    for index in range(count):
        box = ordered[index]
        for rows_down in range(-1, 2 if index < small else 0):
            first, end = 0, index  # a large one meets all before it
            if index < small:
                if not box.is_active:
                    break
                low, high = discs_beside(cells, box.cell, rows_down)
                first, end = as_int64(low), as_int64(high)
            tests += end - first
            for near in range(first, end):
                other = ordered[near]
                is_mine = (index >= small) | (near < index) | (other.is_active == 0)
                if not is_mine & _meet(box, other):
                    continue
                if relations[box.type, other.type] | relations[other.type, box.type]:
                    if found == len(pairs):
                        return NO_ROOM
                    pair = pairs[found]
                    pair.rows[0], pair.rows[1], pair.stops[0], pair.stops[1] = box.row, other.row, 0, 0
                    found += 1
        if tests > BOX_TESTS:
            return TOO_CROWDED
    return found


@kernel(_nrt=False)
def _best_side(boxes: Array, count: int) -> float:
    """The side of cell that should need the fewest tests, given that a larger box is tested against all."""
    side = across = down = 0.0
    for index in range(count):
        box, mate = boxes[index], boxes[count - 1 - index]  # means, which a few odd ones hardly move
        side += np.sqrt(max(box.across, box.down))
        across, down = across + abs(box.along - mate.along), down + abs(box.y - mate.y)
    side = 3 * (side / count) ** 2  # half again the mean, so that some always fit
    across, down = 3 * across / count, 3 * down / count
    best, fewest, large = side, np.inf, count + FEW
    while large > FEW:
        large = 0
        for index in range(count):
            large += 2 * max(boxes[index].across, boxes[index].down) > side
        tests = large + count * min(9 * side * side / ((across + side) * (down + side)), 1.0)  # for each box
        if tests < fewest:
            best, fewest = side, tests
        side *= 2
    return best


@kernel(_nrt=False, forceinline=True)
def _covered(data: Floats, steps: Floats, axis: int, row: int) -> tuple[float, float]:
    here = data[PLACE + axis, row]
    start, end = here if data[JUMPED, row] else data[WAS + axis, row], here + steps[axis, row]
    low, high = min(start, min(here, end)), max(start, max(here, end))
    return (low + high) / 2, (high - low + abs(data[SIZE + axis, row])) / 2 + SLACK


@kernel(_nrt=False, forceinline=True)
def _meet(one: Any, other: Any) -> bool:
    return (
        (abs(one.along - other.along) < one.across + other.across)
        & (abs(one.y - other.y) < one.down + other.down)
        & (abs(one.z - other.z) < one.up + other.up)
        & ((one.is_active | other.is_active) != 0)
    )
