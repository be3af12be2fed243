"""Cuts a level's surfaces into small cells, so that only those in sight are drawn. It makes no GL call."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine.assets.model import Part
from engine.core.arrays import Bools, Floats, Ints
from engine.core.kernels import kernel
from engine.scene.sight import Sight, cylinders_around

CELL_SIDE = 2  # tiles
_BYTES_PER_INDEX = 4


class Cells:
    """The surfaces with their triangles sorted by cell, and the bounds of each cell of each."""

    def __init__(self, surfaces: tuple[Part, ...]) -> None:
        # Walls come first, so that the depth test spares the floors and ceilings that they hide.
        present = [part for part in surfaces if len(part.mesh.triangles)]
        present.sort(key=lambda part: float(np.abs(part.mesh.normals[:, 1]).mean()))
        self.parts: list[Part] = []
        bounds, spans = [np.empty((0, 5), np.float32)], [np.empty((0, 3), np.int64)]
        for number, part in enumerate(present):
            triangles, firsts = _sorted_by_cell(part.mesh.positions, part.mesh.triangles)
            self.parts.append(replace(part, mesh=replace(part.mesh, triangles=triangles)))
            corners = part.mesh.positions[triangles.ravel()]
            bounds.append(
                cylinders_around(np.minimum.reduceat(corners, firsts), np.maximum.reduceat(corners, firsts))
            )
            spans.append(
                np.column_stack(
                    (np.full(len(firsts), number), firsts, np.diff(firsts, append=triangles.size))
                )
            )
        self._bounds, self._spans = np.concatenate(bounds), np.concatenate(spans)
        self._counts, self._offsets = (
            np.empty(len(self._spans), np.int32),
            np.empty(len(self._spans), np.intp),
        )

    def runs_in(self, sight: Sight) -> list[tuple[int, Ints, Ints]]:
        """For each part that shows: its number, and the index counts and byte offsets to draw."""
        starts = np.empty(len(self.parts) + 1, np.int64)
        _join_runs(sight.sees(self._bounds), self._spans, self._counts, self._offsets, starts)
        return [
            (number, self._counts[first:end], self._offsets[first:end])
            for number, (first, end) in enumerate(pairwise(starts.tolist()))
            if end > first
        ]


def _sorted_by_cell(positions: Floats, triangles: Ints) -> tuple[Ints, Ints]:
    """The triangles in order of cell, and the place of each cell's first index."""
    middles = (positions[triangles[:, 0]] + positions[triangles[:, 1]] + positions[triangles[:, 2]]) / 3
    column, row = np.floor(middles[:, ::2] / CELL_SIDE).astype(np.int64).T
    cells = row * 2**20 + column
    order = np.argsort(cells, kind="stable")
    return triangles[order], 3 * np.flatnonzero(np.diff(cells[order], prepend=cells.min() - 1))


@kernel
def _join_runs(seen: Bools, spans: Ints, counts: Ints, offsets: Ints, starts: Ints) -> None:
    """Join neighbouring seen `spans` (part, first index, index count) into runs, and note where each part's start."""
    runs = cell = 0
    for part in range(len(starts)):
        starts[part] = runs
        open_run = False
        while cell < len(spans) and spans[cell, 0] == part:
            if seen[cell] and not open_run:
                counts[runs], offsets[runs] = 0, spans[cell, 1] * _BYTES_PER_INDEX
                runs += 1
            open_run = seen[cell]
            if open_run:
                counts[runs - 1] += spans[cell, 2]
            cell += 1
