"""`JoinedCity`: playing on another's server, as a `Simulation` that the usual loop, views and sounds can run."""

import time
from collections.abc import Callable
from typing import Any

from engine.net.codes import JoinCode
from engine.net.endings import PartedError
from engine.net.entries import TICKS_A_SNAPSHOT
from engine.net.link import DirectLink
from engine.net.quic import Clock
from engine.net.tether import Tether
from engine.sim.events import Events
from engine.sim.snapshot import Snapshot
from engine.sim.tick import TICK, Command
from game.city.breeding.keeping import PARCEL, keep_received
from game.city.client import CityClient
from game.city.rules.atlas import Atlas
from game.city.simulation import traced
from game.city.together.charter import checksum_of, plan_from
from game.city.together.identity import Identity

TICKS_A_DATAGRAM = 2
SETTLING = 20  # ticks after its own sector is there, in which what is nearest arrives
MOST_UNHEARD = 4 * TICKS_A_SNAPSHOT  # ticks that a client who follows its server may run ahead


class JoinedCity:
    """It has no state of its own to save or record. A step raises `PartedError` when the server is lost for good."""

    finished = False

    def __init__(
        self,
        code: JoinCode,
        charter: bytes,
        identity: Identity,
        follows: bool = False,
        clock: Clock = time.monotonic,
    ) -> None:
        """With no window to pace it, a client `follows`: each step waits for the clock, and for a late server."""
        self.code, self.charter, self.identity, plan = code, charter, identity, plan_from(charter)
        self._follows, self._due = follows, 0.0
        self.client = CityClient(Atlas(plan, plan.seed), identity.hello(code.pin, checksum_of(plan)))
        self.client.connect(DirectLink(), TICKS_A_DATAGRAM)
        self.tether = Tether(code, self.client.connection.greet, clock=clock)
        self.on_parting: Callable[[PartedError], object] | None = None  # in place of raising it

    @property
    def has_arrived(self) -> bool:
        """Whether the player is in the city, and the ground under them is built."""
        return bool(self.client.player["id"]) and self.client.sector is not None

    def arrive(self) -> None:
        """Wait until there is something to show."""
        settled = 0
        while settled < SETTLING:  # or until the tether gives up
            self._exchange(Command())
            self.client.build_now()
            settled += self.has_arrived
            time.sleep(TICK)

    def step(self, command: Command) -> Events:
        """The events are the city's own `EVENT`s, as they reach the client."""
        if self._follows:
            self._wait_for_server()
        return self._exchange(command)

    def close(self) -> None:
        """Leave. A player who is no passing visitor keeps the server's pool, to breed from."""
        self.tether.close()
        if (pool := self.client.connection.parcels.pop(PARCEL, None)) and self.identity.lasting:
            keep_received(pool, self.code.pin)

    def state_hash(self) -> int:
        """The state is the server's."""
        return 0

    def snapshot(self) -> Snapshot:
        """For the same reason it is empty."""
        return {}

    def restore(self, snapshot: Snapshot) -> None:
        """Raises `ValueError`: a shared city cannot go back."""
        raise ValueError("a joined city cannot be restored")

    def trace_header(self) -> dict[str, Any]:
        """The server's seed and size, and this player's name."""
        return {"seed": self.client.plan.seed, "size": self.client.plan.size, "name": self.identity.name}

    def trace_state(self) -> dict[str, Any]:
        """What this client is shown, and the id of each player by name."""
        client = self.client
        state = traced(client.hour, client.notes, client.people, client.things, int(client.player["id"]))
        return state | {"players": client.connection.hearsay.present}

    def _exchange(self, command: Command) -> Events:
        client = self.client
        try:
            self.tether.receive()
        except PartedError as parting:
            if self.on_parting is None:
                raise
            self.on_parting(parting)
        client.send(command)
        events = client.update()
        self.tether.flush(not client.connection.unheard, client.news.directions)
        return events

    def _wait_for_server(self) -> None:
        """So a script loses no command to a stall at either end, or to a reconnection."""
        now, connection = time.monotonic(), self.client.connection
        self._due = max(self._due + TICK, now - TICKS_A_SNAPSHOT * TICK)
        time.sleep(max(self._due - now, 0))
        while connection.unheard > MOST_UNHEARD:  # or until the tether gives up
            self.tether.receive()
            self.client.update()
            self.tether.flush(not connection.unheard, self.client.news.directions)
            time.sleep(TICK)
