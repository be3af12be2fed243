"""Headings that lead a disc down a distance field, at any angle.

These are kernels for other kernels to call, with the conventions of `engine.nav.sight`. `field` is a
`float32[y, x]` that `NavGrid` has filled for the same tiles.
"""

import math

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.nav.moves import MOVE_X, MOVE_Y
from engine.nav.sight import clear_sweep, free_travel, is_on_floor, is_open

LOOK_AHEAD = 20  # tiles of the path
HALVINGS = 8  # to find where, between two tiles, the path passes out of sight
CORNER_BERTH = 0.025  # radians by which to miss a corner, so that rounding cannot turn a graze into a hit
LEAST_GAIN = 0.2  # tiles that a stride of a tile or more must gain on the goal
FAN_SPOKES = 48
SPOKE_ANGLE = 2 * math.pi / FAN_SPOKES


@kernel(_nrt=False)
def source_of(walkable: Bools, field: Floats, x: float, y: float) -> tuple[int, int]:
    """The tile of the field's source that is nearest to a point by path, or (-1, -1) if none is in range."""
    column, row = math.floor(x), math.floor(y)
    if not _is_reached(walkable, field, x, y):
        return -1, -1
    while True:
        lower = _downhill(walkable, field, column, row)
        if lower == (column, row):
            return lower
        column, row = lower


@kernel(_nrt=False)
def steer(
    walkable: Bools,
    field: Floats,
    x: float,
    y: float,
    goal_x: float,
    goal_y: float,
    radius: float,
    stride: float,
) -> tuple[float, float]:
    """The unit direction of the shortest way to a goal on the field's source tile; (0, 0) if there is none.

    It suits a disc of radius up to 0.5 that goes `stride` tiles before it asks again, and stops dead at
    walls: where the shortest way would carry it past its turning, it gets the direction that gains most.
    """
    distance = math.hypot(goal_x - x, goal_y - y)
    if distance == 0 or not _is_reached(walkable, field, x, y):
        return 0.0, 0.0
    if _can_touch(walkable, x, y, goal_x, goal_y, radius):
        return (goal_x - x) / distance, (goal_y - y) / distance

    angle = _angle_past_corner(walkable, field, x, y, goal_x, goal_y, radius)
    enough = _distance_left(walkable, field, x, y) - LEAST_GAIN * min(stride, 1.0)
    if _distance_left(walkable, field, *_landing(walkable, x, y, angle, radius, stride)) > enough:
        angle = _angle_that_gains(walkable, field, x, y, radius, stride, enough)
    return math.cos(angle), math.sin(angle)


@kernel(_nrt=False)
def path_length(
    walkable: Bools, field: Floats, x: float, y: float, goal_x: float, goal_y: float, radius: float
) -> float:
    """The length of a disc's way to a goal on the field's source tile, at any angle; inf if there is none.

    It is exact in a straight line. Otherwise the way turns at the middles of tiles, so it is a little long.
    """
    column, row = math.floor(x), math.floor(y)
    if not _is_reached(walkable, field, x, y):
        return math.inf
    length = 0.0
    while not _can_touch(walkable, x, y, goal_x, goal_y, radius):
        seen, hidden = _last_in_sight(walkable, field, x, y, column, row, radius)
        if hidden == (column, row):
            break
        column, row = hidden if seen == (column, row) else seen
        length += math.hypot(column + 0.5 - x, row + 0.5 - y)
        x, y = column + 0.5, row + 0.5
    return length + math.hypot(goal_x - x, goal_y - y)


@kernel(_nrt=False)
def _can_touch(walkable: Bools, x: float, y: float, goal_x: float, goal_y: float, radius: float) -> bool:
    """Whether a disc can go straight to where it touches a point, which may be too near a wall to stand on."""
    distance = math.hypot(goal_x - x, goal_y - y)
    if distance <= radius:
        return True
    share = 1 - radius / distance
    return clear_sweep(walkable, x, y, x + (goal_x - x) * share, y + (goal_y - y) * share, radius)


@kernel(_nrt=False)
def _last_in_sight(
    walkable: Bools, field: Floats, x: float, y: float, column: int, row: int, radius: float
) -> tuple[tuple[int, int], tuple[int, int]]:
    """Follow the path from a tile while a disc at (x, y) can go straight to each middle.

    Returns the last such tile and the one after, which is the same tile at the source.
    """
    seen = hidden = column, row
    for _ in range(LOOK_AHEAD):
        seen, hidden = hidden, _downhill(walkable, field, *hidden)
        if hidden == seen or not clear_sweep(walkable, x, y, hidden[0] + 0.5, hidden[1] + 0.5, radius):
            break
    return seen, hidden


