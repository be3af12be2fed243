"""Distance fields: Dijkstra's algorithm, with buckets in place of a heap.

A bucket holds the arrivals at tiles whose distances have the same whole part. No move is shorter than one, so
arrivals in one bucket cannot improve on each other and need no sorting. None is as long as two, so three
buckets suffice. The loops write every entry and count only those they keep: on a cluttered map, no CPU could
predict a branch.
"""

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Floats, Ints
from engine.core.kernels import kernel
from engine.nav.moves import MOVE_COSTS, MOVE_X, MOVE_Y, NO_MOVE, ONWARD_MOVES, STRAIGHT_COST, lowest_bit

# `moves` is first the move of arrival, and once that is settled, a bit for each move still to take.
ARRIVAL = np.dtype([("cost", np.int64), ("tile", np.uint32), ("moves", np.uint32)])
BUCKETS = 3
TILES_PER_COST = 1 / STRAIGHT_COST


@kernel
def fill_field(
    walkable: Bools, neighbours: Bytes, sources: Ints, limit: float, room: int, field: Floats
) -> bool:
    """Fill `field` with each tile's distance from the nearest source, or inf beyond `limit`.

    `neighbours` and `field` are flat. Returns False if a bucket needs `room` for more arrivals.
    """
    height, width = walkable.shape
    buckets = np.empty((BUCKETS, room + len(sources)), ARRIVAL)
    count = 0
    for source in range(len(sources)):
        x, y = sources[source, 0], sources[source, 1]
        if 0 <= x < width and 0 <= y < height and walkable[y, x]:
            _write(buckets[0], count, 0, y * width + x, NO_MOVE)
            count += 1
    for tile in range(len(field)):
        field[tile] = np.inf
    return _spread(neighbours, width, buckets, count, limit, field)


@kernel(_nrt=False)
def _spread(neighbours: Bytes, width: int, buckets: Array, count: int, limit: float, field: Floats) -> bool:
    """Empty the buckets in turn, starting with the `count` arrivals in the first."""
    here, near, far = buckets[0], buckets[1], buckets[2]
    near_count, far_cost = 0, 2 * STRAIGHT_COST
    while count or near_count:
        if near_count + len(MOVE_COSTS) * count >= len(near):
            return False
        count = _settle(here, count, neighbours, limit, field)
        far_count = 0
        while count:  # each sweep takes one move from every arrival that has any left
            unfinished = 0
            for index in range(count):
                start = here[index]
                move, moves_left = lowest_bit(start.moves), start.moves & (start.moves - 1)
                tile = start.tile + MOVE_Y[move] * width + MOVE_X[move]
                cost = start.cost + MOVE_COSTS[move]
                _write(here, unfinished, start.cost, start.tile, moves_left)
                _write(near, near_count, cost, tile, move)
                _write(far, far_count, cost, tile, move)
                unfinished += moves_left != 0
                near_count += cost < far_cost
                far_count += cost >= far_cost
            count = unfinished
        here, near, far = near, far, here
        count, near_count, far_cost = near_count, far_count, far_cost + STRAIGHT_COST
    return True


@kernel(_nrt=False, forceinline=True)
def _settle(bucket: Array, count: int, neighbours: Bytes, limit: float, field: Floats) -> int:
    """Enter a bucket's arrivals in the field. Keeps those that improve it and lead on, and counts them."""
    for index in range(count):
        arrival = bucket[index]
        known, distance = field[arrival.tile], np.float32(arrival.cost * TILES_PER_COST)
        distance = distance if distance <= limit else np.float32(np.inf)
        field[arrival.tile] = min(known, distance)
        arrival.moves = ONWARD_MOVES[arrival.moves, neighbours[arrival.tile]] * (distance < known)
    kept = 0
    for index in range(count):
        cost, tile, moves = bucket[index].cost, bucket[index].tile, bucket[index].moves
        _write(bucket, kept, cost, tile, moves)
        kept += moves != 0
    return kept


@kernel(_nrt=False, forceinline=True)
def _write(bucket: Array, index: int, cost: int, tile: int, moves: int) -> None:
    arrival = bucket[np.uint64(index)]  # unsigned, which spares the check for a negative index
    arrival.cost, arrival.tile, arrival.moves = cost, tile, moves
