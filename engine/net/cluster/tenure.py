"""`Tenure`: one server's hold on one block.

A block has one key in the store, which is its lease and its save at once. Every write names the revision that it
replaces, so once another server has claimed the block, no write of the old one can be made.
"""

from concurrent.futures import Future
from typing import Annotated, Generic, Protocol, TypeVar

import msgspec

from engine.core.errors import UserError
from engine.net.cluster.bus import DAMAGE, Bus, Entry
from engine.net.cluster.post import Counts, Ledger, Post
from engine.sim.tick import TICKS_PER_SECOND

SAVE_EVERY = 0.5  # seconds, and at once for a hand-off
LEASE = 3.0  # seconds with no save, after which another may claim the block
NOBODY = ""

Time = Annotated[float, msgspec.Meta(ge=0, le=2**32 / TICKS_PER_SECOND)]  # the world's, in seconds
Stored = TypeVar("Stored")


class Record(msgspec.Struct):
    """A block's value in the store."""

    owner: str = NOBODY
    term: int = 0  # counts the changes of owner
    time: Time = 0.0
    ledger: Ledger = msgspec.field(default_factory=Ledger)
    state: bytes = b""  # the occupant's


class Occupant(Protocol):
    """What a game runs in a block."""

    def save(self) -> bytes:
        """All that should outlive this server."""

    def accept(self, parcel: bytes) -> bool:
        """Take in what another block sent, or else change nothing that is saved and return False."""


Kind = TypeVar("Kind", bound=Occupant)


def key_of(block: int) -> str:
    """In the store."""
    return f"block.{block}"


def record_in(entry: Entry) -> Record:
    """Raises `UserError` if it is damaged."""
    return stored_as(Record, entry.value) if entry.revision else Record()


def stored_as(form: type[Stored], value: bytes) -> Stored:
    """Anything from the store. Raises `UserError` if it is damaged."""
    try:
        return msgspec.msgpack.decode(value, type=form)
    except DAMAGE:
        raise UserError("The world on NATS is damaged", "Restore NATS's store, or begin a new one") from None


class Tenure(Generic[Kind]):
    """It has one request to the store under way at a time."""

    def __init__(
        self, bus: Bus, record: Record, revision: int, claimed_at: float, post: Post, occupant: Kind
    ) -> None:
        """The store has the `record` at `revision`, from a write that began at `claimed_at`."""
        self._bus, self._revision, self._holder = bus, revision, (record.owner, record.term)
        self.post, self.occupant = post, occupant
        self.heir: str | None = None  # set it to give the block up, to a server or to `NOBODY`
        self.is_over = False
        self.trouble: str | None = None  # why the last write failed, unless the block has been lost
        self._fault = ""
        self._saved_at = claimed_at
        self._writing: tuple[Future[int], float, Counts, bool] | None = None  # the last: it gives it up
        self._checking: Future[Entry] | None = None

    def is_sure(self, now: float) -> bool:
        """Whether nobody else can be running the block yet. If not, it should stand still."""
        return now - self._saved_at < LEASE and self.heir is None

    def collect(self, now: float) -> None:
        """Before a tick: take the store's answer, send what that frees, and let parcels in."""
        if self._writing and self._writing[0].done():
            (written, began, counts, is_last), self._writing = self._writing, None
            if fault := written.exception():
                self._fault, self._checking = str(fault), self._bus.read(key_of(self.post.block))
            else:
                self._revision, self._saved_at, self.is_over = written.result(), began, is_last
                self.trouble = None
                self.post.note_saved(counts)
        elif self._checking and self._checking.done():
            self._check(self._checking)
        self.post.flush(now)
        if self.is_sure(now):
            self.post.deliver(self.occupant.accept)

    def save(self, now: float, time: float) -> None:
        """After a tick: write the record, if that is due."""
        is_due = self.post.is_unsaved or self.heir is not None or now - self._saved_at >= SAVE_EVERY
        if is_due and not (self._writing or self._checking or self.is_over):
            owner, term = self._holder if self.heir is None else (self.heir, self._holder[1] + 1)
            record = msgspec.msgpack.encode(Record(owner, term, time, self.post.ledger, self.occupant.save()))
            written = self._bus.write(key_of(self.post.block), record, self._revision)
            self._writing = written, now, self.post.counts(), self.heir is not None

    def _check(self, read: Future[Entry]) -> None:
        """A write that failed may have been made, and only its answer lost."""
        self.trouble = self._fault
        if read.exception():
            self._checking = self._bus.read(key_of(self.post.block))
            return
        if read.result().revision < self._revision:
            raise UserError(
                "NATS has lost the world", "Give nats-server a lasting --store_dir, and start again"
            )
        record, self._revision, self._checking = record_in(read.result()), read.result().revision, None
        self.is_over = (record.owner, record.term) != self._holder
