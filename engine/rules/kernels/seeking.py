"""The tiles that are open to a seeker, and its choice of the next one on the way to its goal."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Floats, Ints
from engine.core.kernels import kernel
from engine.nav.fields import TILES_PER_COST
from engine.nav.jumps import NEEDS_ROOM, find_path, working_space
from engine.nav.moves import DIAGONAL_COST, STRAIGHT_COST
from engine.rules.kernels.boxes import SLACK
from engine.rules.kernels.stepping import SPEED
from engine.rules.properties import FACING, PLACE, SIZE

NO_PATH = 1e9
TILES_A_NODE, FEWEST_NODES = 16, 64  # a search that needs more is slower than a flood
GAVE_UP = -1.0
WAYS = ((0, -1), (-1, 0), (0, 1), (1, 0), (0, 0))  # the first of equals is taken


class Chart(NamedTuple):
    """The level as one kind of seeker finds it. A goal is the number of a tile, counted row by row."""

    tiles: Bools
    tables: tuple[Bytes, Ints, Ints]  # a `NavGrid`'s
    fields: Floats  # [slot, y, x]: the distances from some goals
    slots: Ints  # by goal, or -1


@kernel(_nrt=False)
def close_tiles(data: Floats, types: Ints, count: int, blocked_by: Bools, tiles: Bools) -> int:
    """Close the tiles that blockers cover. Returns how many that was, counting each as often as it is covered."""
    (rows, columns), covered = tiles.shape, 0
    for row in range(count):
        if blocked_by[types[row]]:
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


@kernel
def choose_tiles(
    data: Floats,
    rows: Ints,
    wishes: Floats,
    goals: Ints,
    chosen: Ints,
    chart: Chart,
    back: bool,
    steps: Floats,
) -> int:
    """Fill in the steps of the `chosen` to the neighbouring tile with the shortest path, and then the nearest.

    Where a goal has no field, each tile's path is taken to be clear, and is sought only if the tile then looks best.
    Those whose paths are too hard to find are put at the front of `chosen`. Returns how many they are.
    """
    tiles, fields, slots = chart.tiles, chart.fields, chart.slots
    (lines, columns), costs, undecided = tiles.shape, np.empty(len(WAYS)), 0
    room = working_space(tiles.shape, tiles.size // TILES_A_NODE + FEWEST_NODES)
    for index in chosen:
        row, slot, goal = rows[index], slots[goals[index]], (goals[index] % columns, goals[index] // columns)
        x, y = math.floor(data[PLACE, row]), math.floor(data[PLACE + 1, row])
        if back and 0 <= wishes[0, index] - x < 1 and 0 <= wishes[1, index] - y < 1:
            continue  # it has arrived, though it may itself be a blocker
        guessed = 0  # a bit for each way
        for way in range(len(WAYS)):
            tile, costs[way] = (x + WAYS[way][0], y + WAYS[way][1]), math.inf
            is_allowed = 0 <= tile[0] < columns and 0 <= tile[1] < lines and (back or tile != (x, y))
            if is_allowed and tiles[tile[1], tile[0]]:
                length = _in_tiles(_clear_path(tile, goal)) if slot < 0 else fields[slot, tile[1], tile[0]]
                costs[way] = _cost(data, row, wishes, index, tile, way, length, back)
                guessed |= (slot < 0) << way
        best = int(costs.argmin())
        while guessed >> best & 1:
            tile, guessed = (x + WAYS[best][0], y + WAYS[best][1]), guessed & ~(1 << best)
            length = _path_length(chart, room, tile, goal)
            if length == GAVE_UP:
                chosen[undecided], undecided = index, undecided + 1
                break
            costs[best] = _cost(data, row, wishes, index, tile, best, length, back)
            best = int(costs.argmin())
        steps[SPEED, index] = -1.0
        if costs[best] < math.inf:
            steps[SPEED, index] = wishes[2, index]
            steps[0, index] = x + WAYS[best][0] + 0.5 - data[PLACE, row]
            steps[1, index] = y + WAYS[best][1] + 0.5 - data[PLACE + 1, row]
    return undecided


@kernel(_nrt=False)
def _cost(
    data: Floats,
    row: int,
    wishes: Floats,
    index: int,
    tile: tuple[int, int],
    way: int,
    length: float,
    back: bool,
) -> float:
    """Of a way to a tile whose path has that length. A wish that is no number makes every way impossible."""
    crow = math.hypot(tile[0] + 0.5 - wishes[0, index], tile[1] + 0.5 - wishes[1, index])
    turns_back = not back and WAYS[way][0] * data[FACING, row] + WAYS[way][1] * data[FACING + 1, row] < 0
    cost = min(length * 1e3, NO_PATH) + min(crow, 1e3) / 10 + 2 * NO_PATH * turns_back
    return cost if cost < math.inf else math.inf


@kernel
def _path_length(
    chart: Chart, room: tuple[Ints, Array, Ints], start: tuple[int, int], goal: tuple[int, int]
) -> float:
    """Between two open tiles: to the last bit what a field would say, or else `GAVE_UP`."""
    (neighbours, stops, costs), (buckets, nodes, corners), (x0, y0), (x1, y1) = (
        chart.tables,
        room,
        start,
        goal,
    )
    count, cost = find_path(chart.tiles, neighbours, stops, costs, buckets, nodes, corners, x0, y0, x1, y1), 0
    if count == NEEDS_ROOM:
        return GAVE_UP
    for end in range(1, count):
        cost += _clear_path((corners[end - 1, 0], corners[end - 1, 1]), (corners[end, 0], corners[end, 1]))
    return _in_tiles(cost) if count else math.inf


@kernel(_nrt=False, forceinline=True)
def _clear_path(start: tuple[int, int], end: tuple[int, int]) -> int:
    """Its cost if nothing is in the way."""
    across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
    return DIAGONAL_COST * min(across, down) + STRAIGHT_COST * abs(across - down)


@kernel(_nrt=False, forceinline=True)
def _in_tiles(cost: int) -> float:
    return float(np.float32(cost * TILES_PER_COST))  # rounded as in a field
