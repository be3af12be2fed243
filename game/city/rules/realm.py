"""`CityRealm`: the city's tick, for any number of players. It is the `Realm` that a `Server` runs."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from engine.core.arrays import Array, Ints
from engine.core.kernels import kernel
from engine.net.viewer import Outlook
from engine.sectors.graph import Key, near, reach_left
from engine.sectors.shelf import Items
from engine.sim.inbox import Inbox
from engine.sim.tick import TICKS_PER_SECOND, Command
from game.city.body.roster import roster
from game.city.motion.cadence import stride_on
from game.city.rules import saving
from game.city.rules.atlas import DEPTH, Atlas
from game.city.rules.land import Land, slot_at
from game.city.rules.player import OWN_FIELDS, OWN_STATE, obey
from game.city.rules.players import Arrivals
from game.city.rules.system import System
from game.city.rules.systems import SYSTEMS
from game.city.rules.world import World

TICKS_A_SECTOR = 6  # one comes or goes no more often. Each does so on a tick that makes no snapshot
TICKS_A_SAVE = 10 * TICKS_PER_SECOND


class CityRealm:
    """It saves as it goes, to its shelf."""

    def __init__(
        self, atlas: Atlas, shelf: Items, inbox: Inbox, systems: Sequence[type[System]] = SYSTEMS
    ) -> None:
        """The world is empty: `saving.resume` or `saving.restore` it, or else it is new."""
        self.world = World(atlas, shelf, inbox, systems)
        self.tables, self.notes, self.slot_count = self.world.tables, self.world.notes, atlas.slot_count
        self._shelf, self._arrivals = shelf, Arrivals(self.world, shelf)
        self.admit, self.dismiss = self._arrivals.admit, self._arrivals.dismiss
        self._own_states = self.world.people.rows[list(OWN_FIELDS)]  # a view
        self._events, self._unsaved_ticks = self.world.log.rows[:0], 0
        self.watched: list[Key] = []  # where other servers' players are, round whom sectors load too

    @property
    def tick(self) -> int:
        """How many have been run since the city was new."""
        return self.world.tick

    @property
    def events(self) -> Array:
        """All those of the last tick."""
        return self._events

    def setup(self) -> dict[str, Any]:
        """All that a client cannot work out from the plan."""
        return {"seed": self.world.seed, "first_hour": self.world.first_hour}

    def settle(self) -> None:
        """Before a run: load all that is near the players, and compile every kernel."""
        self.world.streamer.settle(self._arrivals.centres())
        for system in self.world.systems:
            system.rehearse()
        _slots_of(self.world.land, self._events)

    def step(self, commands: Mapping[str, Command | None]) -> None:
        """Sectors, commands, wishes, moves, consequences, and who hears of them."""
        world = self.world
        world.tick += 1
        if world.tick % TICKS_A_SECTOR == 1:
            world.streamer.follow(self._arrivals.centres() + self.watched)
        for name, row in world.players.items():
            if (command := commands.get(name)) is None:
                world.people.rows["stalled"][row], world.people.rows["pressed"][row] = 1, 0
            else:
                obey(world.people.rows, row, command)
        for system in world.systems:
            system.before_moving()
        world.terrain.move(world.people.used)
        stride_on(world.people.used, roster().bodies)
        for system in world.systems:
            system.after_moving()
        self._spread_events()
        self._unsaved_ticks += 1
        if self._unsaved_ticks >= TICKS_A_SAVE:
            self.save()

    def save(self) -> None:
        """Have the world as it is now written, in the background."""
        self._unsaved_ticks = 0
        saving.save(self.world, self._shelf)
        self._arrivals.shelve()
        self._shelf.commit()

    def events_for(self, name: str) -> Array:
        """Each with the reach that it had left."""
        if not len(self._events):
            return self._events
        left = self._left[:, self.world.people.rows["slot"][self.world.players[name]]]
        events = self._events[left >= 0]
        events["reach"] = left[left >= 0]
        return events

    def outlook(self, name: str, shown: Collection[Key]) -> Outlook:
        """The loaded sectors that are near."""
        world, row = self.world, self.world.players[name]
        player, slots = world.people.rows[row], world.terrain.slots
        own_state = self._own_states[row].item()
        distance_of = world.streamer.distances_from(world.sectors[player["slot"]].key)
        keys = [key for key in near(distance_of, shown, DEPTH) if key in slots]
        eye = float(player["x"]), float(player["z"])
        return Outlook(row, eye, OWN_STATE.pack(*own_state), {key: slots[key] for key in keys})

    def state_hash(self) -> int:
        """Of the clock, the loaded sectors, the tables and the systems."""
        world = self.world
        numbers = [world.tick, world.ids.last, sum(1 << slot for slot in world.sectors)]
        numbers += [table.checksum() for _, table in world.tables]
        numbers += [system.checksum() for system in world.systems]
        return zlib.crc32(str(list(map(int, numbers))).encode())

    def _spread_events(self) -> None:
        """What is emitted on hearing reaches players, but no system."""
        world, log = self.world, self.world.log
        if log.used[0]:
            heard = log.rows[: log.used[0]]
            self._left = self._reach_left(heard)
            for system in world.systems:
                system.hear(heard, self._left)
            if log.used[0] > len(heard):
                self._left = self._reach_left(log.rows[: log.used[0]])
        self._events = log.drain()

    def _reach_left(self, events: Array) -> Ints:
        return reach_left(self.world.hops, _slots_of(self.world.land, events), events["reach"])


@kernel
def _slots_of(land: Land, events: Array) -> Ints:
    slots = np.empty(len(events), np.int64)
    for index in range(len(events)):
        slots[index] = slot_at(land, np.float64(events[index].x), np.float64(events[index].z))
    return slots
