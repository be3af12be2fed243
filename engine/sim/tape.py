"""`Tape`: rows that are only ever added to, such as one for each tick, and that snapshots keep cheaply."""

import itertools
import zlib
from collections.abc import Mapping

import numpy as np

from engine.core.arrays import Array
from engine.sim.snapshot import Columns, Snapshot, columns_of, fill, pack, require, unpack

CHUNK_ROWS = 1024


class Tape:
    """A growing array of records. A snapshot holds it in chunks, of which only the last ever changes."""

    def __init__(self, name: str, row_type: np.dtype) -> None:
        """`name` begins the names of its parts in a snapshot."""
        self._name = name
        self.buffer = np.zeros(CHUNK_ROWS, row_type)  # the rows, and then spare room; replaced as it grows
        self._used = self._checked = self._checksum = 0
        self._full_chunks: Snapshot = {}

    def __len__(self) -> int:
        return self._used

    @property
    def rows(self) -> Array:
        """A view of the rows so far."""
        return self.buffer[: self._used]

    def extend(self, count: int = 1) -> int:
        """Add rows of zeros for the caller to fill at once, and return the index of the first."""
        first, self._used = self._used, self._used + count
        while self._used > len(self.buffer):
            self.buffer = np.concatenate((self.buffer, np.zeros_like(self.buffer)))
        return first

    def checksum(self) -> int:
        """A CRC-32 of all rows. It reads only those added since the last call."""
        self._checksum = zlib.crc32(self.buffer[self._checked : self._used].tobytes(), self._checksum)
        self._checked = self._used
        return self._checksum

    def parts(self) -> Snapshot:
        """The chunks. A full one is packed only once, and the last is never full."""
        last = self._used // CHUNK_ROWS
        for chunk in range(len(self._full_chunks), last):
            self._full_chunks |= self._packed(chunk)
        return self._full_chunks | self._packed(last)

    def load(self, snapshot: Mapping[str, bytes]) -> None:
        """Fill an empty tape from its parts, or raise `ValueError`."""
        for chunk in itertools.count():
            stored = unpack(snapshot, f"{self._name}/{chunk}", Columns)
            count = max((column.size for column in stored.values()), default=0)
            require(count <= CHUNK_ROWS, f"the length of {self._name}")
            first = self.extend(count)
            fill(columns_of(self.rows[first:]), stored)
            if count < CHUNK_ROWS:
                return

    def _packed(self, chunk: int) -> Snapshot:
        rows = self.rows[chunk * CHUNK_ROWS : (chunk + 1) * CHUNK_ROWS]
        return {f"{self._name}/{chunk}": pack(columns_of(rows))}
