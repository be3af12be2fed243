"""`Client`: sends a player's commands, and keeps a copy of what the server shows them."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from engine.net import messages
from engine.net.commands import Outbox, Receipt
from engine.net.company import Hearsay
from engine.net.entries import HEAD, SECTION, TICKS_A_SNAPSHOT
from engine.net.layout import Layout
from engine.net.link import LARGEST_DATAGRAM, Link, ProtocolError
from engine.net.replica import Replica
from engine.sectors.graph import Key
from engine.sim.tick import Command

DELAY = TICKS_A_SNAPSHOT - 1  # ticks by which what is shown trails a snapshot that has just come
MOST_AHEAD = 30  # ticks beyond the newest snapshot, after which all stands still; and behind, before a leap
CATCHING_UP, MOST_HASTE = 0.02, 0.1  # shares of the clock's error, and of a tick, that one tick makes good
MOST_NOTES, MOST_PARCELS = 64, 8  # of one sector, and in all
LOST_AFTER = 60  # ticks with no snapshot, after which the player stands still too


class Correction(NamedTuple):
    """The player's true state at a moment past, and what they have asked for since."""

    own_state: bytes
    commands: list[Command]


class News(NamedTuple):
    """What one `update` brought, besides the tables."""

    setup: dict[str, Any] | None  # if it was the welcome
    correction: Correction | None
    events: bytes
    changed: set[Key]  # sectors that came, went or have other notes
    directions: messages.Directions | None


_Ticks = Annotated[float, msgspec.Meta(ge=-(2**33), le=2**33)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=2**33)]


class Pace(NamedTuple):
    """Where a client is in its server's time."""

    now: _Ticks
    lateness: _Ticks
    newest_tick: _Count
    newest_datagram: _Count
    unheard: _Count


