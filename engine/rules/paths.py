"""The ways of those that `<seek>`. What is kept here only saves time: the same step is chosen without it."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.nav import NavGrid
from engine.rules.acts import NO_ROWS
from engine.rules.kernels.seeking import Chart, choose_tiles, close_tiles
from engine.rules.kernels.stepping import TESTS_A_WORK
from engine.rules.properties import GLIDING

if TYPE_CHECKING:
    from engine.rules.world import World

KEPT_TILES = 2**23  # in all the fields
SPARE_FLOODS = 4  # in one `<seek>`, for goals with one seeker, in the hope that they are asked for again
_BESIDE = np.array(((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)))


class _Atlas:
    """A chart, whose oldest field makes room for the next."""

    def __init__(self, tiles: Bools, kept_tiles: int) -> None:
        self._grid, self._floods = NavGrid(tiles), 0
        fields = np.empty((min(max(kept_tiles // tiles.size, 1), tiles.size), *tiles.shape), np.float32)
        self._goals = [-1] * len(fields)
        self.chart = Chart(tiles, self._grid.tables, fields, np.full(tiles.size, -1))

    def flood(self, goal: int) -> None:
        """A goal that is itself solid is sought through the tiles beside it."""
        tiles, _, fields, slots = self.chart
        slot, (y, x) = self._floods % len(fields), divmod(goal, tiles.shape[1])
        if self._goals[slot] >= 0:
            slots[self._goals[slot]] = -1
        self._grid.flood(np.add(_BESIDE[:1] if tiles[y, x] else _BESIDE, (x, y)), np.inf, fields[slot])
        self._goals[slot], slots[goal], self._floods = goal, slot, self._floods + 1


class Paths:
    """Seekers with one goal share one field. One that is alone first tries a search, which is quicker."""

    def __init__(self, world: "World", blocked_by: Bools) -> None:
        self._world, self._blocked_by = world, blocked_by
        # Types with the same blockers share a chart, which is known by the first of them.
        _, first, alike = np.unique(blocked_by, axis=0, return_index=True, return_inverse=True)
        self._chart_of = first[alike.ravel()]
        self._atlases: dict[int, _Atlas] = {}

    def warm_up(self) -> None:
        """Reach every kernel, so that none compiles in play."""
        self._atlas(0).flood(0)
        data, chart, nothing = self._world.table.data, self._atlases.pop(0).chart, np.zeros((4, 0))
        choose_tiles(data, NO_ROWS, nothing, NO_ROWS, NO_ROWS, chart, True, nothing)

    def steps(self, rows: Ints, wishes: Floats, back: bool) -> Floats:
        """For each wish `[x y speed, row]`, the step `[x y z speed, row]` that goes a tile toward it."""
        table, (columns, lines) = self._world.table, self._world.extent
        places = np.fmax(np.fmin(wishes[:2], ((columns - 1,), (lines - 1,))), 0).astype(np.int64)
        goals, steps = places[1] * columns + places[0], np.zeros((4, len(rows)))
        kinds = np.where(table.data[GLIDING][rows] > 0, -1, self._chart_of[table.types[rows]])
        for kind in set(kinds.tolist()) - {-1}:  # one that glides will be refused, whichever way it chooses
            atlas, seekers = self._atlas(kind), (kinds == kind).nonzero()[0]
            errand, their_goals = (table.data, rows, wishes, goals), goals[seekers]
            floods = self._worth_flooding(atlas.chart, their_goals)
            others = seekers[~np.isin(their_goals, floods)] if floods else seekers.copy()
            undecided = others[: choose_tiles(*errand, others, atlas.chart, back, steps)]
            for goal in floods + goals[undecided].tolist():
                atlas.flood(goal)
                choose_tiles(*errand, seekers[their_goals == goal], atlas.chart, back, steps)
        return steps

    def _worth_flooding(self, chart: Chart, goals: Ints) -> list[int]:
        """Every goal counts as the work of a flood, kept or not, so that a replay stops alike."""
        work = (chart.tiles.size + len(goals)) // TESTS_A_WORK
        self._world.guard.spend(work, times=len(set(goals.tolist())))
        needed, hoped_for, is_open = list[int](), list[int](), chart.tiles.ravel()
        for goal, seekers in Counter(goals[chart.slots[goals] < 0].tolist()).items():
            (hoped_for if seekers == 1 and is_open[goal] else needed).append(goal)
        return needed + hoped_for[:SPARE_FLOODS]

    def _atlas(self, kind: int) -> _Atlas:
        table, tiles = self._world.table, np.ones(self._world.extent[::-1], bool)
        covered = close_tiles(table.data, table.types, table.count, self._blocked_by[kind], tiles)
        self._world.guard.spend((covered + tiles.size + table.count) // TESTS_A_WORK)
        known = self._atlases[kind].chart.tiles if kind in self._atlases else None
        if known is None or known.shape != tiles.shape or known.tobytes() != tiles.tobytes():
            # Each further chart has a smaller share, so that any number of them fit in a few times the whole.
            place = [*self._atlases, kind].index(kind)
            self._atlases[kind] = _Atlas(tiles, KEPT_TILES // (1 + place) ** 2)
        return self._atlases[kind]
