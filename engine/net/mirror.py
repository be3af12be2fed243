"""What a server believes that one client has of one table, and so what to send it next.

Each entity that the client is shown has a seat: its row in the client's table. An entity is sent when what the client
foresees of it is out by more than its slack, which widens with distance. The worst go first.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Floats, Ints
from engine.core.kernels import kernel
from engine.net.entries import LONGEST_VARINT, OWN_SEAT, TAGS, folded, write_varint
from engine.net.layout import ID, NO_RATE, Layout, encode, foreseen, shortest, words_of

NOWHERE = -1
DOUBLE_SLACK_AT = 12.0  # metres from the player
PATIENCE = 180  # ticks after which any difference is sent, however small
NEWS = 1000.0  # the urgency, close by, of what cannot be foreseen


class Edition:
    """A table as codes, made once for all clients."""

    def __init__(self, layout: Layout, rows: Array) -> None:
        self.layout, self.rows = layout, rows
        self.codes = np.zeros((len(rows), len(layout.fields)), np.int32)
        self.changed_in = np.zeros(len(rows), np.int64)
        self.number = self.extent = 0  # rows from the extent on have never been used
        self._words, self._floats = words_of(rows)

    def renew(self, used: int) -> None:
        """Read the table, whose rows from `used` on are empty."""
        self.number, self.extent = self.number + 1, max(self.extent, used)
        table = self._words[: self.extent], self._floats[: self.extent]
        encode(self.layout.fields, *table, self.codes, self.changed_in, self.number)


class _Seats(NamedTuple):
    of_row: Ints  # or `NOWHERE`
    row: Ints  # or `NOWHERE`
    told: Ints  # [seat, field] of codes
    told_at: Ints  # the tick
    settled_in: Ints  # the last edition in which the client had it exactly, and at rest
    doubtful: Bools  # the client may have anything there


class Mirror:
    """`survey` finds what is due, and `write` sends it a datagram at a time."""

    def __init__(self, edition: Edition) -> None:
        self._edition, count = edition, edition.layout.seats
        self._seats = _Seats(
            np.full(len(edition.rows), NOWHERE, np.int32),
            np.full(count, NOWHERE, np.int32),
            np.zeros((count, edition.codes.shape[1]), np.int32),
            np.zeros(count, np.int64),
            np.zeros(count, np.int64),
            np.zeros(count, np.bool_),
        )
        self._urgency = np.zeros(count)
        self.due: Ints = np.zeros(0, np.intp)  # seats, the most urgent first

    def survey(self, near: Bools, own_row: int, eye: tuple[float, float], tick: int) -> None:
        """Seat the entities whose slots are `near`, and no others. `own_row` is the player's, or `NOWHERE`."""
        edition, seats = self._edition, self._seats
        rows, fields = edition.rows[: edition.extent], edition.layout.fields
        _seat(seats, edition.codes, near.take(rows["slot"], mode="clip"), own_row)
        away = np.hypot(rows["x"] - np.float32(eye[0]), rows["z"] - np.float32(eye[1]))
        _weigh(fields, seats, edition.codes, edition.changed_in, edition.number, away, tick, self._urgency)
        due = np.flatnonzero(self._urgency >= 1)
        self.due = due[np.argsort(-self._urgency[due])]

    def write(self, data: Bytes, at: int, limit: int, tick: int) -> tuple[Ints, int]:
        """Write entries from `at`, ending by `limit`. Returns their seats, and where they end.

        `data` must have room for one `longest_entry` beyond that.
        """
        edition = self._edition
        count, at = _write(edition.layout.fields, self._seats, edition.codes, self.due, tick, data, at, limit)
        sent, self.due = self.due[:count], self.due[count:]
        return sent, at

    def doubt(self, seats: Ints) -> None:
        """These were in a datagram that was lost, so send them whole."""
        self._seats.doubtful[seats] = True


def longest_entry(layout: Layout) -> int:
    """In bytes."""
    return LONGEST_VARINT * (3 + len(layout.fields))


@kernel(_nrt=False)
def _seat(seats: _Seats, codes: Ints, is_near: Bools, own_row: int) -> None:
    for row in range(len(is_near)):
        seat = seats.of_row[row]
        if seat != NOWHERE and not (is_near[row] and codes[row, ID]):
            seats.of_row[row] = seats.row[seat] = NOWHERE
    free = OWN_SEAT + (own_row != NOWHERE)
    for row in range(len(is_near)):
        if seats.of_row[row] == NOWHERE and is_near[row] and codes[row, ID]:
            while free < len(seats.row) and seats.row[free] != NOWHERE:
                free += 1
            seat = OWN_SEAT if row == own_row else free
            if seat < len(seats.row):
                seats.of_row[row], seats.row[seat], seats.settled_in[seat] = seat, row, 0


@kernel(_nrt=False)
def _weigh(
    fields: Array,
    seats: _Seats,
    codes: Ints,
    changed_in: Ints,
    edition: int,
    away: Floats,
    tick: int,
    urgency: Floats,
) -> None:
    """An urgency of 1 or more is due."""
    for seat in range(len(seats.row)):
        row, told = seats.row[seat], seats.told
        if row == NOWHERE:
            urgency[seat] = NEWS if told[seat, ID] or seats.doubtful[seat] else 0.0
            continue
        if seats.settled_in[seat] >= changed_in[row] and not seats.doubtful[seat]:
            urgency[seat] = 0.0
            continue
        age, worst, is_moving = tick - seats.told_at[seat], NEWS * seats.doubtful[seat], False
        for index in range(len(fields)):
            field = fields[index]
            if field.slack:
                error = shortest(codes[row, index] - foreseen(field, index, told, seat, age), field.period)
                worst = max(worst, math.fabs(error) / field.slack)
                is_moving |= field.rate != NO_RATE and told[seat, field.rate] != 0
            elif codes[row, index] != told[seat, index] and not field.once:
                worst = max(worst, NEWS)
        waited = age / PATIENCE if 0 < worst < NEWS else 0.0
        urgency[seat] = min(worst, NEWS) / (1 + away[row] / DOUBLE_SLACK_AT) + waited
        if not (worst or is_moving):
            seats.settled_in[seat] = edition


@kernel(_nrt=False)
def _write(
    fields: Array, seats: _Seats, codes: Ints, due: Ints, tick: int, data: Bytes, at: int, limit: int
) -> tuple[int, int]:
    for count in range(len(due)):
        seat = due[count]
        row, told = seats.row[seat], seats.told
        entity = codes[row, ID] if row != NOWHERE else 0
        is_whole = seats.doubtful[seat] or entity != told[seat, ID]
        mask = int(is_whole)
        for index in range(1, len(fields) if entity else 0):
            if is_whole:
                mask |= (codes[row, index] != 0) << index
            elif not fields[index].once:
                mask |= (codes[row, index] != told[seat, index]) << index
        end = write_varint(data, write_varint(data, write_varint(data, at, seat), entity % TAGS), mask)
        for index in range(len(fields)):
            if mask >> index & 1:
                end = write_varint(data, end, folded(codes[row, index] if entity else 0))
        if end > limit:
            return count, at
        for index in range(len(fields)):
            told[seat, index] = codes[row, index] if entity else 0
        at, seats.told_at[seat], seats.doubtful[seat] = end, tick, False
    return len(due), at
