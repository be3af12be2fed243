"""How entities come, change and go, and the behaviours that hear of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.rules.acts import NO_ROWS, Act
from engine.rules.news import MORPHED, REMOVED, SPAWNED
from engine.rules.parts import Behaviour
from engine.rules.properties import AXES, NOWHERE
from engine.rules.vocabulary.behaviours import On, Removed, Start

if TYPE_CHECKING:
    from engine.rules.world import World

LAST_ID = 2**31 - 1  # what an event's subject can hold


class Lives:
    """Its only state is who is to be removed."""

    def __init__(self, world: "World") -> None:
        self._world, self._definition = world, world.definition
        self._starts, self._removals = world.definition.rules_of(Start), world.definition.rules_of(Removed)
        self._listeners: dict[str, list[Behaviour]] = defaultdict(list)  # by signal
        for listener in world.definition.rules_of(On):
            self._listeners[listener.signal].append(listener)
        self._owned: dict[str, list[Behaviour]] = defaultdict(list)
        for rule in world.definition.rules:
            self._owned[rule.owner].append(rule)
        self._doomed: list[Ints] = []

    def make(self, types: Ints, places: Floats, reported: bool = True) -> Ints:
        """Add entities at `places` `[3, n]`, and return their rows. They are yet to be started."""
        world, end = self._world, self._world.next_id + len(types)
        if end > LAST_ID:
            raise world.guard.fault(f"ids have passed the limit of {LAST_ID:,}", "Spawn less often")
        world.guard.spend(len(types))
        rows, world.next_id = world.table.append(np.arange(world.next_id, end), types), end
        for axis, values in zip(AXES, places, strict=True):
            world.table.write(axis, rows, values, adds=True)
        if reported:
            world.report(SPAWNED, rows, types)
        return rows

    def make_groups(self, layouts: tuple[str, ...], picks: Ints, corners: Floats) -> tuple[Ints, Ints]:
        """Add a layout for each pick, as a group. Returns the rows, and the pick that each came from."""
        table, made, makers = self._world.table, [NO_ROWS], [NO_ROWS]
        for pick in sorted(set(picks.tolist())):
            layout = self._definition.layouts[layouts[pick]]
            (types, places), chosen = layout.entities, (picks == pick).nonzero()[0]
            table.make_room(len(chosen) * len(types))
            groups = -self._world.next_id - np.arange(len(chosen))  # negative, to keep clear of the author's
            makers.append(chosen.repeat(len(types)))
            places = np.tile(places, len(chosen))
            made.append(self.make(np.tile(types, len(chosen)), places + corners[:, makers[-1]]))
            table.write("group", made[-1], groups.repeat(len(types)))
            table.write("arm x", made[-1], places[0] - layout.size[0] / 2)
            table.write("arm y", made[-1], places[1] - layout.size[1] / 2)
        return np.concatenate(made), np.concatenate(makers)

    def start(self, rows: Ints) -> None:
        """Run the `<start>` of new entities."""
        self._fire(self._starts, Act(self._world, rows))

    def morph(self, rows: Ints, kind: int) -> None:
        """Change their type, and begin the behaviours that are new to each."""
        table, starting = self._world.table, self._definition.starting
        rows = np.unique(rows[(rows != 0) & (table.types[rows] != kind)])
        attached = (name for name in self._definition.behaviours if starting[name][kind])
        owners = [*self._definition.lineages[kind], *attached]
        self._world.guard.spend(len(rows), times=len(owners) + len(table.slots))
        new_to, looks = [rows[~table.are(owner, rows)] for owner in owners], table.read("look", rows)
        table.retype(rows, kind)
        table.write("look", rows, looks if starting["look"][kind] < 0 else starting["look"][kind])
        table.write("was width", rows, NOWHERE)
        self._world.report(MORPHED, rows, kind)
        for owner, beginners in zip(owners, new_to, strict=True):
            self._begin(owner, beginners)

    def attach(self, rows: Ints, behaviour: str) -> None:
        """Give them a named behaviour, and begin it."""
        rows, values = np.unique(rows), self._definition.behaviours[behaviour].values | {behaviour: 1.0}
        self._world.guard.spend(len(rows), times=len(values))
        for name, value in values.items():
            self._world.table.write(name, rows, value)
        self._begin(behaviour, rows)

    def forget(self, rows: Ints, rules: Sequence[Behaviour]) -> None:
        """Clear their timers, and whatever else those rules keep for them."""
        self._world.guard.spend(len(rows), times=len(rules))
        for rule in rules:
            if rule.memory in self._world.table.slots:
                self._world.table.write(rule.memory, rows, 0.0)
                self._world.alarms.touch(rule.owner)

    def signal(self, name: str, rows: Ints, senders: Ints) -> None:
        """Run each `<on>` of that name."""
        self._fire(self._listeners.get(name, ()), Act(self._world, rows, rows, senders))

    def doom(self, rows: Ints) -> None:
        """Have them removed as the tick ends."""
        self._doomed.append(rows)

    def doomed(self) -> Ints:
        """The rows that are to be removed."""
        return np.unique(np.concatenate((NO_ROWS, *self._doomed)))

    def bury(self) -> None:
        """Remove the doomed, each after its `<removed>`, which may doom more. The game stays."""
        gone = {0}
        while self._doomed:
            rows = np.array(sorted(set(np.concatenate(self._doomed).tolist()) - gone), np.int64)
            self._doomed.clear()
            gone.update(rows.tolist())
            self._fire(self._removals, Act(self._world, rows))
        if len(gone) > 1:
            rows, table = np.array(sorted(gone)[1:]), self._world.table
            self._world.report(REMOVED, rows, table.types[rows])
            table.delete(rows)

    @contextmanager
    def rows_shifting(self) -> Iterator[None]:
        """Keeps track of the doomed while the table is changed between ticks."""
        table = self._world.table
        ids = table.ids[self.doomed()]
        yield
        self._doomed = [np.isin(table.ids[: table.count], ids).nonzero()[0]] if len(ids) else []

    def drop(self, rows: Ints) -> None:
        """Between ticks, delete rows, which ascend, and tell nobody."""
        with self.rows_shifting():
            self._world.table.delete(rows)

    def _begin(self, owner: str, rows: Ints) -> None:
        self.forget(rows, self._owned[owner])
        self._fire([rule for rule in self._owned[owner] if isinstance(rule, Start)], Act(self._world, rows))

    def _fire(self, rules: Sequence[Behaviour], act: Act) -> None:
        """Who owns each rule is settled first, for one rule may attach or morph, which starts others by itself."""
        self._world.guard.spend(len(act.rows), times=len(rules))
        owned = [self._world.table.are(rule.owner, act.rows).nonzero()[0] for rule in rules]
        for rule, places in zip(rules, owned, strict=True):
            if len(places):
                rule.fire(act.at(places))
