"""`JoinedCity`: playing on another's server, as a `Simulation` that the usual loop, views and sounds can run."""

import time
from collections import deque
from collections.abc import Callable

from engine.net.codes import JoinCode
from engine.net.endings import PartedError
from engine.net.entries import TICKS_A_SNAPSHOT
from engine.net.journal import MOST_ENTRIES, Heard
from engine.net.link import DirectLink, Link
from engine.net.quic import Clock
from engine.net.tether import Tether
from engine.sim.events import Events
from engine.sim.snapshot import Snapshot, pack
from engine.sim.tick import TICK, Command
from game.city.breeding.keeping import PARCEL, keep_received
from game.city.together.charter import checksum_of, plan_from
from game.city.together.identity import Identity
from game.city.together.recorded import PAGE, PREDICTED, Page, RecordedCity

TICKS_A_DATAGRAM = 2
SETTLING = 20  # ticks after its own sector is there, in which what is nearest arrives
MOST_UNHEARD = 4 * TICKS_A_SNAPSHOT  # ticks that a client who follows its server may run ahead


class JoinedCity(RecordedCity):
    """It writes the pages that a replay reads. A step raises `PartedError` when the server is lost for good."""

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
        super().__init__(plan, identity.hello(code.pin, checksum_of(plan)))
        self._entries: deque[Heard | None] = deque(maxlen=MOST_ENTRIES)  # of this tick
        self.client.connect(DirectLink(), TICKS_A_DATAGRAM)
        self.tether = Tether(code, self._greet, clock=clock)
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
        self._entries.clear()
        if self._follows:
            self._wait_for_server()
        events = self._exchange(command)
        self.inbox.arrived = {PAGE: pack(Page(list(self._entries), self.client.player[PREDICTED].item()))}
        return events

    def close(self) -> None:
        """Leave. A player who is no passing visitor keeps the server's pool, to breed from."""
        self.tether.close()
        if (pool := self.client.connection.parcels.pop(PARCEL, None)) and self.identity.lasting:
            keep_received(pool, self.code.pin)

    def restore(self, snapshot: Snapshot) -> None:
        """Raises `ValueError`: a shared city cannot go back."""
        raise ValueError("a joined city cannot be restored")

    def _exchange(self, command: Command) -> Events:
        try:
            self.tether.receive()
        except PartedError as parting:
            if self.on_parting is None:
                raise
            self.on_parting(parting)
        self.client.send(command)
        return self._update()

    def _greet(self, link: Link) -> None:
        self._entries.append(None)
        self.client.connection.greet(link)

    def _update(self) -> Events:
        client = self.client
        events = client.update()
        self._entries.append(Heard(*client.connection.taken))
        self.tether.flush(not client.connection.unheard, client.news.directions)
        return events

    def _wait_for_server(self) -> None:
        """So a script loses no command to a stall at either end, or to a reconnection."""
        now, connection = time.monotonic(), self.client.connection
        self._due = max(self._due + TICK, now - TICKS_A_SNAPSHOT * TICK)
        time.sleep(max(self._due - now, 0))
        while connection.unheard > MOST_UNHEARD:  # or until the tether gives up
            self.tether.receive()
            self._update()
            time.sleep(TICK)
