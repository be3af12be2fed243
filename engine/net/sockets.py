"""The UDP sockets under QUIC links: a server's `Listener` and a client's `Call`. Neither ever waits."""

import contextlib
import socket
import time
from typing import Any

from aioquic.buffer import Buffer
from aioquic.quic.packet import QuicPacketType, QuicProtocolVersion, pull_quic_header

from engine.core.errors import UserError
from engine.net.codes import Address, JoinCode, written
from engine.net.credentials import Credentials
from engine.net.endings import Ending
from engine.net.quic import Clock, QuicLink
from engine.net.rations import Ration

LARGEST_PACKET, SMALLEST_FIRST_PACKET = 2048, 1200  # bytes
MOST_PACKETS = 4096  # in one `receive`
MOST_READ = 128  # of those, shared evenly. A late server that read them all would be later still
MOST_STRANGERS = 128  # that have yet to show the secret. The oldest makes way
HANDSHAKES = 40, 8  # a second, and at once: each takes about two milliseconds
BUFFER = 2**21  # bytes asked of the system, for what comes between two ticks


class Listener:
    """Each tick, `receive` and later `flush`. A client is known by its address: if that changes, it dials again."""

    def __init__(self, credentials: Credentials, address: Address, clock: Clock = time.monotonic) -> None:
        """Port 0 lets the system choose. Raises `UserError` if it cannot listen there."""
        self._credentials, self._clock = credentials, clock
        try:
            self._socket, own = _socket_for(address)
            with contextlib.ExitStack() as on_failure:
                on_failure.enter_context(self._socket).bind(own)
                on_failure.pop_all()
        except OSError as error:
            cure = "Stop any other server there, or give --listen an address of this computer and a free port"
            raise UserError(f"Cannot listen on {written(address)} ({error.strerror})", cure) from None
        self.address: Address = self._socket.getsockname()[:2]
        self.links: dict[Any, QuicLink] = {}
        self._strangers: dict[Any, QuicLink] = {}
        self._handshakes = Ration(*HANDSHAKES)

    def receive(self) -> list[QuicLink]:
        """Read what has come, and return the links of those who have just shown the secret."""
        arrived: dict[QuicLink, list[bytes]] = {}
        for _ in range(MOST_PACKETS):
            try:
                packet, peer = self._socket.recvfrom(LARGEST_PACKET)
            except BlockingIOError:
                break
            except OSError:  # Windows reports here that a client has gone, or that a packet was too large
                continue
            if link := self.links.get(peer) or self._answer(packet, peer):
                arrived.setdefault(link, []).append(packet)
        for link, packets in arrived.items():
            link.receive(packets, max(MOST_READ // len(arrived), 1))
        return [self._strangers.pop(peer) for peer, link in list(self._strangers.items()) if link.is_trusted]

    def flush(self) -> None:
        """Send what the links have to, and forget those that have closed."""
        for peer, link in list(self.links.items()):
            for packet in link.flush() if link.is_due else ():
                with contextlib.suppress(OSError):  # it is lost, as any packet may be
                    self._socket.sendto(packet, peer)
            if link.closed is not None:
                del self.links[peer]
                self._strangers.pop(peer, None)

    def close(self) -> None:
        """Tell every client that the server has stopped."""
        for link in self.links.values():
            link.close(Ending.STOPPED)
        self.flush()
        self._socket.close()

    def _answer(self, packet: bytes, peer: Any) -> QuicLink | None:
        if len(packet) < SMALLEST_FIRST_PACKET:
            return None
        try:
            header = pull_quic_header(Buffer(data=packet), host_cid_length=8)
        except ValueError:
            return None
        is_first = (header.packet_type, header.version) == (
            QuicPacketType.INITIAL,
            QuicProtocolVersion.VERSION_1,
        )
        if not (is_first and self._handshakes.allows(self._clock())):
            return None
        if len(self._strangers) >= MOST_STRANGERS:
            self._strangers.pop(next(iter(self._strangers))).close(Ending.SILENT)
        link = QuicLink.answering(self._credentials, peer, header.destination_cid, self._clock)
        self.links[peer] = self._strangers[peer] = link
        return link


class Call:
    """One attempt at one address. Its socket takes packets from there alone."""

    def __init__(self, code: JoinCode, clock: Clock = time.monotonic) -> None:
        """Raises `OSError` if there is no such host, or no route to it."""
        self._socket, peer = _socket_for(code.address)
        self.link, self._is_refused = QuicLink.calling(code, peer, clock), False
        try:
            self._socket.connect(peer)
        except OSError:
            self._socket.close()
            raise

    def receive(self) -> None:
        """Read what has come."""
        packets = []
        for _ in range(MOST_PACKETS):
            try:
                packets.append(self._socket.recv(LARGEST_PACKET))
            except BlockingIOError:
                break
            except OSError:  # nothing listens there, but it may have said why before it went
                self._is_refused = True
        if packets:
            self.link.receive(packets, MOST_PACKETS)
        if self._is_refused:
            self.link.close(Ending.SILENT)

    def flush(self) -> None:
        """Send what the link has to."""
        for packet in self.link.flush() if self.link.is_due else ():
            try:
                self._socket.send(packet)
            except OSError as error:  # it is lost, as any packet may be. A refusal is reported only once
                self._is_refused |= isinstance(error, ConnectionError)

    def hang_up(self) -> None:
        """Say so to the server, and let go of the socket."""
        self.link.close(Ending.LEFT)
        self.flush()
        self._socket.close()


def _socket_for(address: Address) -> tuple[socket.socket, Any]:
    """A name that has both kinds of number means its IPv4 one, at both ends."""
    family, *_, found = min(socket.getaddrinfo(*address, type=socket.SOCK_DGRAM), key=lambda each: each[0])
    made = socket.socket(family, socket.SOCK_DGRAM)
    made.setblocking(False)
    made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER)
    return made, found
