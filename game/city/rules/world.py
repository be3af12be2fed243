"""`World`: the whole state of the city's loaded sectors, and what its systems work with."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Array, Bools, Ints
from engine.core.row_buffer import RowBuffer
from engine.sectors.graph import Key
from engine.sectors.shelf import Items
from engine.sectors.streamer import Streamer
from engine.sim.entities import Entities, Ids
from engine.sim.inbox import Inbox
from engine.sim.snapshot import Snapshot, pack, require, unpack
from game.city.body.roster import roster
from game.city.plan.sector import SIDE, Sector
from game.city.rules.atlas import DEPTH, FIRST_HOUR, Atlas, hours_at
from game.city.rules.discs import stand
from game.city.rules.events import EVENT
from game.city.rules.system import System
from game.city.rules.tables import PEOPLE, ROWS_A_SLOT, SHOWN
from game.city.rules.terrain import Terrain

MOST_EVENTS = 256  # in a tick
SHUT = "shut"  # the note of a sector's shut tiles, a bit for each


class World:
    """It is the `Tenant` of its streamer. Sectors go by their slots."""

    def __init__(self, atlas: Atlas, shelf: Items, inbox: Inbox, systems: Sequence[type[System]]) -> None:
        """Nothing is loaded."""
        self.seed, self.plan, self.inbox = atlas.seed, atlas.plan, inbox
        self.tick, self.first_hour, self.ids = 0, FIRST_HOUR, Ids()
        self.tables = [
            (layout, Entities(layout.row_type, rows * atlas.slot_count, self.ids))
            for layout, rows in zip(SHOWN, ROWS_A_SLOT, strict=True)
        ]
        self.people, self.things = self.tables[0][1], self.tables[1][1]
        self.players: dict[str, int] = {}  # their rows of `people`
        self.log = RowBuffer.with_room_for(MOST_EVENTS, EVENT)

        self.terrain = terrain = Terrain(atlas.slot_count, len(self.people.rows))
        self.land, self.sectors = terrain.land, terrain.sectors
        self.nav, self.tiles_changed = terrain.nav, terrain.tiles_changed
        self.streamer = Streamer(self, atlas.library, shelf, inbox, DEPTH, atlas.slot_count)
        self.hops = self.streamer.hops
        self.notes: dict[Key, dict[str, bytes]] = {}
        self._shut: dict[int, dict[str, Bools]] = {}
        self.owns: Callable[[Key], bool] = lambda key: (
            True
        )  # of another server's sector, it has only the ground
        self.systems = [system(self) for system in systems]

    @property
    def hour(self) -> float:
        """From 0 to 24."""
        return hours_at(self.tick, self.first_hour) % 24

    def add_people(self, slot: int, bodies: ArrayLike, places: ArrayLike, headings: ArrayLike) -> Ints:
        """Stand people of the roster at `places` `[n, 2]` in a sector. Returns the rows of those that fit."""
        bodies, people = np.asarray(bodies, np.intp), self.people.rows
        rows = self.people.add(len(bodies))
        people["body"][rows] = bodies = bodies[: len(rows)]
        people["radius"][rows], people["slot"][rows] = roster().bodies["radius"][bodies], slot
        people["x"][rows], people["z"][rows] = np.reshape(places, (-1, 2))[: len(rows)].T
        people["heading"][rows] = np.asarray(headings)[: len(rows)]
        stand(self.land, self.people.used)
        return rows

    def close_tiles(self, slot: int, name: str, tiles: Bools | None) -> None:
        """Set one system's layer of a sector's solid tiles, `[row, column]`, or with None take it away."""
        self._shut[slot][name] = np.zeros((SIDE, SIDE), bool) if tiles is None else np.array(tiles, bool)
        shut = np.any(list(self._shut[slot].values()), axis=0)
        self.terrain.shut(slot, shut)
        self.publish(slot, SHUT, np.packbits(shut).tobytes() if shut.any() else None)

    def publish(self, slot: int, name: str, note: bytes | None) -> None:
        """Have clients near a sector know something that seldom changes, or with None forget it."""
        notes = self.notes[self.sectors[slot].key]
        notes.pop(name, None)
        if note:
            notes[name] = note

    def portals_of(self, content: Sector) -> Collection[Key]:
        """The sectors that one opens onto."""
        return {portal.to for portal in content.portals}

    def enter(self, slot: int, content: Sector, share: bytes, exact: bool) -> None:
        """Its ground, then its stored people, then each system's part."""
        self.terrain.load(slot, content)
        self.notes[content.key], self._shut[slot] = {}, {}
        if not self.owns(content.key):
            return
        parts = unpack({"share": share}, "share", Snapshot) if share else {}
        if "people" in parts:
            self.take_back_people(parts["people"], slot)
        for system in self.systems:
            system.enter(slot, parts.get(system.name), exact)

    def put_away(self, slot: int, exact: bool) -> bytes:
        """Players are saved apart, under their names, unless it is `exact`."""
        if not self.owns(self.sectors[slot].key):
            return b""
        people = self.people.used
        is_stored = people["id"] != 0 if exact else people["kept"] > people["player"]
        rows = np.flatnonzero(is_stored & (people["slot"] == slot))
        parts = {"people": self.people.put_away(rows)} if len(rows) else {}
        for system in self.systems:
            if (part := system.put_away(slot, exact)) is not None:
                parts[system.name] = part
        return pack(parts) if parts else b""

    def leave(self, slot: int) -> None:
        """All that is in it goes with it."""
        for system in self.systems:
            system.leave(slot)
        for _, table in self.tables:
            table.remove(np.flatnonzero(table.used["slot"] == slot))
        del self.notes[self.sectors[slot].key], self._shut[slot]
        self.terrain.unload(slot)

    def take_back_people(self, stored: bytes, slot: int) -> Ints:
        """Add people who were put away, and return their rows. Raises `ValueError` unless all can be in that sector."""
        column, row = self.sectors[slot].key

        def check(people: Array) -> None:
            PEOPLE.check(people)
            require((people["x"] // SIDE == column) & (people["z"] // SIDE == row), "a person's place")
            require(people["radius"] >= 0, "a person's radius")
            people["slot"] = slot

        return self.people.take_back(stored, check)
