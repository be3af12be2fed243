"""The cells of every chunk on the GPU: which to draw, and at which level of detail. It makes no GL call.

A cell that changes level is drawn at both for a moment, each in the pixels of a fine pattern that the other leaves.
Being absent is a fourth level, so one chunk gives way to another in the same manner.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Floats, Ints
from engine.core.kernels import kernel
from engine.scene.outdoors.chunk import FAR, MIDDLE, NEAR, Chunk
from engine.scene.sight import Sight, cylinders_around

ABSENT = 3
FADE_FRAMES, DRAWS_A_SHARE = 16, 12
STICKINESS = 1.12  # a cell keeps a level this much farther out than it takes it, so that it does not flicker

_CELL = np.dtype(
    [
        ("runs", np.int32, (4, 2)),
        ("chunk", np.int32),
        ("level", np.int32),
        ("earlier", np.int32),  # the level that it is fading from
        ("fade", np.int32),  # frames into that, up to FADE_FRAMES
        ("is_leaving", np.int32),
    ]
)
_CHUNK, _FADE, _DISTANCE, _FIRST, _COUNT = range(5)  # the columns of a list of runs


class Draw(NamedTuple):
    """Runs of one chunk's triangles, as `glMultiDrawElements` takes them."""

    chunk: int
    fade: float  # 0 if whole; else the share of pixels that it has, or if negative, that it has lost
    index_counts: bytes
    byte_offsets: bytes
    triangles: int


class CellTable:
    """Chunks are known here by number."""

    def __init__(self, ranges: tuple[float, float]) -> None:
        """`ranges` are the metres out to which the near and middle levels are drawn."""
        self._ranges = ranges
        self._cells, self._bounds = np.empty(0, _CELL), np.empty((0, 5), np.float32)

    def add(self, number: int, chunk: Chunk) -> None:
        """It begins to fade in."""
        cells = np.zeros(len(chunk.boxes), _CELL)
        cells["runs"][:, :ABSENT], cells["chunk"] = chunk.runs, number
        cells["level"], cells["fade"] = ABSENT, FADE_FRAMES
        self._cells = np.concatenate((self._cells.view(np.int32), cells.view(np.int32))).view(_CELL)
        self._bounds = np.concatenate((self._bounds, cylinders_around(chunk.boxes[:, 0], chunk.boxes[:, 1])))

    def dismiss(self, number: int) -> None:
        """It begins to fade out, and is gone in `FADE_FRAMES`."""
        self._cells["is_leaving"][self._cells["chunk"] == number] = True

    def remove(self, number: int) -> None:
        """Forget it."""
        kept = np.flatnonzero(self._cells["chunk"] != number)
        self._cells, self._bounds = self._cells.take(kept), self._bounds.take(kept, axis=0)

    def draws_in(self, sight: Sight, eye: Floats, at_once: bool) -> list[Draw]:
        """Take a frame's step in every fade, or finish them `at_once`. Whole cells come first, near to far."""
        runs = np.empty((2 * len(self._cells), 5), np.int64)
        seen, place = sight.sees(self._bounds), tuple(eye.astype(float).tolist())
        runs = runs[: _choose(self._cells, self._bounds, seen, place, self._ranges, at_once, runs)]
        draws = _grouped(runs[np.lexsort((runs[:, _DISTANCE], runs[:, _CHUNK], runs[:, _FADE]))])
        return [draw for _, draw in sorted(draws, key=lambda pair: (pair[1].fade != 0, pair[0]))]

    def casters(self, world_to_map: Floats, level: int | None) -> Ints:
        """The runs of the cells that a shadow map covers, for `draws_of`. With no `level`, as they were last drawn."""
        runs = np.empty((len(self._cells), 5), np.int64)
        return runs[: _cover(self._cells, self._bounds, world_to_map, -1 if level is None else level, runs)]


def draws_of(runs: Ints) -> list[Draw]:
    """As few as will do."""
    return [draw for _, draw in _grouped(runs)]


