"""Kernels that turn the table of things into instances, in the order of their models."""

import math
from typing import Any, NamedTuple

import numpy as np

from engine.anim.vectors import Vector, along, clamped, turn_of, turned
from engine.core.arrays import Array, Bools, Floats, Ints
from engine.core.kernels import kernel
from game.city.rules.things.kinds import HELD, RESTING

SEEN_FROM, SEEN_FROM_EACH_METRE = (
    22.0,
    75.0,
)  # metres at a detail of 1; and more, for each metre of a thing's size
DETAILED_WITHIN = 20.0
LEVELS = 2  # a kind's models: the detailed one, and the plain
DOOR_SPEED = 3.0  # degrees a tick
GRIP = 0.22  # of a stick's length, from its foot
HANDFUL, HANDLE = (
    0.2,
    0.09,
)  # metres: what is taller than the first hangs that far below a hand, by its handle
ROCKS_WITHIN, MOST_ROCKING = 0.3, 0.5  # metres from a thing's side, and radians
UNSEEN = -1


class Grips(NamedTuple):
    """What the people in sight hold."""

    things: Ints  # their ids
    loads: Floats  # [n, 3, 4], as `Crowd` gives them
    fists: Floats
    borne: Floats  # from 0, for what is held, to 1, for what rests on a shoulder or a head


class Staging(NamedTuple):
    """Working space, with a row for each that is near, and then for each that is drawn."""

    rows: Ints
    cylinders: Floats
    models: Ints
    transforms: Floats
    swings: Floats  # by row of the table: the id of a door, and the degrees that it is shown ajar

    @staticmethod
    def with_room_for(count: int) -> "Staging":
        """That many things."""
        rows, models = np.zeros((2, count), np.int64)
        cylinders, transforms = np.zeros((count, 5), np.float32), np.zeros((count, 3, 4), np.float32)
        return Staging(rows, cylinders, models, transforms, np.zeros((count, 2)))


@kernel(_nrt=False)
def gather(things: Array, kinds: Array, eye: Vector, detail: float, staging: Staging) -> int:
    """Note the rows, bounds and models of those that are large enough to be made out, and count them."""
    count = 0
    for row in range(len(things)):
        thing, kind = things[row], kinds[things[row].kind]
        size, east, south = max(kind.width, kind.height, kind.depth), thing.x - eye[0], thing.z - eye[2]
        away = math.sqrt(east * east + south * south)
        if thing.id and away < (SEEN_FROM + SEEN_FROM_EACH_METRE * min(size, 1.0)) * (0.2 + 0.8 * detail):
            bound = staging.cylinders[count]
            bound[0], bound[1], bound[2] = thing.x, thing.y, thing.z
            bound[3] = bound[4] = 0.75 * size + 2.0 * (thing.state == HELD)
            staging.rows[count] = row
            staging.models[count] = LEVELS * thing.kind + (away > DETAILED_WITHIN * detail)
            count += 1
    return count


@kernel(_nrt=False)
def place(
    things: Array,
    kinds: Array,
    people: Array,
    seen: Bools,
    grips: Grips,
    ticks: float,
    staging: Staging,
    ends: Ints,
) -> None:
    """Fill in the transforms of those gathered that are seen, and where each model's end. `ticks` have passed."""
    ends[:] = 0
    for index in range(len(seen)):
        thing = things[staging.rows[index]]
        if not seen[index] or (thing.state == HELD and _grip_of(grips, thing) == UNSEEN):
            staging.models[index] = UNSEEN
        elif staging.models[index] + 1 < len(ends):
            ends[staging.models[index] + 1] += 1
    for model in range(1, len(ends)):
        ends[model] += ends[model - 1]
    for index in range(len(seen)):
        model = staging.models[index]
        if model != UNSEEN:
            thing, transform = things[staging.rows[index]], staging.transforms[ends[model]]
            ends[model] += 1
            if thing.state == HELD:
                _in_the_hand(kinds[thing.kind], grips, _grip_of(grips, thing), transform)
            else:
                at_large(thing, kinds[thing.kind], staging.swings[staging.rows[index]], ticks, transform)
                if model % LEVELS == 0 and thing.state == RESTING and not kinds[thing.kind].fixed:
                    _give_way(thing, kinds[thing.kind], people, transform)


