"""`Server`: runs the one true world on its clients' commands, and shows each of them what is near."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from engine.core.arrays import Array
from engine.net import messages
from engine.net.commands import Queue
from engine.net.entries import TICKS_A_SNAPSHOT
from engine.net.layout import Layout
from engine.net.link import Link, ProtocolError
from engine.net.mirror import Edition
from engine.net.viewer import Outlook, Viewer
from engine.sectors.graph import Key
from engine.sim.entities import Entities
from engine.sim.tick import Command

MOST_DATAGRAMS_A_TICK = 32  # from one client. They repeat one another, so the rest are ignored


class Realm(Protocol):
    """A game's world, as its server needs it. Players go by their names."""

    @property
    def tick(self) -> int:
        """How many have been run."""

    @property
    def tables(self) -> Sequence[tuple[Layout, Entities]]:
        """Those that clients are shown. The first holds the players."""

    @property
    def slot_count(self) -> int:
        """The most sectors that are ever loaded."""

    @property
    def notes(self) -> Mapping[Key, dict[str, bytes]]:
        """Those of each loaded sector."""

    def setup(self) -> dict[str, Any]:
        """What a client is welcomed with."""

    def admit(self, name: str) -> bool:
        """Work toward having a player in the world, without waiting, and return whether they are."""

    def dismiss(self, name: str) -> None:
        """Take a player out, or give up bringing them in."""

    def step(self, commands: Mapping[str, Command | None]) -> None:
        """Run a tick. A player whose command has not come has None."""

    def events_for(self, name: str) -> Array:
        """Those of the last tick that reached a player."""

    def outlook(self, name: str, shown: Collection[Key]) -> Outlook:
        """A player's, whose client has been `shown` these sectors."""


class _Guest:
    """One client."""

    def __init__(self, link: Link) -> None:
        self.link, self.commands = link, Queue()
        self.name = ""  # until it has said hello
        self.viewer: Viewer | None = None  # until its player is in the world
        self.events = b""  # since the last snapshot


class Server:
    """It never waits, and knows no clock: whoever runs it calls `tick` sixty times a second."""

    def __init__(self, realm: Realm) -> None:
        self._realm = realm
        self._editions = [Edition(layout, table.rows) for layout, table in realm.tables]
        self._guests: list[_Guest] = []

    def accept(self, link: Link) -> None:
        """Take on a client."""
        self._guests.append(_Guest(link))

    def tick(self) -> None:
        """Hear the clients, step the world, and on every third tick show it to them."""
        self.listen()
        playing = [guest for guest in self._guests if guest.viewer]
        self._realm.step({guest.name: guest.commands.next() for guest in playing})
        for guest in playing:
            guest.events += self._realm.events_for(guest.name).tobytes()
        if self._realm.tick % TICKS_A_SNAPSHOT == 0:
            self.show()

    def listen(self) -> None:
        """Take in what has come, welcome those whose players are ready, and drop those who have left or misbehaved."""
        for guest in list(self._guests):
            try:
                self._hear(guest)
            except ProtocolError as fault:
                guest.link.close(str(fault))
            if guest.link.closed is not None:
                self._guests.remove(guest)
                if guest.name:
                    self._realm.dismiss(guest.name)
            elif guest.name and not guest.viewer and self._realm.admit(guest.name):
                guest.viewer = Viewer(guest.link, self._editions, self._realm.slot_count)
                guest.link.send_message(messages.encoded(messages.Welcome(self._realm.setup())))

    def show(self) -> None:
        """Send every client a snapshot."""
        realm = self._realm
        for edition, (_, table) in zip(self._editions, realm.tables, strict=True):
            edition.renew(len(table.used))
        for guest in self._guests:
            if viewer := guest.viewer:
                viewer.show(
                    realm.outlook(guest.name, viewer.notes), realm.notes, realm.tick, guest.commands.obeyed
                )
            if guest.events:
                guest.link.send_message(messages.encoded(messages.Happened(guest.events)))
                guest.events = b""

    def _hear(self, guest: _Guest) -> None:
        for data in guest.link.take_messages():
            self._greet(guest, messages.from_client(data))
        for datagram in guest.link.take_datagrams()[-MOST_DATAGRAMS_A_TICK:]:
            receipt = guest.commands.receive(datagram)
            if guest.viewer:
                guest.viewer.acknowledge(receipt)

    def _greet(self, guest: _Guest, hello: messages.Hello) -> None:
        if hello.protocol != messages.PROTOCOL:
            raise ProtocolError(f"the server speaks version {messages.PROTOCOL} of the protocol")
        if guest.name:
            raise ProtocolError("a client said hello twice")
        if not hello.name.isprintable() or any(other.name == hello.name for other in self._guests):
            raise ProtocolError("that name is taken, or cannot be shown")
        guest.name = hello.name
