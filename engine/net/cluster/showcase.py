"""`Showcase`: one table for clients, made from the rows of several blocks."""

from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Array
from engine.sim.entities import Entities, Ids


def opaque(records: Array) -> Array:
    """A view of records as plain bytes, which numpy picks and joins far faster, and with their padding."""
    return records.view(f"V{records.itemsize}")


class Showcase(Entities):
    """An entity keeps its row whichever block it comes from, so a client sees no change when it is handed over."""

    def __init__(self, row_type: np.dtype, capacity: int) -> None:
        super().__init__(row_type, capacity, Ids())

    def show(self, sources: Sequence[Array]) -> None:
        """Hold these records and no others, as far as they fit. Of several with one id, the first counts."""
        table = opaque(self.rows)
        records = np.concatenate([table[:0], *map(opaque, sources)])
        ids, firsts = np.unique(records.view(self.rows.dtype)["id"], return_index=True)
        ids, firsts = ids[ids != 0], firsts[ids != 0]
        _, kept, kept_rows = np.intersect1d(ids, self.used["id"], return_indices=True)
        opaque(self.used).view(np.uint8)[:] = 0
        table[kept_rows] = records[firsts[kept]]
        if len(new := np.delete(firsts, kept)):
            rows = np.flatnonzero(self.rows["id"] == 0)[: len(new)]
            table[rows] = records[new[: len(rows)]]
        self._measure()