@kernel(_nrt=False)
def _give_way(thing: Any, kind: Any, people: Array, transform: Floats) -> None:
    """A thing stops nobody, so it is shown to lean and slip aside from legs that would pass through it."""
    east, south, reach = 0.0, 0.0, ROCKS_WITHIN + kind.width / 2
    for person in people:
        from_x, from_z = thing.x - person.x, thing.z - person.z
        if abs(from_x) < reach and abs(from_z) < reach and person.id and abs(thing.y - person.y) < 0.5:
            away = math.hypot(from_x, from_z)
            push = max(reach - away, 0.0) / (away + 0.1)  # which eases it round somebody who treads on it
            east, south = east + from_x * push, south + from_z * push
    lean = 0.0 if kind.lies else MOST_ROCKING / reach
    for column in range(3):
        up = transform[1, column]
        transform[1, column] -= lean * (east * transform[0, column] + south * transform[2, column])
        transform[0, column] += lean * east * up
        transform[2, column] += lean * south * up
    transform[0, 3] += east
    transform[1, 3] += lean * math.hypot(east, south) * kind.width / 4
    transform[2, 3] += south


@kernel(_nrt=False)
def _grip_of(grips: Grips, thing: Any) -> int:
    for index in range(len(grips.things)):
        if grips.things[index] == thing.id:
            return index
    return UNSEEN


@kernel(_nrt=False)
def _in_the_hand(kind: Any, grips: Grips, grip: int, transform: Floats) -> None:
    """What is long points out of the fist. The rest is kept upright."""
    load, fist = grips.loads[grip], grips.fists[grip]
    # A pose makes room for a ball as wide as the thing, so a flat one would float over a shoulder.
    sunk = grips.borne[grip] * max(kind.width - kind.height, 0.0) * 0.6
    if kind.hands == 1 and kind.height > HANDFUL:
        sunk = HANDLE
    for axis in range(3):
        row = transform[axis]
        if kind.lies:
            row[0], row[1], row[2] = fist[axis, 0], fist[axis, 2], -fist[axis, 1]
            row[3] = fist[axis, 3] - row[1] * kind.height * GRIP
        elif kind.cuts:
            row[0], row[1], row[2] = fist[axis, 1], -fist[axis, 0], fist[axis, 2]
            row[3] = fist[axis, 3] + row[2] * kind.depth / 2
        else:
            row[0], row[1], row[2] = load[axis, 0], load[axis, 1], load[axis, 2]
            row[3] = load[axis, 3] - row[1] * (kind.height / 2 + sunk)


@kernel(_nrt=False)
def at_large(thing: Any, kind: Any, swing: Floats, ticks: float, transform: Floats) -> None:
    """A model's origin is the middle of its base, and a door's hinge is at its -x."""
    step = DOOR_SPEED * ticks if swing[0] == thing.id else math.inf
    swing[0], swing[1] = thing.id, swing[1] + clamped(kind.swung - swing[1], -step, step)
    yaw, pitch = math.radians(thing.heading + 90.0), math.radians(np.float64(thing.tumble))
    turn, middle = (
        turn_of(pitch, yaw + math.radians(swing[1]), 0.0),
        (thing.x + 0.0, thing.y + 0.0, thing.z + 0.0),
    )
    hinge = along(middle, (math.cos(yaw), 0.0, -math.sin(yaw)), -kind.width / 2)
    origin = along(hinge, turned(turn, (kind.width / 2, -kind.height / 2, 0.0)), 1.0)
    for axis in range(3):
        for column in range(3):
            transform[axis, column] = turn[column][axis]
        transform[axis, 3] = origin[axis]
