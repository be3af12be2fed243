"""From posed frames to instances of the wardrobe's models, sorted so that each model is one draw."""

from typing import NamedTuple

import numpy as np

from engine.anim.limbs import PLACE
from engine.anim.vectors import Vector
from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from game.city.body.row import SLOTS
from game.city.motion.joints import JOINTS
from game.city.view.crowd.casting import UNSEEN


class Instances(NamedTuple):
    """One for each article that is drawn."""

    transforms: Floats
    tints: Floats
    palettes: Floats
    dyes: Floats

    @staticmethod
    def with_room_for(people: int) -> "Instances":
        """Unturned and untinted, as they stay: a pose is already turned to its heading."""
        count = people * len(SLOTS)
        return Instances(
            np.tile(np.eye(3, 4, dtype=np.float32), (count, 1, 1)),
            np.tile(np.array((1, 1, 1, 0), np.float32), (count, 1)),
            np.zeros((count, JOINTS, 3, 4), np.float32),
            np.zeros((count, 3, 3), np.float32),
        )


@kernel(_nrt=False)
def dress(
    people: Array,
    posed: Ints,
    levels: Ints,
    frames: Floats,
    worn: Ints,
    fits: Floats,
    dyes: Floats,
    instances: Instances,
    ends: Ints,
) -> None:
    """Fill `instances`, and note where each model's run of them `ends`. `worn`, `fits` and `dyes` are by body."""
    _find_starts(people, posed, levels, worn, ends)
    transforms, _, palettes, instance_dyes = instances
    for row in posed:
        person = people[row]
        if levels[row] == UNSEEN:
            continue
        articles = worn[person.body, levels[row]]
        outfit = ends[articles[0]]
        _fill_palette(frames[row], fits[person.body], (person.x, person.y, person.z), palettes[outfit])
        for slot in range(len(articles)):
            if articles[slot] >= 0:
                instance = ends[articles[slot]]
                ends[articles[slot]] += 1
                transforms[instance, 0, 3], transforms[instance, 1, 3] = person.x, person.y
                transforms[instance, 2, 3] = person.z
                _copy(dyes[person.body, slot], instance_dyes[instance])
                if slot > 0:
                    _copy(palettes[outfit], palettes[instance])


@kernel(_nrt=False)
def _find_starts(people: Array, posed: Ints, levels: Ints, worn: Ints, starts: Ints) -> None:
    """The first half of a counting sort."""
    starts[:] = 0
    for row in posed:
        if levels[row] < UNSEEN:
            for article in worn[people[row].body, levels[row]]:
                starts[article] += article >= 0
    start = 0
    for model in range(len(starts)):
        starts[model], start = start, start + starts[model]


@kernel(_nrt=False)
def _copy(source: Floats, copy: Floats) -> None:
    numbers, into = source.flat, copy.flat
    for index in range(source.size):
        into[index] = numbers[index]


@kernel(_nrt=False, fastmath={"contract"})
def _fill_palette(frames: Floats, fits: Floats, origin: Vector, palette: Floats) -> None:
    for joint in range(JOINTS):
        for axis in range(3):
            left, up, front = frames[joint, 0, axis], frames[joint, 1, axis], frames[joint, 2, axis]
            place = frames[joint, PLACE, axis] - origin[axis]
            for column in range(4):
                value = (
                    left * fits[joint, 0, column]
                    + up * fits[joint, 1, column]
                    + front * fits[joint, 2, column]
                )
                palette[joint, axis, column] = value + place if column == 3 else value
