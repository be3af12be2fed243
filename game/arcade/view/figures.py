"""Each entity as it is shown: it glides between steps, turns to its way, pops in, flashes and lingers as it goes."""

import math
from typing import Any

import numpy as np

from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from engine.sim.tick import TICK

Record = Any  # one row of a structured array, whose fields a kernel reads as attributes

COLUMNS = ("x", "y", "z", "width", "height", "depth", "dx", "dy", "vx", "vy", "angle", "look")
PLACE, SIZE, FACING, VELOCITY, ANGLE, LOOK, ID = 0, 3, 6, 8, 10, 11, 12  # in the rows that `follow` takes

ARRIVING, LEAVING, FLASHING = 0.22, 0.14, 0.25  # seconds
LONG_AGO = 100.0
LEAST_STEP, LONGEST_STEP = 0.2, 40.0  # tiles in one tick, between which a move from rest is smoothed
_LAG_KEPT, _EASING = 0.62, 0.28  # a tick
_STAGGER = 0.012  # seconds a tile, by which a new level's entities follow one another in

FIGURE = np.dtype(
    [
        ("id", np.int64),
        ("row", np.int64),  # among those that `follow` was last given, or -1 once it has gone
        ("look", np.int64),
        ("truth", np.float64, 3),  # where the rules have it
        ("place", np.float64, 3),
        ("last_place", np.float64, 3),
        ("size", np.float64, 3),
        ("heading", np.float64),  # radians anticlockwise, from down the rows
        ("side", np.float64),  # 1 after going right, and -1 after going left
        ("angle", np.float64),  # radians clockwise
        ("motion", np.float64),  # 0 at rest, easing to 1
        ("stride", np.float64),  # seconds spent moving
        ("age", np.float64),  # seconds
        ("since_change", np.float64),  # of look
        ("since_gone", np.float64),
    ],
    align=True,
)


class Figures:
    """`rows` are of `FIGURE`, by id."""

    def __init__(self) -> None:
        self.rows: Array = np.zeros(0, FIGURE)

    def follow(self, entities: Floats, teleported: Ints) -> None:
        """Take a tick's `entities`: rows of `COLUMNS` and then the id, ascending. `teleported` are sorted ids."""
        rows = np.zeros(len(self.rows) + len(entities), FIGURE)
        self.rows = rows[: _follow(self.rows, entities, teleported, rows)]

    def begin(self, entities: Floats, with_entrance: bool) -> None:
        """Forget all that went before."""
        self.rows = self.rows[:0]
        self.follow(entities, np.zeros(0, np.int64))
        across = self.rows["truth"][:, :2].sum(axis=1)
        delays = np.clip(_STAGGER * across, 0, 0.4)
        self.rows["age"] = np.where(with_entrance & (self.rows["id"] >= 0), -delays, LONG_AGO)

    def look_of(self, identity: int) -> int:
        """The look of an entity that is shown or is leaving, or else -1."""
        row = int(np.searchsorted(self.rows["id"], identity))
        return (
            int(self.rows["look"][row]) if row < len(self.rows) and self.rows["id"][row] == identity else -1
        )


@kernel
def _turned_toward(angle: float, goal: float) -> float:
    return angle + _EASING * ((goal - angle + math.pi) % math.tau - math.pi)


@kernel
def _arrive(figure: Record, entity: Floats) -> None:
    figure.id, figure.look, figure.side, figure.since_change = (
        int(entity[ID]),
        int(entity[LOOK]),
        1.0,
        LONG_AGO,
    )
    figure.angle = math.radians(entity[ANGLE])
    for axis in range(3):
        figure.truth[axis] = figure.place[axis] = figure.last_place[axis] = entity[PLACE + axis]
        figure.size[axis] = entity[SIZE + axis]


@kernel
def _advance(figure: Record, entity: Floats, teleported: bool) -> None:
    right, down = entity[PLACE] - figure.truth[0], entity[PLACE + 1] - figure.truth[1]
    moved = math.hypot(right, down)
    is_step = LEAST_STEP < moved < LONGEST_STEP and entity[VELOCITY] == 0 == entity[VELOCITY + 1]
    for axis in range(3):
        lag = figure.place[axis] - (entity[PLACE + axis] if is_step else figure.truth[axis])
        figure.last_place[axis], figure.truth[axis] = figure.place[axis], entity[PLACE + axis]
        figure.place[axis] = figure.truth[axis] + lag * _LAG_KEPT
        if teleported:
            figure.last_place[axis] = figure.place[axis] = figure.truth[axis]
        figure.size[axis] += _EASING * (entity[SIZE + axis] - figure.size[axis])

    if teleported or moved == 0:
        right, down = entity[FACING], entity[FACING + 1]
    if right != 0 or down != 0:
        figure.heading = _turned_toward(figure.heading, math.atan2(right, down))
    if right != 0:
        figure.side = math.copysign(1.0, right)
    figure.angle = _turned_toward(figure.angle, math.radians(entity[ANGLE]))
    shown = math.hypot(figure.place[0] - figure.last_place[0], figure.place[1] - figure.last_place[1])
    figure.motion += _EASING * ((shown > 0.004) - figure.motion)
    figure.stride += TICK * figure.motion
    figure.age += TICK
    figure.since_change = figure.since_change + TICK if figure.look == entity[LOOK] else 0.0
    figure.look = int(entity[LOOK])


@kernel
def _follow(before: Array, entities: Floats, teleported: Ints, after: Array) -> int:
    """Merge two lists that are both in the order of their ids. Returns the length of `after`."""
    old = new = count = jumper = 0
    while old < len(before) or new < len(entities):
        figure = after[count]
        if new == len(entities) or (old < len(before) and before[old].id < entities[new, ID]):
            if before[old].since_gone < LEAVING and before[old].look >= 0:
                after[count] = before[old]
                figure.row, figure.since_gone, count = -1, figure.since_gone + TICK, count + 1
                for axis in range(3):
                    figure.last_place[axis] = figure.place[axis]
            old += 1
            continue
        if old < len(before) and before[old].id == entities[new, ID]:
            after[count] = before[old]
            while jumper < len(teleported) and teleported[jumper] < figure.id:
                jumper += 1
            _advance(figure, entities[new], jumper < len(teleported) and teleported[jumper] == figure.id)
            old += 1
        else:
            _arrive(figure, entities[new])
        figure.row, new, count = new, new + 1, count + 1
    return count
