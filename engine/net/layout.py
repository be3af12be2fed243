"""Which fields of a table travel, and how finely. On the way each is a whole number: its code.

The kernels see any table as rows of 32-bit words, so they are compiled once for all tables.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from engine.sim.snapshot import require
from engine.sim.tick import TICK

MOST_FIELDS = 56
ID = 0  # the index of the first field
NO_RATE = -1
LARGEST_CODE = 2**31 - 1


class Field(NamedTuple):
    """A field of float32, or of whole numbers that are not negative. Its values are within `limit` of 0."""

    name: str
    step: float = 1.0
    limit: float = math.inf
    slack: float = 0.0  # how wrong a client close by may have it. With any it glides, and with none it jumps
    rate: str | None = None  # the field that says how much it changes in a second, if it changes steadily
    period: float = 0.0  # if it goes round, as an angle does
    once: bool = False  # sent only when an entity is first seen, since the client works it out from then on


FIELD = np.dtype(
    [
        *[(name, np.int64) for name in ("word", "shift", "mask", "least", "most", "rate")],
        *[(name, np.float64) for name in ("step", "slack", "period", "codes_a_tick")],
        ("is_float", np.bool_),
        ("once", np.bool_),
    ],
    align=True,
)


class Layout:
    """A table as it travels. Its records are aligned, and have an `id`, a `slot`, and a place `x` and `z`."""

    def __init__(self, row_type: np.dtype, fields: Sequence[Field], seats: int) -> None:
        """`seats` is the most that a client is shown. Put the fields that change most first: they cost least."""
        self.row_type, self.seats = row_type, seats
        fields = [Field("id"), *fields]
        if len(fields) > MOST_FIELDS:
            raise ValueError(f"at most {MOST_FIELDS} fields can travel")
        self._limits = {field.name: field.limit for field in fields if field.limit < math.inf}
        self.fields = np.zeros(len(fields), FIELD)
        names = [field.name for field in fields]
        for field, packed in zip(fields, self.fields, strict=True):
            number_type, offset = row_type[field.name], dict(row_type.fields or ())[field.name][1]
            is_float = number_type == np.float32
            packed["word"], packed["shift"] = offset // 4, 8 * (offset % 4)
            packed["mask"] = 2 ** (8 * number_type.itemsize) - 1
            packed["most"] = min(field.limit / field.step, LARGEST_CODE, packed["mask"])
            packed["least"] = -packed["most"] if is_float else 0
            packed["step"], packed["is_float"], packed["once"] = field.step, is_float, field.once
            packed["slack"], packed["period"] = field.slack / field.step, field.period / field.step
            packed["rate"] = names.index(field.rate) if field.rate else NO_RATE
            packed["codes_a_tick"] = fields[packed["rate"]].step * TICK / field.step

    def check(self, rows: Array) -> None:
        """Raise `ValueError` unless records from a file are within the limits that a client would hold them to."""
        for name, limit in self._limits.items():
            require(abs(rows[name]) <= limit, f"the field {name!r}")


def words_of(rows: Array) -> tuple[Ints, Floats]:
    """Two views of a table, `[row, word]`: as uint32 and as float32."""
    words = rows.view(np.uint32).reshape(len(rows), rows.itemsize // 4)
    return words, words.view(np.float32)


@kernel(_nrt=False)
def encode(fields: Array, words: Ints, floats: Floats, codes: Ints, changed_in: Ints, edition: int) -> None:
    """Bring `codes` `[row, field]` up to date with a table, and note the `edition` in which each row last changed."""
    for row in range(len(words)):
        for index in range(len(fields)):
            field = fields[index]
            if field.is_float:
                value = np.rint(floats[row, field.word] / field.step)
            else:
                value = float(words[row, field.word] >> field.shift & field.mask)
            code = int(min(value, field.most)) if value > field.least else field.least
            if code != codes[row, index]:
                codes[row, index], changed_in[row] = code, edition


@kernel(_nrt=False, forceinline=True)
def decode(field: Any, code: int, words: Ints, floats: Floats, row: int) -> None:
    """Set one field of a table from its code."""
    if field.is_float:
        floats[row, field.word] = code * field.step
    else:
        words[row, field.word] = words[row, field.word] & ~(field.mask << field.shift) | code << field.shift


@kernel(_nrt=False, forceinline=True)
def foreseen(field: Any, index: int, known: Ints, seat: int, ticks: float) -> float:
    """A field's code some ticks after it was known, if its motion is steady. Both ends work it out with this."""
    if field.rate == NO_RATE:
        return float(known[seat, index])
    return float(known[seat, index] + known[seat, field.rate] * field.codes_a_tick * ticks)


@kernel(_nrt=False, forceinline=True)
def shortest(difference: float, period: float) -> float:
    """A difference, the short way round if there is a period."""
    return difference - period * np.rint(difference / period) if period else difference
