"""A link that delays, reorders, repeats and loses, as its seed says, on a clock of ticks."""

import contextlib
import heapq
import itertools
import random

from engine.net.link import LARGEST_DATAGRAM
from engine.net.quic import BYTES_A_SNAPSHOT, QuicLink


class Weather:
    """The clock and the luck that some links share. Delays are one way."""

    def __init__(self, seed=0, delay=4, jitter=2, loss=0.05):
        self.delay, self.jitter, self.loss = delay, jitter, loss
        self.chance, self.now, self.order = random.Random(seed), 0, itertools.count()

    def pair(self):
        one, other = LossyLink(self), LossyLink(self)
        one.other, other.other = other, one
        return one, other


class LossyLink:
    bytes_a_snapshot, is_backed_up = BYTES_A_SNAPSHOT, False

    def __init__(self, weather):
        self._weather, self.closed, self.bytes_sent = weather, None, 0
        self._datagrams, self._messages = [], []

    def send_datagram(self, data):
        assert len(data) <= LARGEST_DATAGRAM
        self.send_packet(data)

    def send_packet(self, data):
        weather = self._weather
        self.bytes_sent += len(data)
        for _ in range(1 + (weather.chance.random() < weather.loss)):
            if weather.chance.random() >= weather.loss:
                due = weather.now + weather.delay + weather.chance.randint(0, weather.jitter)
                heapq.heappush(self.other._datagrams, (due, next(weather.order), data))

    def send_message(self, data):
        weather = self._weather
        self.bytes_sent += len(data)
        heapq.heappush(self.other._messages, (weather.now + weather.delay, next(weather.order), data))

    def take_datagrams(self):
        return self._due(self._datagrams)

    def take_messages(self):
        return self._due(self._messages)

    def close(self, reason):
        self.closed = self.other.closed = self.closed or reason

    def _due(self, queue):
        return [heapq.heappop(queue)[2] for _ in range(sum(due <= self._weather.now for due, *_ in queue))]


class Clock:
    """It moves only when told to. Loopback delivers at once, so real sockets can run on it."""

    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class QuicPair:
    """Both ends of a real QUIC connection, whose packets go through the weather. `carry` them once a tick."""

    def __init__(self, weather, credentials, code=None):
        self._weather, self._wires = weather, weather.pair()
        code = code or credentials.code(("127.0.0.1", 1))
        self.client = QuicLink.calling(code, code.address, self._clock)
        called = self.client._quic.original_destination_connection_id
        self.server = QuicLink.answering(credentials, ("127.0.0.1", 2), called, self._clock)

    def carry(self):
        for link, wire in zip((self.client, self.server), self._wires, strict=True):
            link.receive(wire.take_datagrams(), 99)
            for packet in link.flush() if link.is_due else ():
                wire.send_packet(packet)

    def _clock(self):
        return 1000 + self._weather.now / 60


class WeatheredSocket:
    """A server's, with the weather between it and all its clients."""

    def __init__(self, socket, weather):
        self._socket, (self._inner, self._outer), self._arrived = socket, weather.pair(), []
        self.close = socket.close

    def sendto(self, packet, peer):
        self._inner.send_packet((packet, peer))

    def recvfrom(self, size):
        for packet, peer in self._outer.take_datagrams():
            self._socket.sendto(packet, peer)
        with contextlib.suppress(BlockingIOError):
            for _ in range(1000):
                self._outer.send_packet(self._socket.recvfrom(size))
        self._arrived += self._inner.take_datagrams()
        if not self._arrived:
            raise BlockingIOError
        return self._arrived.pop(0)
