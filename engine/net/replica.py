"""A client's copy of one table. It glides to what the server last said, and goes on from there if that was steady."""

from typing import NamedTuple

import msgspec
import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Floats, Ints
from engine.core.kernels import kernel
from engine.net.entries import MALFORMED, TAGS, TICKS_A_SNAPSHOT, read_varint, unfolded
from engine.net.layout import ID, NO_RATE, Layout, decode, foreseen, shortest, words_of
from engine.net.link import ProtocolError
from engine.sim.snapshot import require


class _Copy(NamedTuple):
    words: Ints  # of the table as it is shown
    floats: Floats  # the same
    before: Floats  # a tick earlier
    known: Ints  # [seat, field] of codes
    known_at: Ints  # the server's tick
    due_at: Floats  # the time by which what is shown will have caught up with that
    lively: Bools  # what is shown may differ from tick to tick


class KeptReplica(msgspec.Struct):
    """The bytes of a `_Copy`'s arrays, as far as the last seat."""

    known: bytes
    known_at: bytes
    due_at: bytes
    lively: bytes
    shown: bytes  # only the fields that glide, or that the client works out


class Replica:
    """`rows` is indexed by seat, and has the server's record type. Fields that do not travel are 0."""

    def __init__(self, layout: Layout) -> None:
        self._fields, count = layout.fields, layout.seats
        self._table, self._blended = np.zeros((2, count), layout.row_type)
        words, floats = words_of(self._table)
        self._blended_floats = words_of(self._blended)[1]
        self._copy = _Copy(
            words,
            floats,
            np.zeros_like(floats),
            np.zeros((count, len(layout.fields)), np.int32),
            np.zeros(count, np.int64),
            np.zeros(count),
            np.zeros(count, np.bool_),
        )
        self._smooth = np.flatnonzero(layout.fields["slack"])
        self._own = layout.fields[(layout.fields["slack"] > 0) | layout.fields["once"]]
        self.rows = self._table[:1]  # as far as the last seat that was ever taken

    def check(self, data: Bytes, at: int, count: int) -> int:
        """Where `count` entries end. Raises `ProtocolError` unless they are whole, and within their limits."""
        end, _ = _read(self._fields, self._copy, data, at, count, 0, 0.0, False)
        if end == MALFORMED:
            raise ProtocolError("a snapshot is malformed")
        return end

    def take(self, data: Bytes, at: int, count: int, tick: int, now: float) -> None:
        """Take entries that have been checked, which tell of `tick`. What is shown is of the time `now`."""
        _, extent = _read(self._fields, self._copy, data, at, count, tick, now, True)
        if extent > len(self.rows):
            self.rows = self._table[:extent]

    def advance(self, now: float) -> None:
        """Move what is shown on by a tick."""
        _advance(self._fields, self._smooth, self._copy, len(self.rows), now)

    def postpone(self, ticks: int) -> None:
        """The server's clock has leapt by so many, which is no reason for anybody to have moved."""
        self._copy.known_at[: len(self.rows)] += ticks
        self._copy.due_at[: len(self.rows)] += ticks

    def enliven(self, seat: int) -> None:
        """Say that the caller moves an entity, after each `advance`."""
        self._copy.lively[seat] = True

    def keep(self) -> KeptReplica:
        """For a recording."""
        copy, count = self._copy, len(self.rows)
        arrays = copy.known, copy.known_at, copy.due_at, copy.lively, copy.floats[:count, self._own["word"]]
        return KeptReplica(*(array[:count].tobytes() for array in arrays))

    def resume(self, kept: KeptReplica) -> None:
        """Have a new replica be as another was. Raises `ValueError` unless all is within its limits."""
        copy, fields, due_at = self._copy, self._fields, np.frombuffer(kept.due_at)
        require(0 < (count := len(due_at)) <= len(copy.known), "the number of seats")
        known = np.frombuffer(kept.known, np.int32).reshape(count, len(fields))
        known_at = np.frombuffer(kept.known_at, np.int64).reshape(count)
        shown = np.frombuffer(kept.shown, np.float32).reshape(count, len(self._own))
        require((fields["least"] <= known) & (known <= fields["most"]), "a code")
        require([(times > -(2**34)) & (times < 2**34) for times in (known_at, due_at)], "a time")
        require(abs(shown) <= 2 * self._own["most"] * self._own["step"], "what is shown")
        copy.known[:count], copy.known_at[:count], copy.due_at[:count] = known, known_at, due_at
        for seat in range(count):
            _show(fields, copy, seat, True)
        copy.lively[:count] = np.frombuffer(kept.lively, np.uint8).reshape(count)
        copy.floats[:count, self._own["word"]] = copy.before[:count, self._own["word"]] = shown
        self.rows = self._table[:count]

    def at(self, blend: float) -> Array:
        """The rows, `blend` (0 to 1) of the way from the tick before. The next call reuses the array."""
        count = len(self.rows)
        self._blended_floats[:count] = self._copy.floats[:count]
        _blend(self._fields, self._smooth, self._copy, count, float(blend), self._blended_floats)
        return self._blended[:count]


