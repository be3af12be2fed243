"""The entities of a world: a row for each, in the order of their ids, and a column for each property in use."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Bools, Floats, Ints
from engine.rules import limits
from engine.rules.acts import Numbers
from engine.rules.definition import Definition
from engine.rules.guard import Guard
from engine.rules.kernels.columns import CHANGED, TOO_LARGE, checksum, close_gaps, scatter
from engine.rules.properties import AXES, BODY

FIRST_ROOM = 64


class Alarms:
    """The tick at which each sleeper is to wake. A change to anything that it watches brings that forward to now."""

    def __init__(self, watched: Iterable[Iterable[str]]) -> None:
        self.ticks: list[float] = []
        self._sleepers: dict[str, list[int]] = defaultdict(list)
        for sleeper, names in enumerate(watched):
            self.ticks.append(0)
            for name in names:
                self._sleepers[name].append(sleeper)

    def touch(self, *names: str) -> None:
        """Tell of a change."""
        for name in names:
            for sleeper in self._sleepers.get(name, ()):
                self.ticks[sleeper] = 0


class Table:
    """Rows hold still during a tick, and close up over the removed as it ends. Row 0 is the game.

    A property has no column until it is first changed: until then, each entity has its type's starting value.
    `data`, `ids` and `types` have spare rows beyond `count`, and are replaced as they grow.
    """

    def __init__(self, definition: Definition, guard: Guard, alarms: Alarms, most: int) -> None:
        self._definition, self._guard, self._alarms, self.most = definition, guard, alarms, most
        self.count = 0
        self.ids, self.types = np.zeros(FIRST_ROOM, np.int64), np.zeros(FIRST_ROOM, np.int64)
        self.slots = {name: slot for slot, name in enumerate(BODY)}  # each column's index in `data`
        self.data = np.zeros((len(BODY), FIRST_ROOM))
        self._starting = np.array([definition.starting[name] for name in BODY])
        self._members: dict[str, Ints] = {}

    def read(self, name: str, rows: Ints) -> Numbers:
        """A property of some rows: a float if there is just one, and otherwise a new array."""
        slot = self.slots.get(name)
        if slot is None:
            values = self._definition.starting[name][self.types[rows]]
            return values.item() if len(rows) == 1 else values
        return self.data.item(slot, rows.item()) if len(rows) == 1 else self.data[slot][rows]

    def column(self, name: str) -> Floats:
        """A property of all rows. It is not for writing to, and holds until the table next changes."""
        if name in self.slots:
            return self.data[self.slots[name], : self.count]
        return self._definition.starting[name][self.types[: self.count]]

    def write(self, name: str, rows: Ints, values: Numbers, adds: bool = False) -> None:
        """Set a property, or add to it."""
        values = np.array(values, np.float64, ndmin=1)
        if len(values) not in (1, len(rows)) and len(rows):
            raise ValueError(f"{len(values)} values of {name} were given for {len(rows)} entities")
        slot = self.slot(name)
        outcome = scatter(self.data, slot, rows, values, adds)
        if outcome == CHANGED:
            self._members.pop(name, None)
            self._alarms.touch(name)
            if name in AXES:
                self._alarms.touch("gliding")
        elif outcome == TOO_LARGE:
            raise self._guard.fault(
                f"{name} went beyond the limit of ±{limits.LARGEST:,.0f}", "Bound it with min()"
            )

    def slot(self, name: str) -> int:
        """The index in `data` of a property's column, which is made if need be."""
        if name not in self.slots:
            starting = self._definition.starting[name]
            self._check_size(len(self.slots) + 1, self.count)
            self.data = np.vstack((self.data, starting[self.types]))
            self._starting, self.slots[name] = np.vstack((self._starting, starting)), len(self.slots)
        return self.slots[name]

    def rows_of(self, kind: str) -> Ints:
        """All that are of a type or have a named behaviour. The array is shared: do not change it."""
        rows = self._members.get(kind)
        if rows is None:
            family = self._definition.families.get(kind)
            members = self.column(kind) if family is None else family[self.types[: self.count]]
            rows = self._members[kind] = members.nonzero()[0]
        return rows

    def are(self, kind: str, rows: Ints) -> Bools:
        """Which of some rows are of a type, or have a named behaviour."""
        family = self._definition.families.get(kind)
        return self.column(kind)[rows] != 0 if family is None else family[self.types[rows]]

    def find(self, ids: ArrayLike) -> Ints:
        """The rows of some ids. Raises `KeyError` if one is not there."""
        wanted = np.array(ids, np.int64, ndmin=1)
        rows = self.ids[: self.count].searchsorted(wanted).clip(max=self.count - 1)
        if len(missing := wanted[self.ids[rows] != wanted]):
            raise KeyError(f"no entity has the id {missing[0]}")
        return rows

    def make_room(self, more: int) -> None:
        """Be ready for more rows, or refuse to."""
        needed = self.count + more
        self._check_size(len(self.slots), needed)
        if needed > len(self.ids):
            spare = (0, needed * 3 // 2 - len(self.ids))
            self.ids, self.types = np.pad(self.ids, spare), np.pad(self.types, spare)
            self.data = np.pad(self.data, ((0, 0), spare))

    def append(self, ids: Ints, types: Ints) -> Ints:
        """Add entities with their starting values, and return their rows."""
        self.make_room(len(ids))
        added = slice(self.count, self.count + len(ids))
        self.ids[added], self.types[added], self.data[:, added] = ids, types, self._starting[:, types]
        self.count += len(ids)
        self._population_changed(types)
        return np.arange(added.start, added.stop)

    def retype(self, rows: Ints, kind: int) -> None:
        """Make rows of another type, with those starting values in which it differs from their own."""
        old, new = self._starting[:, self.types[rows]], self._starting[:, kind : kind + 1]
        self.data[:, rows] = np.where(old != new, new, self.data[:, rows])
        self._population_changed(np.append(self.types[rows], kind))
        self._alarms.touch(*self._definition.starting)
        self.types[rows] = kind

    def delete(self, rows: Ints) -> None:
        """Drop rows, which ascend."""
        self._population_changed(self.types[rows])
        close_gaps(self.data, self.ids, self.types, self.count, rows)
        self.count -= len(rows)

    def sort(self) -> None:
        """Put the rows back in the order of their ids, after older ones have been added."""
        live, order = slice(self.count), self.ids[: self.count].argsort()
        self.ids[live], self.types[live], self.data[:, live] = (
            self.ids[order],
            self.types[order],
            self.data[:, order],
        )
        self._members.clear()

    def checksum(self) -> int:
        """A 32-bit hash of every row."""
        return checksum(self.data.view(np.uint32), self.ids, self.types, self.count)

    def _population_changed(self, types: Ints) -> None:
        self._members.clear()
        self._alarms.touch("was width", *self._definition.behaviours)
        for kind in set(types.tolist()):
            self._alarms.touch(*self._definition.lineages[kind])

    def _check_size(self, columns: int, rows: int) -> None:
        if rows > self.most:
            cure = "Spawn less often, or remove those that are done with"
            raise self._guard.fault(f"there would be more than the limit of {self.most:,} entities", cure)
        if columns * rows > limits.VALUES:
            cause = f"entities would hold more than the limit of {limits.VALUES:,} values"
            raise self._guard.fault(cause, "Use fewer entities, properties or timers")
