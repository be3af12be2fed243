"""What all servers know and any may add to, each in one key of the store."""

import math
from collections.abc import Callable
from concurrent.futures import Future

import msgspec

from engine.net.cluster.bus import Bus, Entry
from engine.net.cluster.tenure import stored_as

LOOK_EVERY = 0.5  # seconds


class Common:
    """A value that only grows, by merging. Every server's copy comes to be the same."""

    def __init__(self, bus: Bus, key: str, value: bytes, merged: Callable[[bytes, bytes], bytes]) -> None:
        """`merged` takes ours and the store's, which at first is empty. Merging again must change nothing."""
        self._bus, self._key, self.value, self._merged = bus, key, value, merged
        self._reading: Future[Entry] | None = None
        self._read_at = -math.inf
        self.is_known = False  # whether the store has answered yet

    def update(self, now: float) -> None:
        """Call it each tick. A write that fails is made again after the next read."""
        if self._reading is None:
            if now - self._read_at >= LOOK_EVERY:
                self._reading, self._read_at = self._bus.read(self._key), now
        elif self._reading.done():
            read, self._reading = self._reading, None
            if not read.exception():
                (stored, revision), self.is_known = read.result(), True
                if stored != self.value:
                    self.value = self._merged(self.value, stored)
                if stored != self.value:
                    self._bus.write(self._key, self.value, revision)


class Register(Common):
    """Small items, each written once. If two servers put the same name, the first to reach the store wins."""

    def __init__(self, bus: Bus, key: str) -> None:
        super().__init__(bus, key, b"", lambda ours, stored: _encoded(_decoded(ours) | _decoded(stored)))

    def read(self, name: str) -> bytes:
        """An item, which is empty if there is none."""
        return _decoded(self.value).get(name, b"")

    def put(self, name: str, item: bytes) -> None:
        """Add an item, unless there is one of that name."""
        self.value = _encoded({name: item} | _decoded(self.value))


def _decoded(value: bytes) -> dict[str, bytes]:
    return stored_as(dict[str, bytes], value) if value else {}


def _encoded(items: dict[str, bytes]) -> bytes:
    return msgspec.msgpack.encode(items, order="sorted")