def shares_of(runs: Ints, triangles: int) -> list[Ints]:
    """The runs, cut into shares of about that many triangles, or of `DRAWS_A_SHARE` chunks if that comes first."""
    costs = runs[:, _COUNT].copy()
    costs[_changes(runs[:, _CHUNK])] += triangles // DRAWS_A_SHARE
    return np.split(runs, _changes(np.cumsum(costs) // triangles))


def _changes(values: Array) -> list[int]:
    return [index + 1 for index in (values[1:] != values[:-1]).nonzero()[0].tolist()]


def _grouped(runs: Ints) -> list[tuple[int, Draw]]:
    """Neighbours that share a chunk and a fade become one draw, which comes with the distance to its first."""
    counts, offsets = (3 * runs[:, _COUNT]).astype(np.int32).tobytes(), (12 * runs[:, _FIRST]).tobytes()
    edges = [0, *_changes(runs[:, _CHUNK] * 4 * FADE_FRAMES + runs[:, _FADE]), len(runs)] if len(runs) else []
    heads, sizes = runs[edges[:-1]].tolist(), runs[:, _COUNT].tolist()
    return [
        (
            head[_DISTANCE],
            Draw(
                head[_CHUNK],
                head[_FADE] / FADE_FRAMES,
                counts[4 * start : 4 * end],
                offsets[8 * start : 8 * end],
                sum(sizes[start:end]),
            ),
        )
        for head, (start, end) in zip(heads, itertools.pairwise(edges), strict=True)
    ]


@kernel(_nrt=False)
def _choose(
    cells: Array,
    bounds: Floats,
    seen: Bools,
    eye: tuple[float, float, float],
    ranges: tuple[float, float],
    at_once: bool,
    runs: Ints,
) -> int:
    """Fill `runs`, and say how many there are."""
    count = 0
    for index in range(len(cells)):
        cell, east, south = cells[index], bounds[index, 0] - eye[0], bounds[index, 2] - eye[2]
        away = max(math.sqrt(east * east + south * south) - bounds[index, 3], 0.0)
        above = max(abs(bounds[index, 1] - eye[1]) - bounds[index, 4], 0.0)
        distance = math.sqrt(away * away + above * above)
        wanted = ABSENT if cell.is_leaving else _level_at(distance, cell.level, ranges)
        if wanted != cell.level and (cell.fade == FADE_FRAMES or cell.is_leaving or at_once):
            cell.earlier, cell.level, cell.fade = cell.level, wanted, 0
        cell.fade = min(cell.fade + 1, FADE_FRAMES) if seen[index] and not at_once else FADE_FRAMES
        if seen[index]:
            count = _add_run(runs, count, cell, cell.level, cell.fade % FADE_FRAMES, distance)
            if cell.fade < FADE_FRAMES:
                count = _add_run(runs, count, cell, cell.earlier, -cell.fade, distance)
    return count


@kernel(_nrt=False, forceinline=True)
def _level_at(distance: float, present: int, ranges: tuple[float, float]) -> int:
    if distance < ranges[NEAR] * (STICKINESS if present <= NEAR else 1.0):
        return NEAR
    return MIDDLE if distance < ranges[MIDDLE] * (STICKINESS if present <= MIDDLE else 1.0) else FAR


@kernel(_nrt=False)
def _cover(cells: Array, bounds: Floats, world_to_map: Floats, level: int, runs: Ints) -> int:
    count, scale = 0, math.sqrt(world_to_map[0, 0] ** 2 + world_to_map[0, 1] ** 2 + world_to_map[0, 2] ** 2)
    for index in range(len(cells)):
        cell, reach = cells[index], 1 + scale * math.hypot(bounds[index, 3], bounds[index, 4])
        is_covered = not cell.is_leaving
        for row in range(2):
            place = world_to_map[row, 3]
            for axis in range(3):
                place += world_to_map[row, axis] * bounds[index, axis]
            is_covered &= abs(place) < reach
        if is_covered:
            count = _add_run(runs, count, cell, level if level >= 0 else cell.level, 0, 0.0)
    return count


@kernel(_nrt=False)
def _add_run(runs: Ints, count: int, cell: np.record, level: int, fade: int, distance: float) -> int:
    runs[count, _CHUNK], runs[count, _FADE], runs[count, _DISTANCE] = cell.chunk, fade, int(distance)
    runs[count, _FIRST], runs[count, _COUNT] = cell.runs[level, 0], cell.runs[level, 1]
    return count + (cell.runs[level, 1] > 0)
