"""A definition, running: its entities, its clock, and the order of things within a tick.

Its methods speak of rows, and are what events call. A program that hosts a world uses `engine.rules.host.Host`,
which speaks of ids and names.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.row_buffer import RowBuffer
from engine.rules import limits, space
from engine.rules.acts import NO_ROWS, Act, Numbers
from engine.rules.attributes import Wording
from engine.rules.definition import Definition
from engine.rules.formulas import Value
from engine.rules.guard import Guard
from engine.rules.hits import Hits
from engine.rules.kernels.columns import draw, note
from engine.rules.keys import BUTTONS
from engine.rules.news import MORPHED, REMOVED, SPAWNED
from engine.rules.properties import AXES, GAME, NEVER, NOWHERE, TIME
from engine.rules.table import Alarms, Table
from engine.rules.vocabulary.behaviours import On, Removed, Start
from engine.sim.events import EVENT, NO_EVENTS, NOBODY, Events
from engine.sim.tick import TICKS_PER_SECOND

if TYPE_CHECKING:
    from engine.rules.vocabulary.changes import Ending

GAME_ROW = np.zeros(1, np.int64)
LAST_ID = 2**31 - 1  # what an event's subject can hold


class World:
    """It starts with only the game entity, which has not been started."""

    def __init__(self, definition: Definition, seed: int = 0, most: int = limits.ENTITIES) -> None:
        """`most` is how many entities there may be."""
        self.definition, self.seed = definition, seed
        self.now = self.began = self.frozen = self.draws = self.next_id = (
            0  # `began` is the level's first tick
        )
        self.extent = (1, 1)  # the columns and rows within which paths are sought
        self.keys = dict.fromkeys(BUTTONS, 0)  # for how many ticks each has been held
        self.ending: Ending | None = None
        self._timed = [rule for rule in definition.rules if rule.is_timed]
        self._starts, self._removals = definition.rules_of(Start), definition.rules_of(Removed)
        self._listeners = definition.rules_of(On)
        self.guard = Guard(definition.path, definition.game)
        self.alarms = Alarms([*(rule.watches() | {rule.owner} for rule in self._timed), space.WATCHED])
        self.table = Table(definition, self.guard, self.alarms, most)
        self.space, self.hits = space.Space(self), Hits(self)
        self._doomed: list[Ints] = []
        self._log, self._places = RowBuffer.with_room_for(256, EVENT), np.zeros((256, 3))
        self.places = self._places[:0]  # where each of the last tick's events happened
        self.make(GAME_ROW, np.zeros((3, 1)), reported=False)
        self._warm_up()

    def step(self) -> None:
        """A tick: behaviours in the file's order, then travel, then hits, then removals."""
        self.guard.reset()
        if self.frozen:
            self.frozen -= 1
            return
        self.now += 1
        self.alarms.touch(TIME)
        now, alarms = self.now, self.alarms.ticks
        for index, rule in enumerate(self._timed):
            if alarms[index] <= now:
                alarms[index] = NEVER
                if len(rows := self.table.rows_of(rule.owner)):
                    self.guard.running = rule
                    again = rule.tick(Act(self, rows))
                    alarms[index] = min(alarms[index], again)
        if alarms[-1] <= now:
            alarms[-1] = NEVER
            if len(contacts := self.space.advance()):
                self.hits.tell(*np.divmod(contacts, self.table.count))
            self.space.settle()
        self.bury()

    def news(self) -> Events:
        """What has happened since this was last asked. It and `places` hold until more happens."""
        events = self._log.drain() if self._log.used[0] else NO_EVENTS
        self.places = self._places[: len(events)]
        return events

    @property
    def seconds(self) -> float:
        """Since the level began, not counting freezes."""
        return (self.now - self.began) / TICKS_PER_SECOND

    def ticks_in(self, seconds: Numbers) -> Numbers:
        """Seconds as ticks, without the rounding error that would make a wait one tick longer."""
        return (seconds * TICKS_PER_SECOND * 1e6 + 0.5) // 1 / 1e6

    def freeze(self, seconds: float) -> None:
        """Let ticks pass with nothing done."""
        self.frozen = max(self.frozen, round(self.ticks_in(seconds)))

    def chances(self, count: int) -> Floats:
        """The next numbers of the world's own stream, each from 0 to just under 1."""
        draw(self.seed % 2**63, self.draws, numbers := np.empty(count))
        self.draws += count
        return numbers

    def deal(self, bag: str, size: int, count: int) -> Ints:
        """The next picks from a bag, which depend on nothing but the seed and how many it has dealt."""
        rounds, taken = divmod(int(abs(self.get(GAME, bag))), size)
        self.table.write(bag, GAME_ROW, count, adds=True)
        lots = np.empty(((taken + count) // size + 1, size))
        draw((self.seed * 2**32 + zlib.crc32(bag.encode())) % 2**63, rounds * size, lots.ravel())
        return lots.argsort(axis=1, kind="stable").ravel()[taken : taken + count]

    def get(self, kind: str, name: str) -> float:
        """A property of the first of a type, or the first with a behaviour. 0 if there is none."""
        rows = self.table.rows_of(kind)
        return self.table.read(name, rows if len(rows) == 1 else rows[:1]) if len(rows) else 0.0

    def evaluate(self, value: Value, rows: Ints) -> Floats:
        """A formula's value for each of some rows, for a view. It does not disturb the game's chances."""
        self.guard.reset()
        draws, act = self.draws, Act(self, np.array(rows, np.int64))
        with np.errstate(all="ignore"):
            values = act.spread(value(act) if len(act) else 0.0)
        self.draws = draws
        return np.fmax(np.fmin(values, limits.LARGEST), -limits.LARGEST)

    def say(self, wording: Wording, row: int = 0) -> str:
        """Text for one row, with its numbers to two decimal places at most."""
        return "".join(
            piece
            if isinstance(piece, str)
            else f"{round(self.evaluate(piece, GAME_ROW + row)[0], 2) + 0:.15g}"
            for piece in wording.pieces
        )

    def report(self, kind: int, rows: Ints, other: int | Ints = NOBODY, amount: Numbers = 0.0) -> None:
        """Add an event for each row to the news."""
        if (needed := int(self._log.used[0]) + len(rows)) > len(self._places):
            self._log = RowBuffer(np.resize(self._log.rows, 2 * needed), self._log.used)
            self._places = np.resize(self._places, (2 * needed, 3))
        others, amounts = np.array(other, np.int64, ndmin=1), np.array(amount, np.float64, ndmin=1)
        note(self._log, self._places, self.table.data, self.table.ids, kind, rows, others, amounts)

    def make(self, types: Ints, places: Floats, reported: bool = True) -> Ints:
        """Add entities at `places` `[3, n]`, and return their rows. They are yet to be started."""
        if self.next_id + len(types) > LAST_ID:
            raise self.guard.fault(
                f"more than the limit of {LAST_ID:,} entities have been made", "Spawn less often"
            )
        self.guard.spend(len(types))
        rows = self.table.append(np.arange(self.next_id, self.next_id + len(types)), types)
        self.next_id += len(types)
        for axis, values in zip(AXES, places, strict=True):
            self.table.write(axis, rows, values, adds=True)
        if reported:
            self.report(SPAWNED, rows, types)
        return rows

    def make_groups(self, layouts: tuple[str, ...], picks: Ints, corners: Floats) -> tuple[Ints, Ints]:
        """Add a layout for each pick, as a group. Returns the rows, and the pick that each came from."""
        made, makers = [NO_ROWS], [NO_ROWS]
        for pick in sorted(set(picks.tolist())):
            drawn = self.definition.drawn(self.definition.layouts[layouts[pick]])
            chosen, size = (picks == pick).nonzero()[0], len(drawn.types)
            self.table.make_room(len(chosen) * size)
            places, first_id = np.tile(drawn.places, len(chosen)), self.next_id
            made.append(
                self.make(np.tile(drawn.types, len(chosen)), places + corners[:, chosen.repeat(size)])
            )
            makers.append(chosen.repeat(size))
            self.table.write("group", made[-1], -first_id - np.arange(len(chosen)).repeat(size))
            self.table.write("arm x", made[-1], places[0] - drawn.size[0] / 2)
            self.table.write("arm y", made[-1], places[1] - drawn.size[1] / 2)
        return np.concatenate(made), np.concatenate(makers)

    def start(self, rows: Ints) -> None:
        """Run the `<start>` of new entities."""
        for rule in self._starts:
            rule.fire(Act(self, rows[self.table.are(rule.owner, rows)]))

    def morph(self, rows: Ints, kind: int) -> None:
        """Change their type, and begin the behaviours that are new to each."""
        table, definition = self.table, self.definition
        rows = np.unique(rows[(rows != 0) & (table.types[rows] != kind)])
        owners = [
            *definition.lineages[kind],
            *(name for name in definition.behaviours if definition.starting[name][kind]),
        ]
        new_to, looks = [rows[~table.are(owner, rows)] for owner in owners], table.read("look", rows)
        table.retype(rows, kind)
        table.write(
            "look",
            rows,
            looks if definition.starting["look"][kind] < 0 else definition.starting["look"][kind],
        )
        table.write("was width", rows, NOWHERE)
        self.report(MORPHED, rows, kind)
        for owner, beginners in zip(owners, new_to, strict=True):
            self.begin(owner, beginners[table.are(owner, beginners)])

    def attach(self, rows: Ints, behaviour: str) -> None:
        """Give them a named behaviour, and begin it."""
        rows = rows if len(rows) == 1 else np.unique(rows)
        for name, value in (self.definition.behaviours[behaviour].values | {behaviour: 1.0}).items():
            self.table.write(name, rows, value)
        if behaviour in self.hits.owners:
            self.table.write("was width", rows, NOWHERE)
        self.begin(behaviour, rows)

    def begin(self, owner: str, rows: Ints) -> None:
        """Start afresh, for these rows, the rules of one type or named behaviour."""
        self.forget(rows, owner)
        for rule in self._starts:
            if rule.owner == owner:
                rule.fire(Act(self, rows))

    def forget(self, rows: Ints, owner: str | None = None) -> None:
        """Clear their timers, and what else rules keep for them: those of one owner, or of all."""
        for rule in self._timed:
            if owner in (None, rule.owner) and rule.memory in self.table.slots:
                self.table.write(rule.memory, rows, 0.0)
                self.alarms.touch(rule.owner)

    def signal(self, name: str, rows: Ints, senders: Ints) -> None:
        """Run each `<on>` of that name."""
        act = Act(self, rows, rows, senders)
        hearers = [
            (rule, self.table.are(rule.owner, rows)) for rule in self._listeners if rule.signal == name
        ]
        self.guard.spend(len(hearers) * (len(rows) + space.TESTS_A_WORK))
        for rule, hears in hearers:
            rule.fire(act.where(hears))

    def doom(self, rows: Ints) -> None:
        """Have them removed as the tick ends."""
        self._doomed.append(rows)

    def doomed(self) -> Ints:
        """The rows that are to be removed."""
        return np.unique(np.concatenate((NO_ROWS, *self._doomed)))

    @contextmanager
    def rows_shifting(self) -> Iterator[None]:
        """Keeps track of the doomed while the table is changed between ticks."""
        ids = self.table.ids[self.doomed()]
        yield
        self._doomed = [np.isin(self.table.ids[: self.table.count], ids).nonzero()[0]] if len(ids) else []

    def drop(self, rows: Ints) -> None:
        """Between ticks, delete rows, which ascend, and tell nobody."""
        with self.rows_shifting():
            self.table.delete(rows)

    def bury(self) -> None:
        """Remove the doomed, each after its `<removed>`, which may doom more."""
        gone = {0}
        while self._doomed:
            rows = np.array(sorted(set(np.concatenate(self._doomed).tolist()) - gone), np.int64)
            self._doomed.clear()
            gone.update(rows.tolist())
            for rule in self._removals:
                rule.fire(Act(self, rows[self.table.are(rule.owner, rows)]))
        if len(gone) > 1:
            rows = np.array(sorted(gone)[1:])
            self.report(REMOVED, rows, self.table.types[rows])
            self.table.delete(rows)

    def adopt(self, table: Table) -> None:
        """Take another table in place of its own, and forget whatever was under way."""
        self.table = table
        self._doomed.clear()
        self._log.drain()
        self.space = space.Space(self)
        self.alarms.ticks[:] = [0] * len(self.alarms.ticks)

    def _warm_up(self) -> None:
        self.space.warm_up(seeks=self.definition.seeks)
        self.table.delete(NO_ROWS)
        self.table.checksum()
        self.report(SPAWNED, NO_ROWS)
        self.chances(0)
