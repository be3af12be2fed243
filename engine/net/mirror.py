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
        self.places = np.zeros((len(rows), 3), np.float32)  # slot, x and z, close together for `_seat`

    def renew(self, used: int) -> None:
        """Read the table, whose rows from `used` on are empty."""
        self.number, self.extent = self.number + 1, max(self.extent, used)
        table = self._words[: self.extent], self._floats[: self.extent]
        encode(self.layout.fields, *table, self.codes, self.changed_in, self.number)
        rows, places = self.rows[: self.extent], self.places[: self.extent]
        places[:, 0] = np.where(rows["id"], rows["slot"], NOWHERE)
        places[:, 1], places[:, 2] = rows["x"], rows["z"]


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
        self._urgency, self._found = np.zeros(count), np.zeros(count, np.intp)
        self.due: Ints = np.zeros(0, np.intp)  # seats, the most urgent first

    def survey(self, near: Bools, own_row: int, eye: tuple[float, float], tick: int) -> None:
        """Seat the entities whose slots are `near`, and no others. `own_row` is the player's, or `NOWHERE`."""
        edition, found = self._edition, self._found
        table = edition.layout.fields, edition.codes, edition.changed_in, edition.places[: edition.extent]
        count = _survey(*table, edition.number, self._seats, near, own_row, *eye, tick, self._urgency, found)
        self.due = found[self._urgency[:count].argsort()[::-1]]

    def presume(self, shown: bytes, own_row: int) -> None:
        """Before the first survey: the client has these ids in its seats. Those that are here keep them."""
        edition, seats = self._edition, self._seats
        ids = np.frombuffer(shown, "<i4", min(len(shown) // 4, len(seats.row)))
        _, taken, rows = np.intersect1d(ids, edition.codes[: edition.extent, ID], return_indices=True)
        keeps = (ids[taken] != 0) & (rows != own_row) & ((taken != OWN_SEAT) | (own_row == NOWHERE))
        seats.of_row[rows[keeps]], seats.row[taken[keeps]] = taken[keeps], rows[keeps]
        seats.doubtful[: len(ids)] = ids != 0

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
def _seat(seats: _Seats, places: Floats, near: Bools, own_row: int) -> None:
    free = OWN_SEAT + (own_row != NOWHERE)
    for row in range(len(places)):
        seat, slot = seats.of_row[row], int(places[row, 0])
        is_near = slot != NOWHERE and near[slot]
        if seat != NOWHERE and not is_near:
            seats.of_row[row] = seats.row[seat] = NOWHERE
        elif seat == NOWHERE and is_near:
            while free < len(seats.row) and seats.row[free] != NOWHERE:
                free += 1
            seat = OWN_SEAT if row == own_row else free
            if seat < len(seats.row):
                seats.of_row[row], seats.row[seat], seats.settled_in[seat] = seat, row, 0


@kernel(_nrt=False)
def _survey(
    fields: Array,
    codes: Ints,
    changed_in: Ints,
    places: Floats,
    edition: int,
    seats: _Seats,
    near: Bools,
    own_row: int,
    eye_x: float,
    eye_z: float,
    tick: int,
    urgencies: Floats,
    found: Ints,
) -> int:
    """List the seats that are due, which are those with an urgency of 1 or more, and count them."""
    _seat(seats, places, near, own_row)
    count = 0
    for seat in range(len(seats.row)):
        row, urgency = seats.row[seat], 0.0
        if row == NOWHERE:
            urgency = NEWS if seats.told[seat, ID] or seats.doubtful[seat] else 0.0
        elif seats.settled_in[seat] < changed_in[row] or seats.doubtful[seat]:
            age = tick - seats.told_at[seat]
            worst, is_moving = _error(fields, codes, row, seats, seat, age)
            away = math.sqrt((places[row, 1] - eye_x) ** 2 + (places[row, 2] - eye_z) ** 2)
            urgency = worst / (1 + away / DOUBLE_SLACK_AT) + (age / PATIENCE if 0 < worst < NEWS else 0.0)
            if not (worst or is_moving):
                seats.settled_in[seat] = edition
        if urgency >= 1:
            urgencies[count], found[count] = urgency, seat
            count += 1
    return count


@kernel(_nrt=False, forceinline=True)
def _error(fields: Array, codes: Ints, row: int, seats: _Seats, seat: int, age: int) -> tuple[float, bool]:
    """How many slacks the client is out by, up to `NEWS`, and whether it has the entity moving."""
    told, worst, is_moving = seats.told, NEWS * seats.doubtful[seat], False
    for index in range(len(fields)):
        field = fields[index]
        if codes[row, index] == told[seat, index] and field.rate == NO_RATE:
            continue
        if field.slack:
            error = shortest(codes[row, index] - foreseen(field, index, told, seat, age), field.period)
            worst = max(worst, math.fabs(error) / field.slack)
            is_moving |= field.rate != NO_RATE and told[seat, field.rate] != 0
        elif not field.once:
            worst = NEWS
    return min(worst, NEWS), is_moving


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
