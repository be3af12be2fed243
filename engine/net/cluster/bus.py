"""All that servers need of what lies between them: messages that may be lost, and a store with revisions."""

from concurrent.futures import Future
from typing import NamedTuple, Protocol

import msgspec

DAMAGE = msgspec.DecodeError, ValueError, RecursionError  # what reading a damaged message or value raises


class Entry(NamedTuple):
    """A key that was never written has an empty value, at revision 0."""

    value: bytes
    revision: int


class BusError(Exception):
    """A read or a write failed. The write may have been made all the same."""


class Bus(Protocol):
    """No call waits. A future that fails holds a `BusError`."""

    def read(self, key: str) -> Future[Entry]:
        """A key's newest."""

    def write(self, key: str, value: bytes, revision: int) -> Future[int]:
        """Replace a key's value only if it is still at `revision`. The result is the new one."""

    def publish(self, subject: str, data: bytes) -> None:
        """Send to every server, this one too."""

    def take(self) -> list[tuple[str, bytes]]:
        """The subjects and data of the messages that have come since the last call."""
