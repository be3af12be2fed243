"""`ClusterRealm`: a server's districts and its neighbours' pictures, as the one `Realm` that its clients see."""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.net.cluster.bus import DAMAGE
from engine.net.cluster.member import Member
from engine.net.cluster.showcase import Showcase
from engine.net.cluster.usher import Usher
from engine.net.door import Door
from engine.net.entries import TICKS_A_SNAPSHOT
from engine.net.server import Server
from engine.net.viewer import Outlook
from engine.sectors.graph import Key
from engine.sim.tick import Command
from game.city.plan.sector import SIDE
from game.city.rules.atlas import Atlas
from game.city.rules.events import EVENT
from game.city.rules.land import DIRECTORY_SIDE
from game.city.rules.tables import ROWS_A_SLOT, SHOWN
from game.city.rules.world import World
from game.city.together.cluster.blocks import Blocks
from game.city.together.cluster.district import District
from game.city.together.cluster.fringe import Fringe
from game.city.together.cluster.neighbours import Neighbours

CALLS_AHEAD_WITHIN = 12.0  # metres of a border: nearly three seconds, at a run
TICKS_A_WARNING = 6
_NO_EVENTS = np.zeros(0, EVENT)


class ClusterRealm:
    """In its tables every sector that there can be has a slot of its own."""

    slot_count = DIRECTORY_SIDE**2

    def __init__(self, member: Member[District], atlas: Atlas, first_hour: float, door: Door) -> None:
        """It makes its own `server`."""
        self._member, self._blocks = member, Blocks(atlas.plan.size)
        self._setup = {"seed": atlas.seed, "first_hour": first_hour}
        self._home = int(self._blocks.at(*atlas.plan.start_key))
        self.tick = 0
        self.tables = [
            (layout, Showcase(layout.row_type, rows * atlas.slot_count))
            for layout, rows in zip(SHOWN, ROWS_A_SLOT, strict=True)
        ]
        self.notes: dict[Key, dict[str, bytes]] = {}
        self.server = Server(self, door)
        self._usher, self._neighbours = Usher(self.server, member), Neighbours(member.bus, self._blocks)

    @property
    def districts(self) -> dict[int, District]:
        """This server's, by block."""
        return {block: tenure.occupant for block, tenure in self._member.tenures.items()}

    def receive(self) -> None:
        """Before a tick: take in what has come from the other servers."""
        arrived, districts = self._member.receive(), self.districts
        for subject, data in arrived:
            with contextlib.suppress(*DAMAGE):  # it counts as lost
                self._neighbours.hear(subject, data, districts, self.tick)
                self._usher.hear(subject, data)
        self._sort_guests()

    def setup(self) -> dict[str, Any]:
        """The same on every server."""
        return self._setup

    def block_of(self, name: str) -> int:
        """Where a player is, as far as is known here. Asking again there never gives older news."""
        return self._whereabouts(name, self.districts.values())[1]

    def admit(self, name: str) -> bool:
        """Only a player who is in one of this server's blocks. The usher sends the others on."""
        district = self._member.running.get(self.block_of(name))
        if not (district and district.is_awake and self._has(district, name) and district.realm.admit(name)):
            return False
        guest = self.server.guests[name]
        if arrival := district.arrivals.pop(name, None):
            guest.commands.resume(arrival[0], self.tick - arrival[1])
        guest.turn = (self.tick + 1) % TICKS_A_SNAPSHOT  # so that the notes come with the welcome
        self._exhibit()
        return True

    def dismiss(self, name: str) -> None:
        """One who is between two blocks stands in the next for a minute."""
        for district in self.districts.values():
            district.dismiss(name)

    def step(self, commands: Mapping[str, Command | None]) -> None:
        """A district whose lease is in doubt stands still."""
        self.tick += 1
        member, running = self._member, self._member.running.values()
        queues = {name: guest.commands for name, guest in self.server.guests.items()}
        worlds = {block: district.world for block, district in self.districts.items()}
        fringe = Fringe(self._blocks, worlds, self._neighbours.pictures, self.tick)
        for district in running:
            district.step(self.tick, commands, queues, fringe)
        self._neighbours.tell(
            [each for each in running if each.is_awake], self.tick, len(member.present) == 1
        )
        self._sort_guests()
        self._usher.tick()
        if self.tick % TICKS_A_WARNING == 0:
            self._forewarn(worlds.values())
        turn = self.tick % TICKS_A_SNAPSHOT
        if any(guest.viewer and guest.turn == turn for guest in self.server.guests.values()):
            self._exhibit()

    def events_for(self, name: str) -> Array:
        """None for a player who is between two blocks."""
        district = self._district_with(name)
        is_live = district and district.is_awake and district.world.tick == self.tick
        return district.realm.events_for(name) if district and is_live else _NO_EVENTS

    def outlook(self, name: str, shown: Collection[Key]) -> Outlook:
        """For such a player, it is as they left."""
        if district := self._district_with(name):
            outlook = district.realm.outlook(name, shown)
            person, keys = district.world.people.rows["id"][outlook.row], list(outlook.near)
        else:
            outlook = self._parting_outlooks(name)[-1]
            person, keys = outlook.row, list(shown)
        row = self.tables[0][1].row_of(person) or 0
        return outlook._replace(row=row, near={key: _slot(*key) for key in keys})

    def _whereabouts(self, name: str, districts: Iterable[District]) -> tuple[int, int]:
        """The newest that any of them has. Everybody begins in the block with the market."""
        return max(
            (each.whereabouts[name] for each in districts if name in each.whereabouts),
            default=(0, self._home),
        )

    def _has(self, district: District, name: str) -> bool:
        """Whether a player who is bound for a district has got there."""
        return self._whereabouts(name, [district]) == self._whereabouts(name, self.districts.values())

    def _district_with(self, name: str) -> District | None:
        return next((each for each in self.districts.values() if name in each.world.players), None)

    def _parting_outlooks(self, name: str) -> list[Outlook]:
        departures = [each for district in self.districts.values() for each in district.border.departures]
        departures.sort(key=lambda each: each.sight.tick)
        return [each.outlooks[name] for each in departures if name in each.outlooks]

    def _sort_guests(self) -> None:
        running = self._member.running
        for name, guest in list(self.server.guests.items()):
            if district := self._district_with(name):
                guest.commands.is_held = not (district.block in running and district.is_awake)
                if guest.viewer:
                    district.arrivals.pop(name, None)
            else:
                guest.commands.is_held = guest.viewer is not None
                self._usher.direct(name, self.block_of(name), can_show=bool(self._parting_outlooks(name)))

    def _forewarn(self, worlds: Iterable[World]) -> None:
        for world in worlds:
            for name in world.players.keys() & self.server.guests.keys():
                if self.server.guests[name].viewer:
                    x, z = world.people.rows[["x", "z"]][world.players[name]].item()
                    self._usher.forewarn(name, self._blocks.around(x, z, CALLS_AHEAD_WITHIN))

    def _exhibit(self) -> None:
        """Its own rows count before any picture of them, and newer pictures before older."""
        districts, pictures = self.districts, self._neighbours.pictures
        worlds = [district.world for district in districts.values()]
        sights = [each.sight for district in districts.values() for each in district.border.departures]
        sights = sorted(sights + pictures.sights(districts), key=lambda sight: -sight.tick)
        records = [(world.people.used, world.things.used) for world in worlds]
        records += [sight.at(self.tick) for sight in sights]
        (_, people), (_, things) = self.tables
        people.show([each for each, _ in records])
        things.show([each for _, each in (*records, *pictures.resting(districts))])
        for rows in (people.used, things.used):
            rows["slot"] = _slot(*(np.floor(rows[axis] / SIDE).astype(np.int32) for axis in "xz"))
        own = {key: notes for world in worlds for key, notes in world.notes.items() if world.owns(key)}
        self.notes = defaultdict(dict, pictures.notes(districts) | own)


def _slot(column: Any, row: Any) -> Any:
    return row % DIRECTORY_SIDE * DIRECTORY_SIDE + column % DIRECTORY_SIDE
