"""`Viewer`: the server's side of what one client is shown."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Ints
from engine.net.commands import RECEIPT_BITS, Receipt
from engine.net.entries import HEAD, SECTION
from engine.net.link import LARGEST_DATAGRAM, Link
from engine.net.messages import Happened, Message, Near, Note, encoded
from engine.net.mirror import NOWHERE, Edition, Mirror, longest_entry
from engine.net.rations import Ration
from engine.sectors.graph import Key

MOST_IN_FLIGHT = 4 * RECEIPT_BITS  # datagrams; an older one is taken for lost
LEAST_ROOM = 300  # bytes of a snapshot, however many messages there have been


class Outlook(NamedTuple):
    """Where a player is, and what is near."""

    row: int  # in the first table
    eye: tuple[float, float]  # x and z
    own_state: bytes  # exactly, for the client to predict from; at most 255 bytes
    near: Mapping[Key, int]  # the slots of the sectors to show, nearest first


class Viewer:
    """Sends a client what it lacks, and sends again what was lost."""

    def __init__(self, link: Link, editions: Sequence[Edition], slot_count: int, seated: list[bytes]) -> None:
        """`seated` is as the client's `Hello` had it."""
        self._seated, self._shown = seated, 0
        self._bytes = Ration(link.bytes_a_snapshot, max(link.bytes_a_snapshot, LARGEST_DATAGRAM))
        self._link, self._mirrors = link, [Mirror(edition) for edition in editions]
        self._is_near = np.zeros(slot_count, np.bool_)
        self._data = np.zeros(
            LARGEST_DATAGRAM + max(longest_entry(each.layout) for each in editions), np.uint8
        )
        self._number = 0  # of the last datagram
        self._in_flight: dict[int, list[tuple[Mirror, Ints]]] = {}
        self.notes: dict[Key, dict[str, bytes]] = {}  # as sent, for each near sector

    def acknowledge(self, receipt: Receipt, size: int) -> None:
        """A client uses no datagram after a later one, so each up to its newest was either used or lost.

        The `size` of the datagram that says so leaves snapshots less room: on a slow line it repeats more commands.
        """
        self._bytes.spend(size)
        for number in [number for number in self._in_flight if number <= receipt.newest]:
            self._settle(number, was_used=receipt.has(number))

    def show(self, outlook: Outlook, notes: Mapping[Key, dict[str, bytes]], tick: int, obeyed: int) -> None:
        """Send a snapshot of the editions, and any news of the near sectors."""
        self._tell_of_sectors(outlook.near, notes)
        if self._link.is_backed_up:
            return
        self._is_near[:] = False
        self._is_near[list(outlook.near.values())] = True
        while self._seated:
            if (table := len(self._seated) - 1) < len(self._mirrors):
                self._mirrors[table].presume(self._seated[table], NOWHERE if table else outlook.row)
            del self._seated[table]
        for table, mirror in enumerate(self._mirrors):
            mirror.survey(self._is_near, NOWHERE if table else outlook.row, outlook.eye, tick)
        self._shown += 1
        room = max(int(self._bytes.left(self._shown)), LEAST_ROOM)
        for _ in range(max(room // LARGEST_DATAGRAM, 1)):
            self._send_datagram(outlook.own_state, tick, obeyed, min(room, LARGEST_DATAGRAM))
            if not any(len(mirror.due) for mirror in self._mirrors):
                break

    def tell_of(self, events: bytes) -> None:
        """Send events, which like notes leave the next snapshots less room."""
        self._send_message(Happened(events))

    def _send_message(self, message: Message) -> None:
        self._link.send_message(data := encoded(message))
        self._bytes.spend(len(data))

    def _tell_of_sectors(self, near: Mapping[Key, int], notes: Mapping[Key, dict[str, bytes]]) -> None:
        if near.keys() != self.notes.keys():
            self._send_message(Near(list(near)))
            self.notes = {key: self.notes.get(key, {}) for key in near}
        for key, sent in self.notes.items():
            if (now := notes[key]) != sent:
                for name in sorted(now.keys() | sent.keys()):
                    if now.get(name) != sent.get(name):
                        self._send_message(Note(key, name, now.get(name, b"")))
                self.notes[key] = dict(now)

    def _send_datagram(self, own_state: bytes, tick: int, obeyed: int, room: int) -> None:
        self._number += 1
        head = HEAD.pack(self._number, tick, obeyed, len(own_state)) + own_state
        data, at = self._data, len(head)
        data.data[:at] = head
        sent = self._in_flight[self._number] = []
        # Tables share the room evenly, and those with least to say go first, leaving the others what they do not need.
        tables = sorted(
            (len(mirror.due), table) for table, mirror in enumerate(self._mirrors) if len(mirror.due)
        )
        for done, (_, table) in enumerate(tables):
            limit = at + (room - at) // (len(tables) - done)
            seats, end = self._mirrors[table].write(data, at + SECTION.size, limit, tick)
            if len(seats):
                SECTION.pack_into(data.data, at, table, len(seats))
                sent.append((self._mirrors[table], seats))
                at = end
        self._link.send_datagram(data[:at].tobytes())
        self._bytes.spend(at)
        if len(self._in_flight) > MOST_IN_FLIGHT:
            self._settle(next(iter(self._in_flight)), was_used=False)

    def _settle(self, number: int, was_used: bool) -> None:
        for mirror, seats in self._in_flight.pop(number):
            if not was_used:
                mirror.doubt(seats)
