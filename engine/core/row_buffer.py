"""A list of records that kernels can add to, with no allocation."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array


class RowBuffer(NamedTuple):
    """Room for a fixed number of rows, of which the first `used[0]` are filled."""

    rows: Array
    used: Array  # one int32, so that kernels can change it

    @staticmethod
    def with_room_for(capacity: int, row_type: np.dtype) -> "RowBuffer":
        """An empty buffer."""
        return RowBuffer(np.zeros(capacity, row_type), np.zeros(1, np.int32))

    def drain(self) -> Array:
        """The rows so far, valid until the next is added. The buffer is left empty."""
        rows = self.rows[: self.used[0]]
        self.used[0] = 0
        return rows
