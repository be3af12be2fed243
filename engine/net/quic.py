"""`QuicLink`: a `Link` over one QUIC connection. It has no socket, thread or clock of its own.

Messages go on the client's first stream, each after its length. The first of them is the join code's secret, which the
client sends only once the server has proved that it holds the key that the code pins.
"""

import hmac
import logging
import ssl
import struct
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from aioquic.quic import events
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.connection import QuicConnection

from engine.net.codes import SECRET_BYTES, JoinCode
from engine.net.credentials import Credentials, pin_of
from engine.net.endings import Ending
from engine.net.link import LARGEST_DATAGRAM, LARGEST_FROM_CLIENT, LARGEST_MESSAGE
from engine.net.rations import Ration

Clock = Callable[[], float]

BYTES_A_SNAPSHOT = 690  # both ways. With QUIC's, UDP's and IP's headers, that is 17.5 kB a second
KEEP_ALIVE = 0.5  # seconds
MOST_DATAGRAMS, MOST_MESSAGES = 256, 4096  # that have come and were not taken. The oldest datagrams go
MOST_UNSENT = 2 * LARGEST_MESSAGE  # bytes of messages that the other end has not acknowledged
_STREAM, _LENGTH = 0, struct.Struct("<I")

logging.getLogger("quic").disabled = True  # it would print what strangers send


class _Limits(NamedTuple):
    """On what one end takes from the other."""

    silence: float  # seconds
    message: int  # bytes
    packets: tuple[float, float]  # a second, and at once


_OF_A_CLIENT = _Limits(5.0, LARGEST_FROM_CLIENT, (150, 600))
_OF_A_SERVER = _Limits(4.0, LARGEST_MESSAGE, (5000, 5000))