@kernel(_nrt=False)
def _read(
    fields: Array, copy: _Copy, data: Bytes, at: int, count: int, tick: int, now: float, is_checked: bool
) -> tuple[int, int]:
    """Returns where the entries end, and how many seats they span. Until `is_checked` nothing is changed."""
    extent = 0
    for _ in range(count):
        seat, at = read_varint(data, at)
        tag, at = read_varint(data, at)
        mask, at = read_varint(data, at)
        if at == MALFORMED or seat >= len(copy.known) or mask >> len(fields):
            return MALFORMED, 0
        extent, entity, is_whole = max(extent, seat + 1), copy.known[seat, ID], mask & 1
        # If an entity's first entry was lost, its changes must not be made to the one that had the seat before.
        applies = is_checked and (is_whole or (entity != 0 and entity % TAGS == tag))
        for index in range(len(fields)):
            number, at = read_varint(data, at) if mask >> index & 1 else (0, at)
            if at == MALFORMED or not fields[index].least <= unfolded(number) <= fields[index].most:
                return MALFORMED, 0
            if applies and (is_whole or mask >> index & 1):
                copy.known[seat, index] = unfolded(number)
        if applies:
            _show(fields, copy, seat, copy.known[seat, ID] != entity)
            copy.known_at[seat], copy.due_at[seat] = tick, max(tick, now + TICKS_A_SNAPSHOT - 1)
    return at, extent


@kernel(_nrt=False)
def _show(fields: Array, copy: _Copy, seat: int, is_new: bool) -> None:
    """Set the fields that jump, or all of them for an entity that is new."""
    for word in range(copy.words.shape[1] if is_new else 0):
        copy.words[seat, word] = 0
    for index in range(len(fields)):
        field = fields[index]
        if is_new or not (field.slack or field.once):
            decode(field, copy.known[seat, index], copy.words, copy.floats, seat)
    for word in range(copy.words.shape[1] if is_new else 0):
        copy.before[seat, word] = copy.floats[seat, word]
    copy.lively[seat] = copy.known[seat, ID] != 0


@kernel(_nrt=False)
def _advance(fields: Array, smooth: Ints, copy: _Copy, count: int, now: float) -> None:
    for seat in range(count):
        if not copy.lively[seat]:
            continue
        for word in range(copy.floats.shape[1]):
            copy.before[seat, word] = copy.floats[seat, word]
        horizon = max(copy.due_at[seat], now)
        lively = now < copy.due_at[seat] + 1
        for index in smooth:
            field, shown = fields[index], copy.floats[seat, fields[index].word]
            goal = foreseen(field, index, copy.known, seat, horizon - copy.known_at[seat]) * field.step
            period = field.period * field.step
            shown += shortest(goal - shown, period) / (horizon - now + 1)
            copy.floats[seat, field.word] = shown % period if period else shown
            lively |= field.rate != NO_RATE and copy.known[seat, field.rate] != 0
        copy.lively[seat] = lively


@kernel(_nrt=False)
def _blend(fields: Array, smooth: Ints, copy: _Copy, count: int, blend: float, blended: Floats) -> None:
    for seat in range(count):
        if copy.lively[seat]:
            for index in smooth:
                field = fields[index]
                change = copy.floats[seat, field.word] - copy.before[seat, field.word]
                blended[seat, field.word] -= (1 - blend) * shortest(change, field.period * field.step)
