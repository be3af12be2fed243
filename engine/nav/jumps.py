"""Shortest paths: A* that jumps along straight runs, with buckets in place of a heap.

A node waits in the bucket of its estimated length of path, and the newest in a bucket goes first. That order
is not quite A*'s, so a tile is opened again if a cheaper way to it turns up, and the search ends only when no
bucket can hold a shorter path than the one it has.
"""

from typing import Any

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Ints
from engine.core.kernels import kernel
from engine.nav.direct import direct_path
from engine.nav.moves import (
    DIAGONAL_COST,
    FIRST_DIAGONAL,
    MOVE_COSTS,
    MOVE_X,
    MOVE_Y,
    NO_MOVE,
    ONWARD_MOVES,
    STRAIGHT_COST,
    lowest_bit,
)
from engine.nav.runs import run_length
from engine.nav.sight import is_open

NODE = np.dtype(
    [
        ("cost", np.int64),
        ("x", np.int16),
        ("y", np.int16),
        ("move", np.uint32),  # by which it was reached
        ("parent", np.uint32),
        ("next", np.uint32),  # in its bucket
    ]
)
NO_NODE, FIRST_NODE = 0, 1
NEEDS_ROOM = -1
UNREACHED = np.iinfo(np.int64).max
BUCKET_SHIFT = 17  # a bucket spans 2**17 of cost, which is about a quarter of a tile


@kernel
def working_space(shape: tuple[int, ...], room: int) -> tuple[Ints, Array, Ints]:
    """The `buckets`, `nodes` and `corners` of `find_path`, for a grid of that shape and `room` nodes."""
    # A jump adds at most twice its length to an estimate, so it cannot go right round a ring this long.
    ring, needed = 1, 2 * STRAIGHT_COST * (max(shape[0], shape[1]) + 1) >> BUCKET_SHIFT
    while ring <= needed:
        ring *= 2
    return np.empty(ring, np.uint32), np.empty(room, NODE), np.empty((room, 2), np.int64)


@kernel(_nrt=False)
def find_path(
    walkable: Bools,
    neighbours: Bytes,
    stops: Ints,
    costs: Ints,
    buckets: Ints,
    nodes: Array,
    corners: Ints,
    x0: int,
    y0: int,
    x1: int,
    y1: int,
) -> int:
    """Put the corners of a shortest path first in `corners`, and count them: none if there is no path.

    `costs` is `UNREACHED` everywhere, before and after. Returns `NEEDS_ROOM` if there are too few nodes.
    """
    if not (is_open(walkable, x0, y0) and is_open(walkable, x1, y1)):
        return 0
    count = direct_path(neighbours, (x0, y0), (x1, y1), corners)
    if count:
        return count
    for slot in range(len(buckets)):
        buckets[slot] = NO_NODE
    arrival, used = _search(neighbours, stops, costs, buckets, nodes, (x0, y0), (x1, y1))
    for index in range(FIRST_NODE, used):
        costs[nodes[index].y, nodes[index].x] = UNREACHED
    return NEEDS_ROOM if _is_full(nodes, used) else _list_corners(nodes, arrival, corners)


