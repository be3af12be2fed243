"""`Server`: runs the one true world on its clients' commands, and shows each of them what is near."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from engine.core.arrays import Array
from engine.net import messages
from engine.net.commands import Queue
from engine.net.company import Company
from engine.net.door import Door
from engine.net.endings import Ending
from engine.net.entries import TICKS_A_SNAPSHOT
from engine.net.layout import Layout
from engine.net.link import Link, ProtocolError
from engine.net.mirror import Edition
from engine.net.rations import Ration
from engine.net.viewer import Outlook, Viewer
from engine.sectors.graph import Key
from engine.sim.entities import Entities
from engine.sim.tick import TICKS_PER_SECOND, Command

MOST_DATAGRAMS_A_TICK = 32  # from one client. They repeat one another, so the rest are ignored
MOST_CALLERS = 256
TICKS_FOR_HELLO = 30 * TICKS_PER_SECOND  # a client may call ahead, from another server
TICKS_FOR_RETURN = 60 * TICKS_PER_SECOND  # that a player whose link was lost stands waiting
LINES = 0.5, 5  # of chat: a second, and at once. More are not passed on
MESSAGES = 5, 30  # the same, for any kind. More are a flood


class Realm(Protocol):
    """A game's world, as its server needs it. Players go by names, which a `Door` gives them."""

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


class Guest:
    """One client."""

    def __init__(self, link: Link) -> None:
        self.link, self.commands = link, Queue()
        self.player = self.name = ""  # its key in the realm, and what others see, once it has said hello
        self.seated: list[bytes] = []
        self.viewer: Viewer | None = None  # until its player is in the world
        self.turn = 0  # which of every three ticks has its snapshot
        self.events = b""  # since the last snapshot
        self.waited = 0  # ticks for its hello, or since its link was lost
        self.lines, self.messages = Ration(*LINES), Ration(*MESSAGES)


class Server:
    """It never waits, and knows no clock: whoever runs it calls `tick` sixty times a second."""

    def __init__(self, realm: Realm, door: Door | None = None) -> None:
        self._realm, self._door, self.company = realm, door or Door(), Company()
        self._editions = [Edition(layout, table.rows) for layout, table in realm.tables]
        self._callers: list[Guest] = []  # who have yet to say hello
        self.guests: dict[str, Guest] = {}  # by their players' keys
        self.greetings: list[messages.Message] = []  # for each, after its welcome

    def accept(self, link: Link) -> None:
        """Take on a client."""
        self._callers.append(Guest(link))
        if len(self._callers) > MOST_CALLERS:
            self._callers.pop(0).link.close(Ending.FULL)

    def tell(self, player: str, message: messages.Message) -> None:
        """Send a guest a message."""
        self.guests[player].link.send_message(messages.encoded(message))

    def release(self, player: str) -> Guest:
        """Forget a guest. Its link is left open, and its player in the realm."""
        self.company.remove(self.guests[player].name)
        return self.guests.pop(player)

    def tick(self) -> None:
        """Hear the clients, step the world, and show it to a third of them."""
        self.listen()
        realm, playing = self._realm, [guest for guest in self.guests.values() if guest.viewer]
        realm.step({guest.player: guest.commands.next() for guest in playing})
        playing = [guest for guest in playing if guest.link.closed is None and guest.player in self.guests]
        for guest in playing:
            guest.events += realm.events_for(guest.player).tobytes()
        self._show([guest for guest in playing if guest.turn == realm.tick % TICKS_A_SNAPSHOT])

    def listen(self) -> None:
        """Take in what has come, welcome those whose players are ready, and drop those who have left or misbehaved."""
        for guest in [*self.guests.values(), *self._callers]:
            try:
                self._hear(guest)
            except ProtocolError as fault:
                guest.link.close(str(fault))
        for guest in self._callers:
            guest.waited += 1
            if guest.waited > TICKS_FOR_HELLO:
                guest.link.close(Ending.SILENT)
        self._callers = [guest for guest in self._callers if guest.link.closed is None and not guest.player]
        for player, guest in list(self.guests.items()):
            if (reason := guest.link.closed) is not None:
                guest.waited += 1
                if guest.waited > TICKS_FOR_RETURN or not Ending.of(reason).is_mishap:
                    self.release(player)
                    self._realm.dismiss(player)
            elif not guest.viewer and self._realm.admit(player):
                self._welcome(guest)

    def show(self) -> None:
        """Send every client a snapshot."""
        self._show(list(self.guests.values()))

    def _show(self, guests: list[Guest]) -> None:
        realm = self._realm
        for edition, (_, table) in zip(self._editions, realm.tables, strict=True) if guests else ():
            edition.renew(len(table.used))
        for guest in guests:
            if viewer := guest.viewer:
                outlook = realm.outlook(guest.player, viewer.notes)
                viewer.show(outlook, realm.notes, realm.tick, guest.commands.obeyed)
                if guest.events:
                    viewer.tell_of(guest.events)
                    guest.events = b""

    def _hear(self, guest: Guest) -> None:
        now = self._realm.tick / TICKS_PER_SECOND
        for data in guest.link.take_messages():
            if not guest.messages.allows(now):
                raise ProtocolError(Ending.FLOODED)
            match messages.from_client(data):
                case messages.Say(text) if guest.player:
                    if guest.lines.allows(now):
                        self.company.say(guest.name, text)
                case messages.Hello() as hello if not guest.player:
                    self._greet(guest, hello)
                case messages.Enquiry(hello) if not guest.player:
                    self._door.player_for(hello, self._names(), only_asking=True)
                    guest.link.send_message(
                        messages.encoded(messages.Parcel("world", self._door.description))
                    )
                case _:
                    raise ProtocolError("a message is out of turn")
        for datagram in guest.link.take_datagrams()[-MOST_DATAGRAMS_A_TICK:]:
            receipt = guest.commands.receive(datagram)
            if guest.viewer:
                guest.viewer.acknowledge(receipt, len(datagram))

    def _names(self) -> dict[str, str]:
        return {player: guest.name for player, guest in self.guests.items()}

    def _greet(self, guest: Guest, hello: messages.Hello) -> None:
        """A player who is here already passes to the newer link, just as they stand."""
        guest.player = self._door.player_for(hello, self._names())
        guest.name, guest.seated, guest.waited = hello.name, hello.seated, 0
        if old := self.guests.pop(guest.player, None):
            old.link.close(Ending.ELSEWHERE)
            guest.lines = old.lines
            if old.name != guest.name:
                self.company.remove(old.name)
        turns = [other.turn for other in self.guests.values()]
        guest.turn = min(range(TICKS_A_SNAPSHOT), key=turns.count)
        self.guests[guest.player] = guest

    def _welcome(self, guest: Guest) -> None:
        realm = self._realm
        guest.viewer = Viewer(guest.link, self._editions, realm.slot_count, guest.seated)
        for message in (messages.Welcome(realm.setup()), *self.greetings):
            self.tell(guest.player, message)
        entity = self._editions[0].rows["id"][realm.outlook(guest.player, ()).row]
        self.company.add(guest.name, int(entity), guest.link)
