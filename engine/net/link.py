"""What joins a client to a server, and the form of it that is only function calls."""

from typing import Protocol

LARGEST_DATAGRAM = 1158  # bytes
LARGEST_MESSAGE = 2**20
LARGEST_FROM_CLIENT = 2**15
MOST_DATAGRAMS = 48  # in one snapshot, which is fewer than one acknowledgement covers


class ProtocolError(ValueError):
    """The other end sent what it must not."""


class Link(Protocol):
    """One end of a connection. Nothing waits, and what is sent after it has closed is dropped."""

    bytes_a_snapshot: int  # that it should carry on average, messages included

    @property
    def is_backed_up(self) -> bool:
        """Whether the network has yet to take the last datagram, so that another would be lost."""

    @property
    def closed(self) -> str | None:
        """Why either end closed it, or None while it is open."""

    def send_datagram(self, data: bytes) -> None:
        """Send at most `LARGEST_DATAGRAM` bytes, which may be lost, come twice or be overtaken."""

    def send_message(self, data: bytes) -> None:
        """Send at most `LARGEST_MESSAGE` bytes, which arrive once, and in order."""

    def take_datagrams(self) -> list[bytes]:
        """Those that have come since the last call."""

    def take_messages(self) -> list[bytes]:
        """The same for messages."""

    def close(self, reason: str) -> None:
        """End it for both."""


class DirectLink:
    """Within one process: all that is sent is at the other end at once."""

    bytes_a_snapshot, is_backed_up = MOST_DATAGRAMS * LARGEST_DATAGRAM, False

    def __init__(self, other: "DirectLink | None" = None) -> None:
        """Makes its `other` end too."""
        self.closed: str | None = None
        self._datagrams: list[bytes] = []
        self._messages: list[bytes] = []
        self.other: DirectLink = other or DirectLink(self)

    def send_datagram(self, data: bytes) -> None:
        """It is never lost."""
        if self.closed is None:
            self.other._datagrams.append(data)

    def send_message(self, data: bytes) -> None:
        """As any link's."""
        if self.closed is None:
            self.other._messages.append(data)

    def take_datagrams(self) -> list[bytes]:
        """In the order in which they were sent."""
        taken, self._datagrams = self._datagrams, []
        return taken

    def take_messages(self) -> list[bytes]:
        """As any link's."""
        taken, self._messages = self._messages, []
        return taken

    def close(self, reason: str) -> None:
        """The first reason stands."""
        self.closed = self.other.closed = self.closed or reason