@kernel(_nrt=False)
def _angle_past_corner(
    walkable: Bools, field: Floats, x: float, y: float, goal_x: float, goal_y: float, radius: float
) -> float:
    """Pull the path taut: aim at its farthest point that the disc can reach in a straight line."""
    seen, hidden = _last_in_sight(walkable, field, x, y, math.floor(x), math.floor(y), radius)
    seen_x, seen_y = seen[0] + 0.5, seen[1] + 0.5
    hidden_x, hidden_y = (goal_x, goal_y) if hidden == seen else (hidden[0] + 0.5, hidden[1] + 0.5)
    corner_side = (seen_x - x) * (hidden_y - y) - (seen_y - y) * (hidden_x - x)
    for _ in range(HALVINGS):
        middle_x, middle_y = (seen_x + hidden_x) / 2, (seen_y + hidden_y) / 2
        if clear_sweep(walkable, x, y, middle_x, middle_y, radius):
            seen_x, seen_y = middle_x, middle_y
        else:
            hidden_x, hidden_y = middle_x, middle_y

    tight = math.atan2(seen_y - y, seen_x - x)
    wide = tight - math.copysign(CORNER_BERTH, corner_side)
    distance = math.hypot(seen_x - x, seen_y - y)
    has_room = free_travel(walkable, x, y, math.cos(wide), math.sin(wide), radius, distance) >= distance
    return wide if has_room else tight


@kernel(_nrt=False)
def _angle_that_gains(
    walkable: Bools, field: Floats, x: float, y: float, radius: float, stride: float, enough: float
) -> float:
    """The best stride of a fan, or if it leaves more than `enough` to go, the first of the best two."""
    best_angle, least_left = _best_of_fan(walkable, field, x, y, radius, stride)
    if least_left > enough:
        for spoke in range(FAN_SPOKES):
            landing_x, landing_y = _landing(walkable, x, y, spoke * SPOKE_ANGLE, radius, stride)
            _, left = _best_of_fan(walkable, field, landing_x, landing_y, radius, stride)
            if left < least_left:
                best_angle, least_left = spoke * SPOKE_ANGLE, left
    return best_angle


@kernel(_nrt=False)
def _best_of_fan(
    walkable: Bools, field: Floats, x: float, y: float, radius: float, stride: float
) -> tuple[float, float]:
    """The angle of the stride that ends nearest the source, and the distance that it leaves."""
    best_angle, least_left = 0.0, math.inf
    for spoke in range(FAN_SPOKES):
        left = _distance_left(walkable, field, *_landing(walkable, x, y, spoke * SPOKE_ANGLE, radius, stride))
        if left < least_left:
            best_angle, least_left = spoke * SPOKE_ANGLE, left
    return best_angle, least_left


@kernel(_nrt=False)
def _landing(
    walkable: Bools, x: float, y: float, angle: float, radius: float, stride: float
) -> tuple[float, float]:
    """Where a stride ends, cut short by any wall."""
    dx, dy = math.cos(angle), math.sin(angle)
    travel = free_travel(walkable, x, y, dx, dy, radius, stride)
    return x + dx * travel, y + dy * travel


@kernel(_nrt=False)
def _distance_left(walkable: Bools, field: Floats, x: float, y: float) -> float:
    """The field's value between the middles of tiles."""
    column, row = math.floor(x), math.floor(y)
    least = math.inf
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            if _can_move(walkable, column, row, dx, dy):
                to_middle = math.hypot(column + dx + 0.5 - x, row + dy + 0.5 - y)
                least = min(least, field[row + dy, column + dx] + to_middle)
    return least


@kernel(_nrt=False)
def _downhill(walkable: Bools, field: Floats, column: int, row: int) -> tuple[int, int]:
    """The next tile of a shortest path to the source; at the source, the same tile."""
    best, least = (column, row), math.inf
    for move in range(len(MOVE_X)):
        dx, dy = MOVE_X[move], MOVE_Y[move]
        if _can_move(walkable, column, row, dx, dy) and field[row + dy, column + dx] < field[row, column]:
            distance = field[row + dy, column + dx] + math.sqrt(dx * dx + dy * dy)
            if distance < least:
                best, least = (column + dx, row + dy), distance
    return best


@kernel(_nrt=False)
def _can_move(walkable: Bools, column: int, row: int, dx: int, dy: int) -> bool:
    return (
        is_open(walkable, column + dx, row + dy)
        and is_open(walkable, column + dx, row)
        and is_open(walkable, column, row + dy)
    )


@kernel(_nrt=False)
def _is_reached(walkable: Bools, field: Floats, x: float, y: float) -> bool:
    if field.shape != walkable.shape:
        raise ValueError("the field and the walkable tiles differ in shape")
    return is_on_floor(walkable, x, y) and field[int(y), int(x)] < math.inf
