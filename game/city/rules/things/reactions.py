"""`Reactions`: runs `objects.xml` for the things of the table, and makes the table follow what it does."""

import math

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Array, Ints
from engine.rules import news
from engine.rules.host import Host
from engine.rules.parcels import VERSION, Parcel, unwrap, wrap
from engine.rules.properties import AXES, BODY, VELOCITIES
from engine.sim.snapshot import require
from game.city.rules.events import TALK, emit
from game.city.rules.things.events import CUED
from game.city.rules.things.kinds import DEFINITION, NAMES
from game.city.rules.things.stock import Stock, place_of

PLOT = 16.0  # metres of the rules' own space for each id, so that the place of a spawn tells whose it is
FULL = 0.8  # of the table, beyond which nothing is spawned, so that sectors can still come in
_DRAWS_A_CALL, _CALLS_A_TICK = 2**10, 2**20


class Reactions:
    """A thing gets its entity, with its own id, when it is first signalled. Until then it has only its type's values.

    The rules' clock, chances and next id are set from the city's before each use, so they are no state of their own.
    """

    def __init__(self, stock: Stock) -> None:
        self._stock, self._city = stock, stock.world
        self.host = Host(DEFINITION, stock.world.seed)
        self._rules = self.host.world

    def signal(self, name: str, rows: ArrayLike, sender: int | None = None, **properties: ArrayLike) -> None:
        """Set properties of some things, and run their `<on>`. The `sender` is a row too, or else the game."""
        things = self._stock.rows[np.array(rows, np.intp, ndmin=1)]
        senders = self._stock.rows[[] if sender is None else [sender]]
        self._set_clock(self._city.tick, int(things["id"][0]))
        for each in (things, senders):
            self._wake(each)
        self.host.write(things["id"], **properties)
        self.host.signal(name, things["id"], senders["id"] if len(senders) else 0)
        self._rules.lives.bury()
        self._follow(self._rules.news())

    def tick(self) -> None:
        """Let timers run."""
        if self._rules.table.count > 1:
            self._set_clock(self._city.tick - 1, 0)
            if len(events := self.host.tick()):
                self._follow(events)

    def forget(self, rows: ArrayLike) -> None:
        """Drop the entities of things that are leaving the table."""
        if len(known := self._known(self._stock.rows["id"][np.asarray(rows, np.intp)])):
            self._rules.lives.drop(known)

    def put_away(self, rows: Ints) -> Parcel | None:
        """Of those that have entities, the properties that have changed."""
        if not len(known := self._known(self._stock.rows["id"][rows])):
            return None
        self._rules.now = self._city.tick
        parcel = wrap(self._rules, known)
        parcel.look_names, parcel.columns = (
            [],
            {
                name: values
                for name, values in sorted(parcel.columns.items())
                if name not in BODY and (values != DEFINITION.starting[name][parcel.types]).any()
            },
        )
        return parcel

    def take_back(self, parcel: Parcel, rows: Ints) -> None:
        """Restore the entities of things that are back in the table, or raise `ValueError`."""
        require(np.isin(parcel.ids, self._stock.rows["id"][rows]), "a thing's entity")
        require(parcel.columns.keys().isdisjoint(BODY), "a thing's properties")
        self._bring_in(parcel)

    def _set_clock(self, tick: int, call: int) -> None:
        rules = self._rules
        rules.now, rules.next_id = tick, self._city.ids.last + 1
        rules.draws = (tick % 2**30 * _CALLS_A_TICK + call % _CALLS_A_TICK) * _DRAWS_A_CALL

    def _known(self, ids: Ints) -> Ints:
        """The rows of the rules' table that have any of these ids."""
        table = self._rules.table
        wanted = np.sort(ids[ids != 0])
        found = table.ids[: table.count].searchsorted(wanted).clip(max=table.count - 1)
        return found[table.ids[found] == wanted]

    def _wake(self, things: Array) -> None:
        if len(self._known(things["id"])) < len(things):
            things = np.sort(things[~np.isin(things["id"], self.host.ids())], order="id")
            ids, kinds = things["id"].astype(np.int64), things["kind"].astype(np.int64)
            self._bring_in(Parcel(VERSION, self._city.tick, ids, kinds, NAMES, [], {}))

    def _bring_in(self, parcel: Parcel) -> None:
        ids = unwrap(parcel, self._rules, self._rules.table, self._city.tick)
        self.host.write(ids, x=ids * PLOT)

    def _follow(self, events: Array) -> None:
        """Spawns come first, while their makers are all in the table."""
        stock, city = self._stock, self._city
        if self._rules.next_id > city.ids.last + 1:
            self._adopt()
        for event, subject, other in events[["kind", "subject", "other"]].tolist():
            if event == news.SPAWNED or (row := city.things.row_of(subject)) is None:
                continue
            if event == news.CUED:
                emit(city.log, CUED, subject, other, 0.0, place_of(stock.rows[row]), TALK + 1)
            elif event == news.MORPHED:
                stock.rows["kind"][row], stock.more["planned"][row] = other, 0
                stock.bar_tiles(int(stock.rows["slot"][row]))
            elif event == news.REMOVED:
                stock.remove(row)

    def _adopt(self) -> None:
        """Give each new entity a thing, placed and moving as the XML said in its maker's own frame."""
        host, stock, city = self.host, self._stock, self._city
        ids, first, table = host.ids(), city.ids.last + 1, self._rules.table
        ids, given = ids[ids >= first], city.ids.take(self._rules.next_id - first)
        table.ids[table.find(ids)] = given[ids - first]  # they differ only where servers share the ids out
        ids, last = given[ids - first], city.ids.last
        facts = np.column_stack([host.read(ids, name) for name in (*AXES, *VELOCITIES)]).tolist()
        host.write(ids, x=ids * PLOT, y=0, z=0, vx=0, vy=0, vz=0)
        room = FULL * len(stock.rows) - np.count_nonzero(stock.rows["id"])
        for index, (new, kind, (x, y, z, vx, vy, vz)) in enumerate(
            zip(ids, host.types(ids), facts, strict=True)
        ):
            plot = round(x / PLOT)
            if index >= room or (row := city.things.row_of(plot)) is None:
                self._rules.lives.drop(self._rules.table.find(new))
                continue
            maker = stock.rows[row]
            (row,) = stock.add(maker["slot"], [kind], [place_of(maker)], [new * 137.5])
            stock.rows["id"][row] = new
            place = np.add(place_of(maker), _in_the_world(maker["heading"], x - plot * PLOT, y, z)).tolist()
            stock.release(row, tuple(place), _in_the_world(maker["heading"], vx, vy, vz))
        city.ids.last = last


def _in_the_world(heading: float, across: float, ahead: float, up: float) -> tuple[float, float, float]:
    east, south = math.cos(math.radians(heading)), -math.sin(math.radians(heading))
    return ahead * east + across * south, up, ahead * south - across * east
