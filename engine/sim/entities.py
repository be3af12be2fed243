"""`Entities`: a table of records that come and go, and can be put away and taken back a few at a time."""

import math
from collections.abc import Callable
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Array, Ints
from engine.sim.snapshot import NUMBER_TYPES, require, unpack

LARGEST_ID = 2**31 - 1
LARGEST_NUMBER = 1e9  # in a stored field of floats, so that no sum or product of a few overflows

_Small = Annotated[int, msgspec.Meta(ge=0, lt=2**16)]
_Fields = dict[str, tuple[str, list[_Small], _Small]]  # the type, shape and offset of each


class Ids:
    """Hands out numbers that no entity of any table has had. 0 means none."""

    def __init__(self) -> None:
        self.last = 0
        self.lane, self.lanes = 0, 1  # those who number one world each keep to their own remainder

    def take(self, count: int) -> Ints:
        """The next few."""
        first = self.last + 1 + (self.lane - self.last - 1) % self.lanes
        if count:
            self.last = first + (count - 1) * self.lanes
        return np.arange(first, first + count * self.lanes, self.lanes)


class _Records(msgspec.Struct):
    """They describe themselves, so that a release with more fields, or fewer, can read them."""

    fields: _Fields
    size: _Small
    data: bytes


class _Stored(msgspec.Struct):
    rows: list[Annotated[int, msgspec.Meta(ge=0, lt=2**31)]]
    parts: dict[str, _Records]


class _Part:
    """One array of records, with views of its bytes, which numpy copies and sums far faster."""

    def __init__(self, row_type: np.dtype, capacity: int) -> None:
        self._words = np.zeros(math.ceil(capacity * row_type.itemsize / 4), np.uint32)
        self._weights = (2 * np.arange(len(self._words), dtype=np.uint32) + 1) * np.uint32(0x9E3779B1)
        flat = self._words.view(np.uint8)[: capacity * row_type.itemsize]
        self.rows, self.bytes = flat.view(row_type), flat.reshape(capacity, -1)
        self._fields: _Fields = {
            name: (field[0].base.str, list(field[0].shape), field[1])
            for name, field in (row_type.fields or {}).items()
        }

    def checksum(self, count: int) -> int:
        words = math.ceil(count * self.rows.itemsize / 4)
        return int(np.einsum("i,i", self._words[:words], self._weights[:words]))

    def stored(self, rows: Ints) -> _Records:
        return _Records(self._fields, self.rows.itemsize, self.bytes[rows].tobytes())

    def restored(self, stored: _Records | None, count: int) -> Array:
        """New records. Fields that were not stored are 0."""
        records = np.zeros(count, self.rows.dtype)
        if stored is None or not count:
            return records
        require(len(stored.data) == count * stored.size, "the number of records")
        for name in stored.fields.keys() & self._fields.keys():
            number_type, shape, offset = stored.fields[name]
            require(number_type in NUMBER_TYPES and shape == self._fields[name][1], f"the field {name!r}")
            cell = np.dtype((number_type.replace("b", "u"), tuple(shape)))
            require(offset + cell.itemsize <= stored.size, f"the field {name!r}")
            values = np.ndarray(count, cell, stored.data, offset, (stored.size,))
            require(values.dtype.kind != "f" or abs(values).max() <= LARGEST_NUMBER, f"a number in {name!r}")
            records[name] = values
        return records


class Entities:
    """An entity keeps its row while it is in the table. A row whose `id` is 0 is empty, and all zeros."""

    def __init__(self, row_type: np.dtype, capacity: int, ids: Ids) -> None:
        """`row_type` has a field `id`, and only numbers or arrays of them."""
        self._ids, self._parts = ids, {"": _Part(row_type, capacity)}
        self.rows = self._parts[""].rows
        self.used = self.rows[:0]  # as far as the last that is not empty

    def beside(self, name: str, row_type: np.dtype) -> Array:
        """More fields for each row, in an array of their own, which is cleared, stored and summed with the rest."""
        self._parts[name] = _Part(row_type, len(self.rows))
        return self._parts[name].rows

    def add(self, count: int) -> Ints:
        """The rows of new entities, which have only their ids. There are fewer if the table is full."""
        rows = np.flatnonzero(self.rows["id"] == 0)[:count]
        self.rows["id"][rows] = self._ids.take(len(rows))
        self._measure()
        return rows

    def remove(self, rows: ArrayLike) -> None:
        """Empty these rows."""
        for part in self._parts.values():
            part.bytes[np.asarray(rows, np.intp)] = 0
        self._measure()

    def row_of(self, entity_id: int) -> int | None:
        """None if it is not in the table."""
        rows = np.flatnonzero(self.used["id"] == entity_id)
        return int(rows[0]) if entity_id and len(rows) else None

    def put_away(self, rows: ArrayLike) -> bytes:
        """These entities as plain data. They stay in the table."""
        rows = np.asarray(rows, np.intp)
        parts = {name: part.stored(rows) for name, part in self._parts.items()}
        return msgspec.msgpack.encode(_Stored(rows.tolist(), parts))

    def look_at(self, data: bytes) -> Array:
        """The records that `put_away` stored, outside the table. Raises `ValueError` if they are damaged."""
        stored = unpack({"entities": data}, "entities", _Stored)
        require(len(stored.rows) <= len(self.rows), "the number of entities")
        return self._parts[""].restored(stored.parts.get(""), len(stored.rows))

    def take_back(self, data: bytes, check: Callable[[Array], None] = lambda records: None) -> Ints:
        """Add what `put_away` stored, and return the rows: the same as before, if those are all empty.

        If the data is damaged, there is no room, or `check` raises it, `ValueError` leaves the table as it was.
        """
        stored = unpack({"entities": data}, "entities", _Stored)
        rows, empty = np.array(stored.rows, np.intp), np.flatnonzero(self.rows["id"] == 0)
        require(len(rows) <= len(empty), "the number of entities")
        records = {
            name: part.restored(stored.parts.get(name), len(rows)) for name, part in self._parts.items()
        }
        ids = records[""]["id"].tolist()
        is_new = len(set(ids)) == len(ids) and set(ids).isdisjoint(self.used["id"].tolist())
        require(is_new and all(0 < each <= self._ids.last for each in ids), "an id")
        check(records[""])
        if len(set(stored.rows).intersection(empty.tolist())) < len(rows):
            rows = empty[: len(rows)]
        for name, part in self._parts.items():
            part.bytes[rows] = records[name].view(np.uint8).reshape(len(rows), part.rows.itemsize)
        self._measure()
        return rows

    def checksum(self) -> int:
        """Of every field of every row. A change to any one number changes it."""
        return sum(part.checksum(len(self.used)) for part in self._parts.values()) % 2**32

    def _measure(self) -> None:
        taken = np.flatnonzero(self.rows["id"])
        self.used = self.rows[: taken[-1] + 1 if len(taken) else 0]
