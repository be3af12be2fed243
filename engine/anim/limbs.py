"""Inverse kinematics for a limb of two bones, and frames: where each joint is, and how it is turned."""

import math

from engine.anim.vectors import TINY, Turn, Vector, along, clamped, cross, dot, minus, turned, unit, weighed
from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel

PLACE = 3
"""A skeleton's frames are `[joints, 4, 3]`: the three axes of each joint's `Turn`, and then its place."""


@kernel
def bend_limb(
    span: Vector, upper: float, lower: float, hinge: Vector, sense: float, swivel: float
) -> tuple[Turn, Turn]:
    """The turns of two bones that hang along -y, such that the far end lies `span` from the root.

    Out of reach, the limb points there. The middle joint's axis is as near to `hinge` as it can be, then
    swung by `swivel` radians about the span. With `hinge` along +x it juts toward +z, as a knee does,
    or with a `sense` of -1 the other way, as an elbow does.
    """
    distance = clamped(math.sqrt(dot(span, span)), abs(upper - lower) + TINY, upper + lower)
    toward = unit(span)
    ahead = unit(cross(toward, hinge))
    if swivel != 0:
        ahead = weighed(ahead, math.cos(swivel), cross(toward, ahead), math.sin(swivel))
    axis = cross(ahead, toward)
    on = (upper * upper - lower * lower + distance * distance) / (2 * distance)  # the law of cosines
    off = sense * math.sqrt(abs(upper * upper - on * on))
    first = weighed(toward, -on / upper, ahead, -off / upper)
    second = weighed(toward, (on - distance) / lower, ahead, off / lower)
    return (axis, first, cross(axis, first)), (axis, second, cross(axis, second))


@kernel(_nrt=False)
def vector_at(frames: Floats, joint: int, row: int) -> Vector:
    """One of a joint's axes, or its `PLACE`."""
    return frames[joint, row, 0], frames[joint, row, 1], frames[joint, row, 2]


@kernel(_nrt=False)
def set_vector(frames: Floats, joint: int, row: int, vector: Vector) -> None:
    """Change one of a joint's axes, or its `PLACE`."""
    frames[joint, row, 0], frames[joint, row, 1], frames[joint, row, 2] = vector


@kernel(_nrt=False)
def turn_at(frames: Floats, joint: int) -> Turn:
    """How a joint is turned."""
    return vector_at(frames, joint, 0), vector_at(frames, joint, 1), vector_at(frames, joint, 2)


@kernel(_nrt=False)
def set_turn(frames: Floats, joint: int, turn: Turn) -> None:
    """Turn a joint, and leave its children as they are."""
    for row in range(3):
        set_vector(frames, joint, row, turn[row])


@kernel(_nrt=False)
def hang(frames: Floats, bones: Floats, parents: Ints, first: int, end: int) -> None:
    """Place a run of joints where their parents carry them. `bones` `[joints, 3]` lead to each from its parent."""
    for joint in range(first, end):
        parent = parents[joint]
        for axis in range(3):
            place = frames[parent, PLACE, axis]
            for row in range(3):
                place += frames[parent, row, axis] * bones[joint, row]
            frames[joint, PLACE, axis] = place


@kernel(_nrt=False)
def turn_branch(frames: Floats, parents: Ints, root: int, turn: Turn) -> None:
    """Turn a joint about its own place, with all that hangs from it. Parents must come first."""
    pivot = vector_at(frames, root, PLACE)
    for joint in range(root, len(parents)):
        ancestor = joint
        while ancestor > root:
            ancestor = parents[ancestor]
        if ancestor == root:
            for row in range(3):
                set_vector(frames, joint, row, turned(turn, vector_at(frames, joint, row)))
            arm = turned(turn, minus(vector_at(frames, joint, PLACE), pivot))
            set_vector(frames, joint, PLACE, along(pivot, arm, 1.0))
