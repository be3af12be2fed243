"""Writing to a table, closing its gaps, hashing it, and reporting on its rows."""

import numpy as np

from engine.core.arrays import Array, Floats, Ints
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.rules.limits import LARGEST
from engine.rules.properties import GLIDING, JUMPED, PLACE
from engine.sim.events import EventLog, emit

UNCHANGED, CHANGED, TOO_LARGE = range(3)


@kernel(_nrt=False)
def scatter(data: Floats, column: int, rows: Ints, values: Floats, adds: bool) -> int:
    """Set or add values, which go round if they are fewer than the rows. A new place ends a glide."""
    outcome = UNCHANGED
    for index in range(len(rows)):
        row = rows[index]
        value = values[index % len(values)] + (data[column, row] if adds else 0.0)
        if not abs(value) <= LARGEST:
            return TOO_LARGE
        if value != data[column, row]:
            data[column, row], outcome = value, CHANGED
            if PLACE <= column < PLACE + 3:
                data[JUMPED, row], data[GLIDING, row] = 1.0, 0.0
    return outcome


@kernel(_nrt=False)
def close_gaps(data: Floats, ids: Ints, types: Ints, count: int, gone: Ints) -> None:
    """Shift rows down over those that are `gone`, which ascend."""
    for index in range(len(gone)):
        first, by = np.uint64(gone[index] - index), np.uint64(index + 1)
        end = np.uint64((gone[index + 1] if index + 1 < len(gone) else count) - index - 1)
        for column in range(len(data)):
            for row in range(first, end):
                data[column, row] = data[column, row + by]
        for row in range(first, end):
            ids[row], types[row] = ids[row + by], types[row + by]


@kernel(_nrt=False)
def checksum(words: Array, ids: Ints, types: Ints, count: int) -> int:
    """A hash of a table, whose data is given as `uint32`. Every tick is hashed, and a CRC takes ten times as long."""
    total = np.uint64(count)
    for column in range(len(words)):
        part = np.uint64(0)
        for index in range(np.uint64(2 * count)):
            weight = np.uint32(np.uint32(index) * np.uint32(0x9E3779B2) + np.uint32(0x85EBCA6B))
            part += np.uint64(words[column, index]) * np.uint64(weight)
        total = (total ^ (total >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9) + part
    for row in range(count):
        total += np.uint64((ids[row] * 1021 + types[row]) * (2 * row + 1))
    return int((total ^ (total >> np.uint64(32))) & np.uint64(0xFFFFFFFF))


@kernel(_nrt=False)
def note(
    log: EventLog,
    places: Floats,
    data: Floats,
    ids: Ints,
    kind: int,
    rows: Ints,
    others: Ints,
    amounts: Floats,
) -> None:
    """Add an event for each row, and its place. There must be room. `others` and `amounts` go round."""
    for index in range(len(rows)):
        for axis in range(3):
            places[log.used[0], axis] = data[PLACE + axis, rows[index]]
        amount = amounts[index % len(amounts)]
        emit(
            log,
            kind,
            ids[rows[index]],
            others[index % len(others)],
            amount if abs(amount) <= LARGEST else 0.0,
        )


@kernel(_nrt=False)
def draw(key: int, first: int, out: Floats) -> None:
    """Fill `out` from a stream of chance, starting at its `first` number."""
    for index in range(len(out)):
        out[index] = uniform(key, first + index)
