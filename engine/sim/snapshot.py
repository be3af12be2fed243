"""The parts of a snapshot: MessagePack, with every value under a name, and arrays as their bytes.

A reader ignores names that it does not know, and keeps its defaults for those that are missing, so a later
release can add to a state. Whatever is wrong with a part raises `ValueError`.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.core.errors import UserError

Snapshot = dict[str, bytes]
Columns = dict[str, Array]
Part = TypeVar("Part")

NUMBER_TYPES = ("|b1", "|u1", "|i1", "<u2", "<i2", "<u4", "<i4", "<i8", "<f4", "<f8")


class _PackedArray(msgspec.Struct):
    type: str
    shape: list[int]
    data: bytes


def pack(value: Any) -> bytes:
    """One part, from structs, dataclasses, plain data and numpy's arrays and numbers."""
    return msgspec.msgpack.encode(value, enc_hook=_plain)


def unpack(snapshot: Mapping[str, bytes], name: str, part_type: type[Part]) -> Part:
    """The part of this name, checked against its type. Its arrays are new, and hold only finite numbers."""
    if name not in snapshot:
        raise ValueError(f"the part {name!r} is missing")
    try:
        return msgspec.msgpack.decode(snapshot[name], type=part_type, dec_hook=_array)
    except (msgspec.DecodeError, UnicodeError, RecursionError, UserError) as fault:
        raise ValueError(f"the part {name!r} is damaged: {fault}") from None


def columns_of(rows: Array) -> Columns:
    """Each field of a record array, as a view."""
    return {name: rows[name] for name in rows.dtype.names or ()}


def fill(columns: Columns, stored: Columns) -> None:
    """Copy into each of `columns` the stored one of its name, if any, which must be of its type and shape."""
    for name, column in columns.items():
        values = stored.get(name, column)
        require((values.dtype, values.shape) == (column.dtype, column.shape), f"the column {name!r}")
        column[...] = values


def require(is_sound: object, what: str) -> None:
    """Refuse a snapshot unless `is_sound`, or all of it if it is an array."""
    if not np.all(np.asarray(is_sound)):
        raise ValueError(f"{what} cannot be as stored")


def _plain(value: Array | np.generic) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    return _PackedArray(value.dtype.str, list(value.shape), value.tobytes())


def _array(_: type, value: Any) -> Array:
    packed = msgspec.convert(value, _PackedArray)
    require(packed.type in NUMBER_TYPES, "an array's type")
    array = np.frombuffer(packed.data, packed.type).reshape(packed.shape)
    if array.dtype == np.bool_:
        return np.array(array.view(np.uint8), np.bool_)  # kernels take any other byte than 0 or 1 badly
    require(np.isfinite(array), "a number")
    return array.copy()
