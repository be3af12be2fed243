"""`Register`: small items that all servers know, each of which is written once."""

import math
from concurrent.futures import Future

import msgspec

from engine.net.cluster.bus import Bus, Entry

LOOK_EVERY = 0.5  # seconds


class Register:
    """A copy of one key of the store. If two servers put the same name at once, the first to reach the store wins."""

    def __init__(self, bus: Bus, key: str) -> None:
        self._bus, self._key = bus, key
        self._items: dict[str, bytes] = {}
        self._reading: Future[Entry] | None = None
        self._read_at = -math.inf
        self.is_known = False  # whether the store has answered yet

    def read(self, name: str) -> bytes:
        """An item, which is empty if there is none."""
        return self._items.get(name, b"")

    def put(self, name: str, item: bytes) -> None:
        """Add an item, unless there is one of that name."""
        if name not in self._items:
            self._items[name], self._read_at = item, -math.inf

    def update(self, now: float) -> None:
        """Call it each tick. A write that fails is made again after the next read."""
        if self._reading is None:
            if now - self._read_at >= LOOK_EVERY:
                self._reading, self._read_at = self._bus.read(self._key), now
        elif self._reading.done():
            read, self._reading = self._reading, None
            if not read.exception():
                value, revision = read.result()
                stored = msgspec.msgpack.decode(value, type=dict[str, bytes]) if revision else {}
                self._items, self.is_known = self._items | stored, True
                if len(self._items) > len(stored):
                    self._bus.write(self._key, msgspec.msgpack.encode(self._items), revision)