@kernel(_nrt=False)
def _search(
    neighbours: Bytes,
    stops: Ints,
    costs: Ints,
    buckets: Ints,
    nodes: Array,
    start: tuple[int, int],
    goal: tuple[int, int],
) -> tuple[int, int]:
    """Returns the node at the goal, or `NO_NODE`, and the index of the first unused node."""
    costs[_at(start)] = 0
    _fill(nodes[FIRST_NODE], start, 0, NO_MOVE, NO_NODE)
    bucket = last_bucket = _enqueue(buckets, nodes, FIRST_NODE, _estimate(start, goal))
    used, arrival, shortest = FIRST_NODE + 1, NO_NODE, UNREACHED

    while bucket <= last_bucket and bucket << BUCKET_SHIFT < shortest and not _is_full(nodes, used):
        current = _dequeue(buckets, nodes, bucket)
        if current == NO_NODE:
            bucket += 1
            continue
        node = nodes[np.uint64(current)]
        tile: Any = np.int64(node.x), np.int64(node.y)
        if node.cost > costs[_at(tile)] or node.cost + _estimate(tile, goal) >= shortest:
            continue
        if tile == goal:
            arrival, shortest = current, node.cost
            continue

        moves = np.int64(ONWARD_MOVES[node.move, neighbours[_at(tile)]])
        while moves:
            move, moves = lowest_bit(moves), moves & (moves - 1)
            steps = run_length(stops, costs.shape, move, tile, goal) if move < FIRST_DIAGONAL else 1
            landing = tile[0] + MOVE_X[move] * steps, tile[1] + MOVE_Y[move] * steps
            cost = node.cost + MOVE_COSTS[move] * steps
            leads_on = ONWARD_MOVES[move, neighbours[_at(landing)]] != 0
            if (leads_on or landing == goal) and cost < costs[_at(landing)]:
                costs[_at(landing)] = cost
                _fill(nodes[np.uint64(used)], landing, cost, move, current)
                last_bucket = max(
                    last_bucket, _enqueue(buckets, nodes, used, cost + _estimate(landing, goal))
                )
                used += 1
    return arrival, used


@kernel(_nrt=False)
def _list_corners(nodes: Array, arrival: int, corners: Ints) -> int:
    """List the tiles where the path to a node starts, turns and ends, and count them."""
    count, index = 0, arrival
    while index != NO_NODE:
        count, index = count + 1, _corner_before(nodes, index)
    for corner in range(count - 1, -1, -1):
        corners[corner, 0], corners[corner, 1] = nodes[arrival].x, nodes[arrival].y
        arrival = _corner_before(nodes, arrival)
    return count


@kernel(_nrt=False)
def _corner_before(nodes: Array, index: int) -> int:
    move = nodes[index].move
    while index != NO_NODE and nodes[index].move == move:
        index = nodes[index].parent
    return index


@kernel(_nrt=False, forceinline=True)
def _estimate(tile: tuple[int, int], goal: tuple[int, int]) -> int:
    """The cost of the way to the goal if no wall were in it."""
    dx, dy = abs(goal[0] - tile[0]), abs(goal[1] - tile[1])
    return max(dx, dy) * STRAIGHT_COST + min(dx, dy) * (DIAGONAL_COST - STRAIGHT_COST)


@kernel(_nrt=False, forceinline=True)
def _enqueue(buckets: Ints, nodes: Array, index: int, estimate: int) -> int:
    """Returns the node's bucket, counted from 0 rather than round the ring."""
    bucket = estimate >> BUCKET_SHIFT
    slot = np.uint64(bucket & (len(buckets) - 1))
    nodes[np.uint64(index)].next, buckets[slot] = buckets[slot], index
    return bucket


@kernel(_nrt=False, forceinline=True)
def _dequeue(buckets: Ints, nodes: Array, bucket: int) -> int:
    slot = np.uint64(bucket & (len(buckets) - 1))
    index = buckets[slot]
    if index != NO_NODE:
        buckets[slot] = nodes[np.uint64(index)].next
    return index


@kernel(_nrt=False, forceinline=True)
def _fill(node: Any, tile: tuple[int, int], cost: int, move: int, parent: int) -> None:
    node.x, node.y, node.cost, node.move, node.parent = tile[0], tile[1], cost, move, parent


@kernel(_nrt=False, forceinline=True)
def _is_full(nodes: Array, used: int) -> bool:
    return used + len(MOVE_COSTS) > len(nodes)


@kernel(_nrt=False, forceinline=True)
def _at(tile: tuple[int, int]) -> tuple[Any, Any]:
    """A tile's index in a grid. Unsigned, which spares the check for a negative one."""
    return np.uint64(tile[1]), np.uint64(tile[0])
