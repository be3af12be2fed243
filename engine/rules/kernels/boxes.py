"""Entities as upright boxes: whether two overlap, and when one that travels meets another."""

from engine.core.arrays import Floats
from engine.core.kernels import kernel
from engine.rules.properties import SIZE

SLACK = 1e-6  # tiles by which boxes may overlap and still be only side by side
MISSES, WITHIN = 2.0, -1.0
Triple = tuple[float, float, float]


@kernel(_nrt=False, forceinline=True)
def triple(data: Floats, first: int, row: int) -> Triple:
    """Three columns of a row."""
    return data[first, row], data[first + 1, row], data[first + 2, row]


@kernel(_nrt=False, forceinline=True)
def less(left: Triple, right: Triple) -> Triple:
    """Their difference."""
    return left[0] - right[0], left[1] - right[1], left[2] - right[2]


@kernel(_nrt=False, forceinline=True)
def reach_of(data: Floats, first: int, one: int, other: int) -> Triple:
    """How far apart two centres are when their boxes touch, from the sizes in three columns."""
    mine, theirs = triple(data, first, one), triple(data, first, other)
    return (mine[0] + theirs[0]) / 2, (mine[1] + theirs[1]) / 2, (mine[2] + theirs[2]) / 2


@kernel(_nrt=False, forceinline=True)
def overlap(apart: Triple, reach: Triple) -> bool:
    """Whether boxes whose centres are so far apart overlap."""
    return (
        (abs(apart[0]) < reach[0] - SLACK)
        & (abs(apart[1]) < reach[1] - SLACK)
        & (abs(apart[2]) < reach[2] - SLACK)
    )


@kernel(_nrt=False)
def sweep(data: Floats, one: int, other: int, apart: Triple, step: Triple) -> tuple[float, int]:
    """The share of its `step` at which one meets another that lies `apart` from it, and along which axis.

    The share is `MISSES` if they never overlap, and `WITHIN` if they do from the start.
    """
    reach, enters, leaves, meets, side = reach_of(data, SIZE, one, other), -1.0, 1.0, 0.0, 0
    for axis in range(3):
        length, ahead = abs(step[axis]), apart[axis] if step[axis] >= 0 else -apart[axis]
        if length < SLACK * SLACK:
            if abs(ahead) >= reach[axis] - SLACK:
                return MISSES, 0
            continue
        leaves = min(leaves, (ahead + reach[axis] - SLACK) / length)
        if (ahead - reach[axis] + SLACK) / length > enters:
            enters, meets, side = (ahead - reach[axis] + SLACK) / length, (ahead - reach[axis]) / length, axis
    if enters >= leaves or leaves <= 0:
        return MISSES, 0
    return (WITHIN if enters < 0 else max(meets, 0.0)), side
