"""Where entities are and go: travel, contacts and moves, as calls to the kernels."""

import functools
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.errors import UserError
from engine.rules import limits
from engine.rules.acts import NO_ROWS, Numbers
from engine.rules.kernels import nearby, stepping, travel
from engine.rules.kernels.stepping import TESTS_A_WORK
from engine.rules.properties import AXES, BLOCKED, SIZES, VELOCITIES

if TYPE_CHECKING:
    from engine.rules.paths import Paths
    from engine.rules.world import World

WATCHED = (*AXES, *SIZES, *VELOCITIES, "gliding", "was width")  # while none of these changes, nothing travels


class Space:
    """It holds no state of the game: only working space, and what can be worked out again."""

    def __init__(self, world: "World") -> None:
        self._world, self._relations = world, world.definition.relations
        self._related, self._blocked_by = (
            (self._relations | self._relations.T) != 0,
            self._relations & BLOCKED != 0,
        )
        self._social = np.array(self._related.any(axis=0))
        self._pairs, self._contacts = np.zeros(256, nearby.PAIR), np.zeros(513, np.int64)
        self._stopped = self._pairs[:0]

    @functools.cached_property
    def _paths(self) -> "Paths":
        from engine.rules.paths import Paths  # a game that never seeks is spared its kernels

        return Paths(self._world, self._blocked_by)

    def advance(self) -> Ints:
        """Travel for a tick. Returns `row * count + other`, in order, for each that is to be told of a contact."""
        table = self._world.table
        steps, active = np.empty((3, table.count)), np.empty(table.count, bool)
        if not travel.plan_steps(table.data, steps, active):
            return NO_ROWS
        search = table.data, table.types, self._related, self._social, steps, active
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
        """Move each a tile toward its wish `[x y speed, row]`."""
        return self.move(rows, self._paths.steps(rows, wishes, back), partial=False)

    def overlaps(self, rows: Ints, others: Ints) -> Numbers:
        """How many of `others` each of `rows` overlaps."""
        data, counts = self._world.table.data, np.empty(len(rows))
        tests = stepping.count_overlaps(data, rows, others, counts)
        self._world.guard.spend(tests // TESTS_A_WORK)
        return counts.item() if len(rows) == 1 else counts

    def warm_up(self, seeks: bool) -> None:
        """Reach every kernel that a first tick may not, so that none compiles in play. It changes nothing."""
        table, steps, nobody = self._world.table, np.zeros((3, 0)), np.zeros(0, bool)
        nearby.find_pairs(table.data, table.types, self._related, self._social, steps, nobody, self._pairs)
        travel.travel(table.data, table.types, self._relations, steps, nobody, self._stopped, self._contacts)
        travel.plan_steps(table.data, steps, nobody)
        travel.halt(table.data, self._stopped)
        self.overlaps(NO_ROWS, NO_ROWS)
        self.hop(NO_ROWS, steps)
        if seeks:
            self._paths.warm_up()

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

    def _shift(self, rows: Ints, steps: Floats, mode: int) -> Numbers:
        world, table, went = self._world, self._world.table, np.empty(len(rows))
        tests = stepping.shift(
            table.data, table.types, table.count, self._blocked_by, rows, steps, mode, went
        )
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
