"""A definition, running: its entities, its clock, and the order of things within a tick.

It and its `table`, `lives` and `space` speak of rows, and are what events call. A program that runs a world uses
`engine.rules.host.Host`, which speaks of ids and names.
"""

import zlib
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
from engine.rules.lives import Lives
from engine.rules.news import SPAWNED
from engine.rules.properties import GAME, NEVER, TIME
from engine.rules.table import Alarms, Table
from engine.sim.events import EVENT, NO_EVENTS, NOBODY, Events
from engine.sim.tick import TICKS_PER_SECOND

if TYPE_CHECKING:
    from engine.rules.vocabulary.endings import Ending

GAME_ROW = np.zeros(1, np.int64)


class World:
    """It starts with only the game entity, which has not been started."""

    def __init__(self, definition: Definition, seed: int = 0, most: int = limits.ENTITIES) -> None:
        """`most` is how many entities there may be."""
        self.definition, self.seed = definition, seed
        self.now = self.began = 0  # the tick, and that at which the level began
        self.frozen = self.draws = self.next_id = 0
        self.extent = (1, 1)  # the columns and rows within which paths are sought
        self.keys = dict.fromkeys(BUTTONS, 0)  # for how many ticks each has been held
        self.ending: Ending | None = None
        self._timed = [rule for rule in definition.rules if rule.is_timed]
        self.guard = Guard(definition.path, definition.game)
        self.alarms = Alarms([*(rule.watches() | {rule.owner} for rule in self._timed), space.WATCHED])
        self.table = Table(definition, self.guard, self.alarms, most)
        self.lives, self.space, self.hits = Lives(self), space.Space(self), Hits(self)
        self._log, self._places = RowBuffer.with_room_for(256, EVENT), np.zeros((256, 3))
        self.places = self._places[:0]  # where each of the last tick's events happened
        self.lives.make(GAME_ROW, np.zeros((3, 1)), reported=False)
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
                    self.guard.begin(rule, len(rows))
                    again = rule.tick(Act(self, rows))
                    alarms[index] = min(alarms[index], again)
        if alarms[-1] <= now:
            alarms[-1] = NEVER
            if len(contacts := self.space.advance()):
                self.hits.tell(*np.divmod(contacts, self.table.count))
            self.space.settle()
        self.lives.bury()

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

    def adopt(self, table: Table) -> None:
        """Take another table in place of its own, and forget whatever was under way."""
        self.table, self.lives, self.space = table, Lives(self), space.Space(self)
        self._log.drain()
        self.alarms.ticks[:] = [0] * len(self.alarms.ticks)

    def _warm_up(self) -> None:
        self.space.warm_up(seeks=self.definition.seeks)
        self.table.delete(NO_ROWS)
        self.table.checksum()
        self.report(SPAWNED, NO_ROWS)
        self.chances(0)