class QuicLink:
    """Its owner gives it packets to `receive`, and sends those that it has to `flush` whenever it `is_due`."""

    bytes_a_snapshot = BYTES_A_SNAPSHOT

    def __init__(
        self, quic: QuicConnection, peer: Any, secret: bytes, pin: bytes | None, clock: Clock
    ) -> None:
        """Use `calling` or `answering`. Only a client has a `pin`."""
        self._quic, self.peer, self._secret, self._pin, self._clock = quic, peer, secret, pin, clock
        self._limits = _OF_A_SERVER if pin else _OF_A_CLIENT
        self._ration = Ration(*self._limits.packets)
        self.longest_silence = self._limits.silence
        self.closed: str | None = None
        self.is_trusted = False  # the other end has shown its key, or the secret
        self.bytes_sent = self.bytes_received = self.packets_sent = self.packets_received = 0
        self._heard_at = self._sent_at = self._pinged_at = clock()
        self._has_news = True
        self._datagrams: deque[bytes] = deque(maxlen=MOST_DATAGRAMS)
        self._messages: list[bytes] = []
        self._incoming, self._held = bytearray(), [secret]  # held: what a client will say once it trusts

    @staticmethod
    def calling(code: JoinCode, peer: Any, clock: Clock) -> "QuicLink":
        """A client's end. The pin stands in for a certificate authority."""
        quic = QuicConnection(configuration=_configuration(is_client=True, verify_mode=ssl.CERT_NONE))
        quic.connect(peer, clock())
        return QuicLink(quic, peer, code.secret, code.pin, clock)

    @staticmethod
    def answering(credentials: Credentials, peer: Any, called_id: bytes, clock: Clock) -> "QuicLink":
        """A server's end, for a client whose first packet was to that connection id."""
        own = {"certificate": credentials.certificate, "private_key": credentials.key}
        quic = QuicConnection(
            configuration=_configuration(is_client=False, max_data=2**16, max_stream_data=2**16, **own),
            original_destination_connection_id=called_id,
        )
        return QuicLink(quic, peer, credentials.secret, None, clock)

    @property
    def is_backed_up(self) -> bool:
        """aioquic would queue datagrams without end, and has no public way to ask."""
        return bool(self._quic._datagrams_pending)

    @property
    def is_due(self) -> bool:
        """Acknowledgements wait for the next snapshot or command, which halves the number of packets."""
        return self._has_news or self._clock() - self._sent_at > 0.06

    def send_datagram(self, data: bytes) -> None:
        """It is lost if the last is still waiting for the network."""
        if self.closed is None and self.is_trusted:
            self._has_news = True
            if not self.is_backed_up and len(data) <= (self._quic.get_datagram_frame_capacity() or 0):
                self._quic.send_datagram_frame(data)

    def send_message(self, data: bytes) -> None:
        """It goes with the next `flush`. An end that is too far behind is dropped."""
        if self.closed is not None:
            return
        self._has_news = True
        if not self.is_trusted:
            self._held.append(data)
        elif not self._quic.can_send_stream_data(_STREAM):
            self.close("the stream was stopped")
        else:
            self._quic.send_stream_data(_STREAM, _LENGTH.pack(len(data)) + data)
            if len(self._quic._streams[_STREAM].sender._buffer) > MOST_UNSENT:
                self.close(Ending.SLOW)

    def take_datagrams(self) -> list[bytes]:
        """As any link's."""
        taken = list(self._datagrams)
        self._datagrams.clear()
        return taken

    def take_messages(self) -> list[bytes]:
        """As any link's."""
        taken, self._messages = self._messages, []
        return taken

    def close(self, reason: str) -> None:
        """The other end is told by the next `flush`."""
        if self.closed is None:
            self.closed, self._has_news = reason, True
            self._quic.close(reason_phrase=reason[:100])

    def receive(self, packets: list[bytes], most: int) -> None:
        """Take in what came from the peer's address, which anybody could have sent. Only the newest few are read."""
        now = self._clock()
        self.bytes_received += sum(map(len, packets))
        self.packets_received += len(packets)
        if self._ration.left(now) < len(packets):
            self.close(Ending.FLOODED)
        self._ration.spend(len(packets))
        for packet in packets[-most:]:
            if self.closed is not None:
                return
            self._has_news |= not self.is_trusted
            try:
                self._quic.receive_datagram(packet, self.peer, now)
                if self._quic.is_closing() and (end := self._quic.get_timer()):
                    self._quic.handle_timer(end)  # or it would say why only after lingering
                self._take_events(now)
            except Exception:  # whatever a stranger's bytes do to the library must end only their link
                self.close(Ending.MALFORMED)

    def flush(self) -> list[bytes]:
        """The packets to send now. Call it after `receive`, or a stall at this end is taken for silence."""
        quic, now = self._quic, self._clock()
        if now - self._heard_at > self.longest_silence:
            self.close(Ending.SILENT)
        if (
            self.is_trusted
            and self.closed is None
            and now - max(self._heard_at, self._pinged_at) > KEEP_ALIVE
        ):
            quic.send_ping(0)
            self._pinged_at = now
        if (timer := quic.get_timer()) is not None and timer <= now:
            quic.handle_timer(now)
            self._take_events(now)
        packets = [packet for packet, _ in quic.datagrams_to_send(now)]
        self.bytes_sent += sum(map(len, packets))
        self.packets_sent += len(packets)
        self._has_news, self._sent_at = False, now
        return packets

    def _take_events(self, now: float) -> None:
        while self.closed is None and (event := self._quic.next_event()):
            match event:
                case events.DatagramFrameReceived(data) if self.is_trusted:
                    self._datagrams.append(data)
                case events.StreamDataReceived(data, False, stream) if stream == _STREAM:
                    self._take_stream(data)
                case events.StreamDataReceived() | events.StreamReset() | events.StopSendingReceived():
                    self.close("a stream was misused")
                case events.HandshakeCompleted() if self._pin:
                    self._check_pin(event.peer_certificates[0])
                case events.ConnectionTerminated(reason_phrase=reason):
                    self.closed = Ending.SILENT if reason.endswith("timeout") else Ending.of(reason)
            if self.is_trusted:  # so a stranger has that long in all to show the secret
                self._heard_at = now

    def _check_pin(self, certificate: Any) -> None:
        if pin_of(certificate) != self._pin:
            self.close(Ending.WRONG_SERVER)
            return
        self.is_trusted = True
        while self._held:
            self.send_message(self._held.pop(0))

    def _take_stream(self, data: bytes) -> None:
        incoming = self._incoming
        incoming += data
        while self.closed is None and len(incoming) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(incoming)
            if not self.is_trusted and (self._pin or length != SECRET_BYTES):
                self.close(Ending.WRONG_CODE)
            elif length > self._limits.message:
                self.close("a message is too long")
            elif len(self._messages) >= MOST_MESSAGES:
                self.close(Ending.FLOODED)
            elif len(incoming) < (end := _LENGTH.size + length):
                return
            else:
                self._take_message(bytes(incoming[_LENGTH.size : end]))
                del incoming[:end]

    def _take_message(self, message: bytes) -> None:
        if self.is_trusted:
            self._messages.append(message)
        elif hmac.compare_digest(message, self._secret):
            self.is_trusted = True
        else:
            self.close(Ending.WRONG_CODE)


def _configuration(**own: Any) -> QuicConfiguration:
    return QuicConfiguration(
        alpn_protocols=["afterimage"],
        congestion_control_algorithm="cubic",
        max_datagram_frame_size=LARGEST_DATAGRAM + 3,
        **own,
    )
