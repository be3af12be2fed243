"""`Member`: one server among several. It claims blocks that nobody runs, shares them out, and keeps time."""

import contextlib
import math
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic

import msgspec

from engine.net.cluster import post
from engine.net.cluster.bus import DAMAGE, Bus, Entry
from engine.net.cluster.post import Letter, Post
from engine.net.cluster.tenure import LEASE, NOBODY, Kind, Record, Tenure, Time, key_of, record_in
from engine.net.codes import Address
from engine.net.messages import Directions, Port

LOOK_EVERY = 0.25  # seconds between reads of another's block, and between greetings
ABSENT_AFTER = 1.5  # seconds with no greeting, after which a server is sent no players and no blocks
OUTAGE = 1.0  # seconds of failed reads, after which a lease is timed afresh
BETWEEN_GIFTS = 1.0
_GREETING = "here"


class _Greeting(msgspec.Struct):
    name: str
    address: tuple[str, Port]
    time: Time

    def __post_init__(self) -> None:
        Directions([self.address])  # which checks it as clients will


class _Watch:
    """What is known of a block that this server does not run."""

    def __init__(self) -> None:
        self.owner, self.revision, self.since = NOBODY, -1, 0.0  # when that revision was first seen
        self.asked_at = self.seen_at = -math.inf
        self.reading: Future[Entry] | None = None
        self.claiming: tuple[Future[int], Record] | None = None


class Member(Generic[Kind]):
    """Each tick, `receive`, run the occupants that are `running`, and `flush`. No two clocks need agree."""

    def __init__(
        self,
        bus: Bus,
        name: str,
        address: Address,
        blocks: int,
        occupy: Callable[[bytes, Post], Kind],
        clock: Callable[[], float],
    ) -> None:
        """No server has had its `name` before. `occupy` starts a block from its saved state, empty at first."""
        self.bus, self.name, self._address, self._occupy, self._clock = bus, name, address, occupy, clock
        self.tenures: dict[int, Tenure[Kind]] = {}
        self._watches = {block: _Watch() for block in range(blocks)}
        self._heard: dict[str, tuple[Address, float]] = {}
        self._now = clock()
        self._ahead = -self._now  # the world's time, less the clock's
        self._greeted_at = self._gave_at = -math.inf
        self._is_leaving = False
        self._unread: str | None = None  # why the last read failed

    @property
    def time(self) -> float:
        """The world's, in seconds: the latest that any server has told of, run on by the clock."""
        return self._now + self._ahead

    @property
    def running(self) -> dict[int, Kind]:
        """The occupants that may go on, by block."""
        return {block: each.occupant for block, each in self.tenures.items() if each.is_sure(self._now)}

    @property
    def present(self) -> dict[str, Address]:
        """The servers that have been heard from lately, this one too."""
        return {name: address for name, (address, _) in self._heard.items()} | {self.name: self._address}

    @property
    def trouble(self) -> str | None:
        """Why the store cannot be used, or None if it can."""
        troubles = [tenure.trouble for tenure in self.tenures.values()] or [self._unread]
        return next(filter(None, troubles), None)

    def owner_of(self, block: int) -> str:
        """As last seen."""
        return self.name if block in self.tenures else self._watches[block].owner

    def receive(self) -> list[tuple[str, bytes]]:
        """Take in all that has come. Returns the messages that are the game's own."""
        arrived, others = self.bus.take(), []
        self._now = self._clock()  # afterwards, or a stall in between would put the world's time forward
        for subject, data in arrived:
            if subject == _GREETING or subject.startswith(post.SUBJECT):
                with contextlib.suppress(*DAMAGE):  # it counts as lost
                    self._hear(subject, data)
            else:
                others.append((subject, data))
        self._heard = {name: each for name, each in self._heard.items() if self._now - each[1] < ABSENT_AFTER}
        for block, watch in self._watches.items():
            if tenure := self.tenures.get(block):
                tenure.collect(self._now)
                if tenure.is_over:
                    watch.owner, watch.asked_at = tenure.heir or NOBODY, -math.inf
                    del self.tenures[block]
            elif not self._is_leaving:
                self._look_at(block, watch)
        return others

    def flush(self) -> None:
        """Save what is due, and greet the others."""
        if self._now - self._greeted_at >= LOOK_EVERY and not self._is_leaving:
            self._greeted_at = self._now
            self.bus.publish(
                _GREETING, msgspec.msgpack.encode(_Greeting(self.name, self._address, self.time))
            )
            self._share_out()
        for tenure in self.tenures.values():
            tenure.save(self._now, self.time)

    def leave(self) -> None:
        """Begin to give up every block. They have been saved when there are no `tenures`."""
        self._is_leaving = True
        for tenure in self.tenures.values():
            tenure.heir = tenure.heir or NOBODY

    def _hear(self, subject: str, data: bytes) -> None:
        if subject == _GREETING:
            greeting = msgspec.msgpack.decode(data, type=_Greeting)
            self._heard[greeting.name] = greeting.address, self._now
            self._keep_up_with(greeting.time)
        elif (letter := msgspec.msgpack.decode(data, type=Letter)).to in self.tenures:
            self.tenures[letter.to].post.hear(letter)

    def _keep_up_with(self, time: float) -> None:
        self._ahead = max(self._ahead, time - self._clock())

    def _look_at(self, block: int, watch: _Watch) -> None:
        if watch.claiming:
            if watch.claiming[0].done():
                (claimed, record), watch.claiming = watch.claiming, None
                if not claimed.exception():
                    mail = Post(self.bus, block, record.ledger)
                    occupant = self._occupy(record.state, mail)
                    self.tenures[block] = Tenure(
                        self.bus, record, claimed.result(), watch.asked_at, mail, occupant
                    )
        elif watch.reading:
            if watch.reading.done():
                read, watch.reading = watch.reading, None
                self._unread = str(fault) if (fault := read.exception()) else None
                if fault and self._now - watch.seen_at >= OUTAGE:
                    watch.revision = -1  # the owner may not have reached the store either
                elif not fault:
                    self._consider(block, watch, read.result())
        elif self._now - watch.asked_at >= LOOK_EVERY:
            watch.reading, watch.asked_at = self.bus.read(key_of(block)), self._now

    def _consider(self, block: int, watch: _Watch, entry: Entry) -> None:
        """A lease has run out when two reads, that far apart, find one revision."""
        record, watch.seen_at = record_in(entry), self._now
        self._keep_up_with(record.time)
        if entry.revision != watch.revision:
            watch.owner, watch.revision, watch.since = record.owner, entry.revision, self._now
        if record.owner in (NOBODY, self.name) or watch.asked_at - watch.since >= LEASE:
            record.owner, record.term, watch.asked_at = self.name, record.term + 1, self._now
            claimed = self.bus.write(key_of(block), msgspec.msgpack.encode(record), entry.revision)
            watch.claiming = claimed, record

    def _share_out(self) -> None:
        """The server with most blocks gives one to that with fewest, if it has two more."""
        counts = Counter(map(self.owner_of, self._watches))
        poorest, *_, richest = sorted([self.name, *self.present], key=lambda name: (counts[name], name))
        is_steady = self._now - self._gave_at >= BETWEEN_GIFTS and len(self.running) == counts[self.name]
        if richest == self.name and counts[richest] - counts[poorest] >= 2 and is_steady:
            self.tenures[max(self.tenures)].heir, self._gave_at = poorest, self._now
