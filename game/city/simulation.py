"""`CitySimulation`: playing alone, as a server and one client joined by function calls."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.arrays import Array
from engine.net.link import DirectLink
from engine.net.server import Server
from engine.sectors.graph import Key
from engine.sectors.shelf import Shelf
from engine.sim.events import Events
from engine.sim.inbox import Inbox
from engine.sim.snapshot import Snapshot, require
from engine.sim.tick import Command
from game.city.client import CityClient
from game.city.rules import saving
from game.city.rules.atlas import TICKS_AN_HOUR, Atlas
from game.city.rules.realm import CityRealm
from game.city.rules.system import System
from game.city.rules.systems import SYSTEMS
from game.city.rules.world import World

PLAYER = "player"
_ADMISSIONS = 3  # a player whose stored place cannot be used is in after two


class CitySimulation:
    """Its state is the server's. The client is only a way of looking at that, and is made again after a `restore`.

    What is on the shelf is not in a snapshot: a recording holds what came from there, on the tick when it did.
    """

    finished = False

    def __init__(
        self,
        atlas: Atlas,
        shelf: Shelf | None = None,
        hour: float | None = None,
        patient: bool = True,
        systems: Sequence[type[System]] = SYSTEMS,
    ) -> None:
        """It goes on from what is on the `shelf`, at the `hour` if one is given. For `patient`, see `Inbox`."""
        self._atlas, self.shelf, self._systems = atlas, shelf or Shelf(), systems
        self.inbox, self.client = Inbox(), CityClient(atlas, PLAYER)
        realm = CityRealm(atlas, self.shelf, self.inbox, systems)
        saving.resume(realm.world, self.shelf)
        if hour is not None:
            realm.world.first_hour = (hour - realm.tick / TICKS_AN_HOUR) % 24
        for _ in range(_ADMISSIONS):
            realm.admit(PLAYER)
        realm.settle()
        self.inbox.patient = patient
        self._serve(realm)

    @property
    def world(self) -> World:
        """The server's."""
        return self.realm.world

    def step(self, command: Command) -> Events:
        """The events are the city's own `EVENT`s, as they reach the client."""
        self.inbox.begin_tick()
        self.client.send(command)
        self._server.tick()
        events = self.client.update()
        if (fault := self.client.connection.link.closed) is not None:
            raise RuntimeError(f"The city's own client and server fell out: {fault}")
        return events

    def close(self) -> None:
        """Save, wait for the disk, and let go of the shelf."""
        self.realm.save()
        self.shelf.close()

    def state_hash(self) -> int:
        """The realm's."""
        return self.realm.state_hash()

    def snapshot(self) -> Snapshot:
        """Each loaded sector is a part."""
        return saving.snapshot_of(self.world)

    def restore(self, snapshot: Snapshot) -> None:
        """Raises `ValueError`, and changes nothing, if it is damaged."""
        realm = CityRealm(self._atlas, self.shelf, self.inbox, self._systems)
        saving.restore(realm.world, snapshot)
        require(list(realm.world.players) == [PLAYER], "the players")
        self.inbox.forget()
        self._serve(realm)

    def trace_header(self) -> dict[str, Any]:
        """The seed, and how many sectors the city is across."""
        return {"seed": self._atlas.seed, "size": self._atlas.plan.size}

    def trace_state(self) -> dict[str, Any]:
        """The hour, the loaded sectors, and everybody and everything in them."""
        world = self.world
        player = int(world.people.rows["id"][world.players[PLAYER]])
        return traced(world.hour, world.terrain.slots, world.people.used, world.things.used, player)

    def _serve(self, realm: CityRealm) -> None:
        """Join the client to a new server, and show it everything."""
        self.realm, self._server, link = realm, Server(realm), DirectLink()
        self._server.accept(link.other)
        self.client.connect(link)
        self._server.listen()
        self._server.show()
        self.client.update()


def traced(hour: float, keys: Iterable[Key], people: Array, things: Array, player: int) -> dict[str, Any]:
    """A line of a trace, from a server's tables or a client's."""
    persons = _records(people, "id", "body", "x", "y", "z", "heading", "act", "holding")
    return {
        "hour": hour,
        "sectors": sorted(keys),
        "player": next((person for person in persons if person["id"] == player), None),
        "people": persons,
        "things": _records(things, "id", "kind", "state", "x", "y", "z", "holder"),
    }


def _records(rows: Array, *fields: str) -> list[dict[str, Any]]:
    values = rows[rows["id"] != 0][list(fields)].tolist()
    return [dict(zip(fields, each, strict=True)) for each in values]
