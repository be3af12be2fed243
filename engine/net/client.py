"""`Client`: sends a player's commands, and keeps a copy of what the server shows them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.net import messages
from engine.net.commands import Outbox, Receipt
from engine.net.entries import HEAD, SECTION, TICKS_A_SNAPSHOT
from engine.net.layout import Layout
from engine.net.link import LARGEST_DATAGRAM, Link, ProtocolError
from engine.net.replica import Replica
from engine.sectors.graph import Key
from engine.sim.tick import Command

DELAY = TICKS_A_SNAPSHOT - 1  # ticks by which what is shown trails a snapshot that has just come
MOST_AHEAD = 30  # ticks beyond the newest snapshot, after which all stands still; and behind, before a leap
CATCHING_UP, MOST_HASTE = 0.02, 0.1  # shares of the clock's error, and of a tick, that one tick makes good
MOST_NOTES = 64  # of one sector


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


class Client:
    """Each tick, `send` a command and then `update`. If the server sends what it must not, the link is closed."""

    def __init__(self, link: Link, name: str, layouts: Sequence[Layout], ticks_a_datagram: int = 1) -> None:
        self.link, self._ticks_a_datagram = link, ticks_a_datagram
        self.replicas = [Replica(layout) for layout in layouts]
        self.setup: dict[str, Any] | None = None  # until it is welcomed
        self.notes: dict[Key, dict[str, bytes]] = {}  # of each near sector, nearest first
        self.now = 0.0  # the server's tick that the replicas show
        self._outbox, self._receipt = Outbox(), Receipt()
        self._newest_tick = self._unsent = 0
        self._lateness = 0.0  # of `now`
        link.send_message(messages.encoded(messages.Hello(messages.PROTOCOL, name)))

    def send(self, command: Command) -> Command:
        """Returns the command as the server will have it, to predict with. Until a snapshot, that is none."""
        if not self._receipt.newest:
            return Command()
        command = self._outbox.add(command)
        self._unsent = (self._unsent + 1) % self._ticks_a_datagram
        if not self._unsent:
            self.link.send_datagram(self._outbox.datagram(self._receipt))
        return command

    def update(self) -> News:
        """Take in what has come, and move the replicas on by a tick."""
        haste = min(max(self._lateness * CATCHING_UP, -MOST_HASTE), MOST_HASTE)
        self._lateness -= haste
        self.now = min(self.now + 1 + haste, self._newest_tick + MOST_AHEAD)
        correction, events, was_welcomed = None, b"", self.setup is not None
        changed: set[Key] = set()
        try:
            for data in self.link.take_messages():
                events += self._read_message(messages.from_server(data), changed)
            for data in self.link.take_datagrams():
                correction = self._read_datagram(data) or correction
        except ProtocolError as fault:
            self.link.close(str(fault))
        for replica in self.replicas:
            replica.advance(self.now)
        return News(None if was_welcomed else self.setup, correction, events, changed)

    def _read_message(self, message: messages.FromServer, changed: set[Key]) -> bytes:
        """Returns any events."""
        match message:
            case messages.Welcome(setup):
                self.setup = setup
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
        return b""

    def _read_datagram(self, datagram: bytes) -> Correction | None:
        """Nothing is changed unless all of it is sound. One that has been overtaken counts as lost."""
        if not HEAD.size <= len(datagram) <= LARGEST_DATAGRAM:
            raise ProtocolError("a snapshot has the wrong length")
        number, tick, obeyed, own_length = HEAD.unpack_from(datagram)
        if number <= self._receipt.newest or self.setup is None:
            return None
        data, at, sections = np.frombuffer(datagram, np.uint8), HEAD.size + own_length, []
        while at + SECTION.size <= len(data):
            table, count = SECTION.unpack_from(datagram, at)
            if table >= len(self.replicas):
                raise ProtocolError("a snapshot is of an unknown table")
            sections.append((self.replicas[table], at + SECTION.size, count))
            at = self.replicas[table].check(data, at + SECTION.size, count)
        if at != len(data):
            raise ProtocolError("a snapshot has the wrong length")

        self._newest_tick, self._lateness = tick, tick - DELAY - self.now
        if abs(self._lateness) > MOST_AHEAD or not self._receipt.newest:
            self.now, self._lateness = float(tick - DELAY), 0.0
        self._receipt = self._receipt.including(number)
        for replica, start, count in sections:
            replica.take(data, start, count, tick, self.now)
        return Correction(datagram[HEAD.size : HEAD.size + own_length], self._outbox.after(obeyed))
