"""Where entities are and go: travel, contacts, moves and paths, as calls to the kernels."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.errors import UserError
from engine.nav import NavGrid
from engine.rules import limits
from engine.rules.acts import NO_ROWS, Numbers
from engine.rules.kernels import nearby, stepping, travel
from engine.rules.kernels.stepping import TESTS_A_WORK
from engine.rules.properties import AXES, BLOCKED, PLACE, SIZES, VELOCITIES

if TYPE_CHECKING:
    from engine.rules.world import World

WATCHED = (*AXES, *SIZES, *VELOCITIES, "gliding", "was width")  # while none of these changes, nothing travels
WORTH_SORTING = 100  # entities that each look through all of the same others
KEPT_TILES = 2**22  # in all of a chart's fields
_BESIDE = np.array(((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)))


@dataclass
class _Chart:
    """The tiles that are open to one kind of seeker, and the distances from each goal that has been asked for."""

    grid: NavGrid
    tiles: Bools
    fields: dict[int, Floats] = field(default_factory=dict)


class Space:
    """It holds no state of the game: only working space, and what can be worked out again."""

    def __init__(self, world: "World") -> None:
        self._world, self._relations = world, world.definition.relations
        self._social = np.array((self._relations | self._relations.T).any(axis=0))
        self._pairs, self._contacts = np.zeros(256, nearby.PAIR), np.zeros(513, np.int64)
        self._stopped = self._pairs[:0]
        # Types with the same blockers share a chart, which is known by the first of them.
        _, first, alike = np.unique(self._relations & BLOCKED, axis=0, return_index=True, return_inverse=True)
        self._chart_of = first[alike.ravel()]
        self._charts: dict[int, _Chart] = {}

    def advance(self) -> Ints:
        """Travel for a tick. Returns `row * count + other`, in order, for each that is to be told of a contact."""
        table = self._world.table
        steps, active = np.empty((3, table.count)), np.empty(table.count, bool)
        if not travel.plan_steps(table.data, steps, active):
            return NO_ROWS
        search = table.data, table.types, self._relations, self._social, steps, active
        while (found := nearby.find_pairs(*search, self._pairs)) < 0:
            if found == nearby.TOO_CROWDED or len(self._pairs) == limits.CONTACTS:
                raise self._crowding()
            room = min(4 * len(self._pairs), limits.CONTACTS)
            self._pairs, self._contacts = np.zeros(room, nearby.PAIR), np.zeros(2 * room + 1, np.int64)
        pairs, contacts = self._pairs[:found], self._contacts
        told, stopped, arrived = travel.travel(
            table.data, table.types, self._relations, steps, active, pairs, contacts
        )
        self._world.alarms.touch(*AXES)
        if arrived:
            self._world.alarms.touch("gliding")
        if stopped:
            self._stopped = pairs
        return np.sort(contacts[:told]) if told else NO_ROWS

    def settle(self) -> None:
        """Now that they have had their chance to bounce, halt those that ran into blockers."""
        if len(self._stopped):
            travel.halt(self._world.table.data, self._stopped)
            self._stopped = self._pairs[:0]
            self._world.alarms.touch(*VELOCITIES)

    def move(self, rows: Ints, steps: Floats, partial: bool) -> Numbers:
        """Take `steps` `[x y z speed, row]` where the way is clear. Returns which went the whole way."""
        return self._shift(rows, steps, stepping.PARTIAL if partial else stepping.WHOLE)

    def hop(self, rows: Ints, steps: Floats) -> Numbers:
        """The same, heeding only where they land."""
        return self._shift(rows, steps, stepping.HOP)

    def seek(self, rows: Ints, wishes: Floats, back: bool) -> Numbers:
        """Move each a tile toward its wish `[x y speed, row]`. Seekers with one goal share one field."""
        table, (columns, lines) = self._world.table, self._world.extent
        goals = np.fmax(np.fmin(wishes[:2], ((columns - 1,), (lines - 1,))), 0).astype(np.int64)
        errands = (self._chart_of[table.types[rows]] * lines + goals[1]) * columns + goals[0]
        steps, charted = np.zeros((4, len(rows))), -1
        for errand in sorted(set(errands.tolist())):
            kind, goal = divmod(errand, lines * columns)
            if kind != charted:
                chart, charted = self._chart(kind), kind
            self._world.guard.spend(len(rows) // TESTS_A_WORK)
            distances, chosen = self._field(chart, goal), errands == errand
            stepping.choose_tiles(table.data, rows, wishes, chosen, chart.tiles, distances, back, steps)
        return self.move(rows, steps, partial=False)

    def overlaps(self, rows: Ints, others: Ints) -> Numbers:
        """How many of `others` each of `rows` overlaps."""
        data, counts = self._world.table.data, np.empty(len(rows))
        tests = stepping.count_overlaps(data, rows, *self._lined_up(others, len(rows)), counts)
        self._world.guard.spend(tests // TESTS_A_WORK)
        return counts.item() if len(rows) == 1 else counts

    def warm_up(self, seeks: bool) -> None:
        """Reach every kernel that a first tick may not, so that none compiles in play. It changes nothing."""
        table, steps, nobody = self._world.table, np.zeros((3, 0)), np.zeros(0, bool)
        nearby.find_pairs(table.data, table.types, self._relations, self._social, steps, nobody, self._pairs)
        travel.travel(table.data, table.types, self._relations, steps, nobody, self._stopped, self._contacts)
        travel.plan_steps(table.data, steps, nobody)
        travel.halt(table.data, self._stopped)
        self.overlaps(NO_ROWS, NO_ROWS)
        self.hop(NO_ROWS, steps)
        if seeks:
            chart = self._chart(0)
            stepping.choose_tiles(
                table.data, NO_ROWS, steps, nobody, chart.tiles, self._field(chart, 0), True, steps
            )

    def _crowding(self) -> UserError:
        """The blame falls on the commonest type that can meet anything."""
        table, definition = self._world.table, self._world.definition
        counts = np.bincount(table.types[: table.count], minlength=len(self._social)) * self._social
        kind = definition.types[counts.argmax()]
        cause = (
            f"entities, {counts.max():,} of them of type {kind.name}, are so crowded that they pass the limit of "
            f"{limits.CONTACTS:,} contacts or {limits.BOX_TESTS:,} tests a tick"
        )
        return UserError(cause, "Use fewer, or spread them out", definition.path, kind.line)

    def _lined_up(self, rows: Ints, askers: int) -> tuple[Ints, bool]:
        """The rows, sorted by x if so many will look through them that this pays; and whether they are."""
        if askers < WORTH_SORTING:
            return rows, False
        self._world.guard.spend(len(rows))
        return rows[self._world.table.data[PLACE, rows].argsort()], True

    def _shift(self, rows: Ints, steps: Floats, mode: int) -> Numbers:
        world, table, went = self._world, self._world.table, np.empty(len(rows))
        everyone = self._lined_up(np.arange(table.count), len(rows))
        tests = stepping.shift(table.data, table.types, *everyone, self._relations, rows, steps, mode, went)
        if tests == stepping.TOO_FAR:
            raise world.guard.fault(
                f"a step is beyond the limit of ±{limits.LARGEST:,.0f}", "Bound it with min()"
            )
        if tests == stepping.TOO_MANY:
            cause = f"a move took more than the limit of {limits.BOX_TESTS:,} tests against blockers"
            raise world.guard.fault(cause, "Give so many entities a velocity instead")
        world.guard.spend((tests + table.count) // TESTS_A_WORK)
        world.alarms.touch(*AXES, "dx", "dy", "dz", "gliding")
        return went.item() if len(rows) == 1 else went

    def _chart(self, kind: int) -> _Chart:
        table, tiles = self._world.table, np.ones(self._world.extent[::-1], bool)
        covered = stepping.chart(table.data, table.types, table.count, self._relations[kind], tiles)
        self._world.guard.spend((covered + tiles.size + table.count) // TESTS_A_WORK)
        chart = self._charts.get(kind)
        if not chart or chart.tiles.shape != tiles.shape or chart.tiles.tobytes() != tiles.tobytes():
            chart = self._charts[kind] = _Chart(NavGrid(tiles), tiles)
        return chart

    def _field(self, chart: _Chart, goal: int) -> Floats:
        """A goal that is itself solid is sought through the tiles beside it."""
        self._world.guard.spend(chart.tiles.size // TESTS_A_WORK)  # kept or not, so that a replay stops alike
        if goal not in chart.fields:
            if len(chart.fields) * chart.tiles.size > KEPT_TILES // len(self._charts):
                chart.fields.clear()
            y, x = divmod(goal, chart.tiles.shape[1])
            chart.fields[goal] = np.empty(chart.tiles.shape, np.float32)
            sources = np.add(_BESIDE[:1] if chart.tiles[y, x] else _BESIDE, (x, y))
            chart.grid.flood(sources, np.inf, chart.fields[goal])
        return chart.fields[goal]
