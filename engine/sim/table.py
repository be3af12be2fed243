"""Entity tables: named tuples of equally long numpy columns, which kernels take whole."""

import zlib
from typing import Any, TypeVar

import numpy as np

from engine.core.arrays import Array

Table = TypeVar("Table", bound=tuple[Any, ...])


def joined(*tables: Table) -> Table:
    """A new table with the rows of each of `tables` in turn. With one table, a copy."""
    return type(tables[0])(*map(np.concatenate, zip(*tables, strict=True)))


def hash_columns(*columns: Array) -> int:
    """A CRC-32 over contiguous arrays, to tell when two runs have parted."""
    checksum = 0
    for column in columns:
        checksum = zlib.crc32(column.data, checksum)
    return checksum