class Client:
    """Each tick, `send` a command and then `update`. If the server sends what it must not, the link is closed."""

    def __init__(
        self, link: Link, hello: messages.Hello, layouts: Sequence[Layout], ticks_a_datagram: int = 1
    ) -> None:
        """With no `layouts` it reads only its own player's state, which is enough for a simple bot."""
        self._hello, self._ticks_a_datagram = hello, ticks_a_datagram
        self.replicas = [Replica(layout) for layout in layouts]
        self.hearsay = Hearsay()
        self._directions: messages.Directions | None = None
        self.parcels: dict[str, bytes] = {}
        self.notes: dict[Key, dict[str, bytes]] = {}  # of each near sector, nearest first
        self.now = 0.0  # the server's tick that the replicas show
        self._outbox = Outbox()
        self._newest_tick = self._unsent = 0
        self.unheard = LOST_AFTER  # ticks since the last snapshot
        self._lateness = 0.0  # of `now`
        self.last_setup: dict[str, Any] = {}  # which outlasts its link
        self.taken: tuple[list[bytes], list[bytes]] = [], []  # the messages and datagrams of the last update
        self.greet(link)

    @property
    def pace(self) -> Pace:
        """It is set only in a replay."""
        return Pace(self.now, self._lateness, self._newest_tick, self._receipt.newest, self.unheard)

    @pace.setter
    def pace(self, pace: Pace) -> None:
        self.now, self._lateness, self._newest_tick, newest, self.unheard = pace
        self._receipt = Receipt(newest)

    def greet(self, link: Link) -> None:
        """Go on with a new link, to the same server or another of the same world. Nothing shown is lost."""
        self.link, self._receipt = link, Receipt()
        self.setup: dict[str, Any] | None = None  # until it is welcomed
        seated = [replica.rows["id"].astype("<i4").tobytes() for replica in self.replicas]
        link.send_message(messages.encoded(msgspec.structs.replace(self._hello, seated=seated)))

    def say(self, text: str) -> None:
        """Chat. The line is among the `hearsay` once the server has passed it on."""
        self.link.send_message(messages.encoded(messages.Say(text)))

    def send(self, command: Command) -> Command:
        """Returns the command as the server will have it, to predict with. Out of touch, that is none."""
        if self.unheard >= LOST_AFTER:
            return Command()
        command = self._outbox.add(command)
        self._unsent = (self._unsent + 1) % self._ticks_a_datagram
        if self._receipt.newest and not self._unsent:
            self.link.send_datagram(self._outbox.datagram(self._receipt))
        return command

    def update(self) -> News:
        """Take in what has come, and move the replicas on by a tick."""
        haste = min(max(self._lateness * CATCHING_UP, -MOST_HASTE), MOST_HASTE)
        self._lateness -= haste
        self.now = min(self.now + 1 + haste, float(self._newest_tick + MOST_AHEAD))
        correction, events, was_welcomed = None, b"", self.setup is not None
        changed: set[Key] = set()
        self.unheard, self._directions = self.unheard + 1, None
        self.taken = self.link.take_messages(), self.link.take_datagrams()
        try:
            for data in self.taken[0]:
                events += self._read_message(messages.from_server(data), changed)
            for data in self.taken[1]:
                correction = self._read_datagram(data) or correction
        except ProtocolError as fault:
            self.link.close(str(fault))
        for replica in self.replicas:
            replica.advance(self.now)
        return News(None if was_welcomed else self.setup, correction, events, changed, self._directions)

    def _read_message(self, message: messages.FromServer, changed: set[Key]) -> bytes:
        """Returns any events."""
        match message:
            case messages.Welcome(setup):
                self.setup = self.last_setup = setup
                changed |= self.notes.keys()  # any that still hold are sent again
                self.notes = {key: {} for key in self.notes}
            case messages.Near(keys):
                changed |= self.notes.keys() ^ keys
                self.notes = {key: self.notes.get(key, {}) for key in keys}
            case messages.Note(key, name, data):
                if key not in self.notes or len(self.notes[key]) > MOST_NOTES:
                    raise ProtocolError("a note is of no near sector, or is one too many")
                self.notes[key] = {
                    each: note for each, note in (self.notes[key] | {name: data}).items() if note
                }
                changed.add(key)
            case messages.Happened(events):
                return events
            case messages.Present() | messages.Said():
                self.hearsay.take(message)
            case messages.Parcel(name, data):
                if name in self.parcels or len(self.parcels) < MOST_PARCELS:
                    self.parcels[name] = data
            case messages.Directions():
                self._directions = message
        return b""

    def _read_datagram(self, datagram: bytes) -> Correction | None:
        """Nothing is changed unless all of it is sound. One that has been overtaken counts as lost."""
        if not HEAD.size <= len(datagram) <= LARGEST_DATAGRAM:
            raise ProtocolError("a snapshot has the wrong length")
        number, tick, obeyed, own_length = HEAD.unpack_from(datagram)
        if number <= self._receipt.newest or self.setup is None:
            return None
        data, at, sections = np.frombuffer(datagram, np.uint8), HEAD.size + own_length, []
        while self.replicas and at + SECTION.size <= len(data):
            table, count = SECTION.unpack_from(datagram, at)
            if table >= len(self.replicas):
                raise ProtocolError("a snapshot is of an unknown table")
            sections.append((self.replicas[table], at + SECTION.size, count))
            at = self.replicas[table].check(data, at + SECTION.size, count)
        if at > len(data) or (self.replicas and at < len(data)):
            raise ProtocolError("a snapshot has the wrong length")

        is_first = not (self._newest_tick or self._receipt.newest)
        self._newest_tick, self._lateness = tick, tick - DELAY - self.now
        self.unheard = 0
        if abs(self._lateness) > MOST_AHEAD or is_first:
            for replica in () if self._receipt.newest else self.replicas:
                replica.postpone(round(self._lateness))
            self.now, self._lateness = float(tick - DELAY), 0.0
        self._receipt = self._receipt.including(number)
        for replica, start, count in sections:
            replica.take(data, start, count, tick, self.now)
        return Correction(datagram[HEAD.size : HEAD.size + own_length], self._outbox.after(obeyed))
