"""`Host`: runs a definition inside another program, with no levels, keys or endings. It speaks of ids and names."""

import struct
import zlib
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats, Ints
from engine.rules import limits
from engine.rules.definition import Definition
from engine.rules.keys import BUTTONS
from engine.rules.lives import LAST_ID
from engine.rules.parcels import Parcel, unwrap, wrap
from engine.rules.properties import BUILT_IN, NEVER
from engine.rules.scope import suggestion
from engine.rules.table import Table
from engine.rules.world import GAME_ROW, World
from engine.sim.events import Events
from engine.sim.snapshot import Snapshot, pack, require, unpack

LARGEST_EXTENT = 4096


class _Clock(msgspec.Struct):
    """All of a world's state that is not in its table."""

    seed: int
    now: int
    began: int
    frozen: int
    draws: int
    next_id: int
    extent: tuple[int, int]
    keys: dict[str, int]


class Host:
    """Every call takes arrays of ids, or one. An id that is not there raises `KeyError`, and so does a name.

    What a call sets off happens at once, except that removals wait for the end of the next `tick`, whose events tell
    of it all. A definition that runs away raises `UserError`.
    """

    def __init__(self, definition: Definition, seed: int = 0, most: int = limits.ENTITIES) -> None:
        """`most` is how many entities there may be at once."""
        self.definition, self.world = definition, World(definition, seed, most)
        with self._acting():
            self._begin()

    def tick(self) -> Events:
        """Advance by a tick. The kinds of event are in `engine.rules.news`, and their places in `world.places`."""
        with self._acting():
            self.world.step()
        return self.world.news()

    def ids(self, kind: str | None = None) -> Ints:
        """All entities, or those of a type or with a named behaviour, in ascending order."""
        table = self.world.table
        if kind is None:
            return table.ids[: table.count].copy()
        _known(kind, (*self.definition.type_names, *self.definition.behaviours))
        return table.ids[table.rows_of(kind)]

    def types(self, ids: ArrayLike) -> Ints:
        """The index of each one's type in `definition.type_names`."""
        return self.world.table.types[self.world.table.find(ids)]

    def read(self, ids: ArrayLike, name: str) -> Floats:
        """A property of each."""
        return self.world.table.column(_known(name, self.definition.starting))[self.world.table.find(ids)]

    def write(self, ids: ArrayLike, **properties: ArrayLike) -> None:
        """Set properties, each to one value or to one for each id."""
        self._check(properties)
        self._write(self.world.table.find(ids), properties)

    def spawn(self, kind: str, places: ArrayLike, **properties: ArrayLike) -> Ints:
        """Make one of a type at each of `places` `[n, 3]`, set properties, and run `<start>`. Returns their ids."""
        names, points = self.definition.type_names, np.array(places, np.float64).reshape(-1, 3)
        self._check({"x": points, **properties})
        with self._acting():
            rows = self.world.lives.make(np.full(len(points), names.index(_known(kind, names[1:]))), points.T)
            self._write(rows, properties)
            self.world.lives.start(rows)
        return self.world.table.ids[rows]

    def remove(self, ids: ArrayLike) -> None:
        """Do as `<remove>` does."""
        self.world.lives.doom(self.world.table.find(ids))

    def signal(self, name: str, ids: ArrayLike, others: ArrayLike = 0) -> None:
        """Run each one's `<on>` of that name, if it has any. `others` are the senders: by default, the game."""
        with self._acting():
            self.world.lives.signal(name, *self._pairs(ids, others))

    def hit(self, ids: ArrayLike, others: ArrayLike) -> None:
        """Tell both sides of contacts that the program has found, as if they had met by themselves."""
        rows, met = self._pairs(ids, others)
        count = self.world.table.count
        with self._acting():
            self.world.hits.tell(*np.divmod(np.union1d(rows * count + met, met * count + rows), count))

    def copy(self, ids: ArrayLike) -> bytes:
        """Entities as data for `put`. It has a version, and holds names, so it outlasts changes to the definition."""
        rows = np.unique(self.world.table.find(ids))
        return pack(wrap(self.world, np.setdiff1d(rows, self.world.lives.doomed())))

    def take(self, ids: ArrayLike) -> bytes:
        """`copy`, and drop them at once, with no event and no `<removed>`. The doomed stay, to be removed as usual."""
        data = self.copy(ids := np.setdiff1d(ids, 0))
        self.world.lives.drop(np.setdiff1d(self.world.table.find(ids), self.world.lives.doomed()))
        return data

    def put(self, data: bytes) -> Ints:
        """Bring entities back as they were, with their ids and what was left of their timers. Returns the ids.

        Raises `ValueError`, and changes nothing, if the data is damaged or one of its ids is in use.
        """
        world = self.world
        with world.lives.rows_shifting():
            ids = unwrap(unpack({"entities": data}, "entities", Parcel), world, world.table, world.now)
        world.next_id = max(world.next_id, int(ids.max(initial=0)) + 1)
        return ids

    def entities(self, kind: str | None = None) -> list[dict[str, Any]]:
        """Plain data on each: its id, type and look, the built-in properties, and those that its type declares."""
        table, definition = self.world.table, self.definition
        rows = table.find(self.ids(kind))
        names = {name for kind in set(table.types[rows].tolist()) for name in definition.shown[kind]}
        columns = {name: table.column(name)[rows].tolist() for name in (*BUILT_IN, *names)}
        looks = [*(look.name for look in definition.looks), None]
        worn = table.column("look")[rows].astype(int)
        facts = np.column_stack((table.ids[rows], table.types[rows], worn)).tolist()
        return [
            {"id": number, "type": definition.type_names[kind]}
            | {name: columns[name][index] for name in (*BUILT_IN, *definition.shown[kind])}
            | {"look": looks[look]}
            for index, (number, kind, look) in enumerate(facts)
        ]

    def state_hash(self) -> int:
        """A 32-bit hash of all that can affect later ticks."""
        world = self.world
        counters = world.now, world.began, world.frozen, world.draws, world.next_id, *world.keys.values()
        return zlib.crc32(struct.pack(f"<{len(counters)}q", *counters), world.table.checksum())

    def snapshot(self) -> Snapshot:
        """The whole state."""
        world = self.world
        clock = _Clock(*(getattr(world, name) for name in _Clock.__struct_fields__))
        entities, doomed = wrap(world, np.arange(world.table.count)), world.table.ids[world.lives.doomed()]
        return {"clock": pack(clock), "entities": pack(entities), "doomed": pack(doomed.tolist())}

    def restore(self, snapshot: Snapshot) -> None:
        """Take the state of a snapshot. One that is damaged raises `ValueError`, and changes nothing."""
        world, clock = self.world, unpack(snapshot, "clock", _Clock)
        counters = (clock.now, clock.began, clock.frozen, clock.draws, *clock.keys.values())
        require([0 <= counter <= 100 * NEVER for counter in counters], "a counter")
        require([0 < side <= LARGEST_EXTENT for side in clock.extent], "the level's size")
        clock.keys = {name: clock.keys.get(name, 0) for name in BUTTONS}
        table = Table(self.definition, world.guard, world.alarms, world.table.most)
        ids = unwrap(unpack(snapshot, "entities", Parcel), world, table, clock.now)
        require(len(ids) and ids[0] == 0 and ids[-1] < clock.next_id <= LAST_ID, "the list of entities")
        doomed = set(unpack(snapshot, "doomed", list[int]))
        require(doomed <= set(ids.tolist()), "the list of those to remove")
        world.adopt(table)
        self.remove(sorted(doomed))
        for name in _Clock.__struct_fields__:
            setattr(world, name, getattr(clock, name))

    def _begin(self) -> None:
        self.world.lives.start(GAME_ROW)

    def _acting(self) -> np.errstate:
        """Numbers that overflow are refused when they are stored, so numpy need not warn of them."""
        self.world.guard.reset()
        return np.errstate(all="ignore")

    def _pairs(self, ids: ArrayLike, others: ArrayLike) -> tuple[Ints, Ints]:
        rows, met = np.broadcast_arrays(self.world.table.find(ids), self.world.table.find(others))
        return rows.copy(), met.copy()

    def _check(self, properties: dict[str, ArrayLike]) -> None:
        for name, values in properties.items():
            _known(name, self.definition.properties)
            if not (np.abs(values) <= limits.LARGEST).all():
                raise ValueError(f"{name} must be a number within ±{limits.LARGEST:,.0f}")

    def _write(self, rows: Ints, properties: dict[str, ArrayLike]) -> None:
        for name, values in properties.items():
            self.world.table.write(name, rows, values)


def _known(name: str, valid: Any) -> str:
    if name not in valid:
        raise KeyError(f"the definition has no {name!r}. {suggestion(name, valid)}")
    return name
