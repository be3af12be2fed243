"""`Post`: hands parcels from one block to another exactly once, whichever server dies, and whenever.

A parcel is sent only when the record without its contents has been saved, and acknowledged only when the record with
them has. So in the store they are always in the sender's outbox or in the receiver's state, and where they are in
both, the receiver's count of what it has accepted says so.
"""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from engine.net.cluster.bus import Bus

SUBJECT = "post"
AGAIN_AFTER = 0.25  # seconds without a receipt
MOST_AT_ONCE = 64  # letters to one block that are on their way


class Ledger(msgspec.Struct):
    """It is saved in one write with the block's state. Each is by the other block, and numbers begin at 1."""

    sent: dict[int, int] = {}
    outbox: dict[int, list[bytes]] = {}  # the last of those, which have no receipt
    accepted: dict[int, int] = {}


class Letter(msgspec.Struct, array_like=True):
    """With no parcel it is a receipt, for all up to its number."""

    sender: int
    to: int
    number: int
    parcel: bytes | None = None


class Counts(NamedTuple):
    """A ledger's, when it was saved."""

    sent: dict[int, int]
    accepted: dict[int, int]


class Post:
    """One block's. Parcels from one block to another arrive in order."""

    def __init__(self, bus: Bus, block: int, ledger: Ledger) -> None:
        """The `ledger` is as the store has it."""
        self._bus, self.block, self.ledger = bus, block, ledger
        self._saved = self.counts()
        self._waiting: dict[tuple[int, int], bytes] = {}  # by sender and number
        self._sent_at: dict[tuple[int, int], float] = {}  # by receiver and number

    @property
    def is_unsaved(self) -> bool:
        """Whether a letter or a receipt waits for a save."""
        return self._saved != (self.ledger.sent, self.ledger.accepted)

    def counts(self) -> Counts:
        """As they are now."""
        return Counts(dict(self.ledger.sent), dict(self.ledger.accepted))

    def send(self, to: int, parcel: bytes) -> int:
        """Returns its number. What it holds must leave the block's state before the next save."""
        self.ledger.outbox.setdefault(to, []).append(parcel)
        self.ledger.sent[to] = self.ledger.sent.get(to, 0) + 1
        return self.ledger.sent[to]

    def has_left(self, to: int, number: int) -> bool:
        """Whether a parcel's going has been saved, so that no crash brings it back."""
        return number <= self._saved.sent.get(to, 0)

    def has_arrived(self, to: int, number: int) -> bool:
        """Whether its receipt has come."""
        return number < self._oldest(to)

    def hear(self, letter: Letter) -> None:
        """Take in a letter or a receipt, which may be late or repeated."""
        other = letter.sender
        if letter.parcel is None:
            for number in range(self._oldest(other), min(letter.number, self.ledger.sent.get(other, 0)) + 1):
                del self.ledger.outbox[other][0]
                self._sent_at.pop((other, number), None)
        elif letter.number <= self._saved.accepted.get(other, 0):
            self._acknowledge(other)
        elif letter.number > self.ledger.accepted.get(other, 0):
            self._waiting[other, letter.number] = letter.parcel

    def deliver(self, accept: Callable[[bytes], bool]) -> None:
        """Offer each parcel whose turn it is. One that is not accepted is offered again next time."""
        for other, number in sorted(self._waiting):
            if number == self.ledger.accepted.get(other, 0) + 1 and accept(self._waiting[other, number]):
                self.ledger.accepted[other] = number
                del self._waiting[other, number]

    def note_saved(self, counts: Counts) -> None:
        """The store has the ledger as it was at those counts."""
        before, self._saved = self._saved.accepted, counts
        for other, number in counts.accepted.items():
            if number != before.get(other):
                self._acknowledge(other)

    def flush(self, now: float) -> None:
        """Send the letters that are due."""
        for to, parcels in self.ledger.outbox.items():
            for number, parcel in enumerate(parcels[:MOST_AT_ONCE], self._oldest(to)):
                sent_at = self._sent_at.get((to, number))
                if self.has_left(to, number) and (sent_at is None or now - sent_at >= AGAIN_AFTER):
                    self._sent_at[to, number] = now
                    self._publish(Letter(self.block, to, number, parcel))

    def _oldest(self, to: int) -> int:
        return self.ledger.sent.get(to, 0) - len(self.ledger.outbox.get(to, ())) + 1

    def _acknowledge(self, other: int) -> None:
        self._publish(Letter(self.block, other, self._saved.accepted[other]))

    def _publish(self, letter: Letter) -> None:
        self._bus.publish(f"{SUBJECT}.{letter.to}", msgspec.msgpack.encode(letter))
