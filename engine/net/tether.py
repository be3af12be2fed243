"""`Tether`: keeps a client joined to a server, or to whichever of several it is told of."""

import contextlib
import time
from collections.abc import Callable

from engine.net import messages
from engine.net.codes import Address, JoinCode, written
from engine.net.endings import Ending, PartedError
from engine.net.link import DirectLink, Link, ProtocolError
from engine.net.quic import Clock
from engine.net.sockets import Call

PATIENCE = 8.0  # seconds with no snapshot, after which it gives up
PATIENCE_AT_FIRST, PATIENCE_WITH_SEVERAL = 5.0, 30.0
SILENCE_WITH_SEVERAL = 2.0  # before it tries another, so that it is there when that has taken over
BETWEEN_CALLS, BETWEEN_CALLS_AHEAD = 0.25, 1.0
AHEAD_FOR = 25.0  # after which a call ahead is made anew, before its server tires of waiting
LONGEST_STEP = 0.25  # of the clock: a stall at this end does not use up its patience


class _Ahead:
    """A call to a server that the client may soon be sent to. On a slow line, shaking hands then would show."""

    def __init__(self, code: JoinCode, clock: Clock) -> None:
        self._code, self._clock, self._called_at = code, clock, -BETWEEN_CALLS_AHEAD
        self.call: Call | None = None

    def keep_up(self) -> None:
        age = self._clock() - self._called_at
        if self.call and (self.call.link.closed is not None or age > AHEAD_FOR):
            self.close()
        if not self.call and age >= BETWEEN_CALLS_AHEAD:
            self._called_at = self._clock()
            with contextlib.suppress(OSError):
                self.call = Call(self._code, self._clock)
        if self.call:
            self.call.receive()
            self.call.flush()

    def close(self) -> None:
        if self.call:
            self.call.hang_up()
            self.call = None


class Tether:
    """Each tick, `receive`, then let the client update and send, then `flush`."""

    def __init__(
        self,
        code: JoinCode,
        on_link: Callable[[Link], object],
        patience: float = PATIENCE,
        clock: Clock = time.monotonic,
    ) -> None:
        """`on_link` is given each new link, to say hello on."""
        self._code, self._on_link, self.patience, self._clock = code, on_link, patience, clock
        self._addresses = [code.address]  # the one in use is first
        self.call: Call | None = None
        self._ahead: dict[Address, _Ahead] = {}
        self.unheard = 0.0  # seconds since the last snapshot
        self._looked_at, self._call_at = clock(), clock()

    @property
    def server(self) -> str:
        """The address in use."""
        return written(self._addresses[0])

    def receive(self) -> None:
        """Read what has come, or dial again. Raises `PartedError` when that is of no more use."""
        now = self._clock()
        self.unheard, self._looked_at = self.unheard + min(now - self._looked_at, LONGEST_STEP), now
        has_several = len(self._addresses) > 1
        if self.call and (reason := self.call.link.closed) is not None:
            self.close()
            ending = Ending.of(reason)
            if not (ending.is_mishap or (has_several and ending in (Ending.STOPPED, Ending.FULL))):
                raise PartedError(ending, self.server)
            self._addresses.append(self._addresses.pop(0))
        if self.unheard > max(self.patience, PATIENCE_WITH_SEVERAL * has_several):
            self.close()
            raise PartedError(Ending.SILENT, self.server)
        if self.call:
            self.call.receive()
        elif now >= self._call_at:
            self._dial()

    def flush(self, was_heard: bool, directions: messages.Directions | None = None) -> None:
        """Send, after saying whether a snapshot came in this tick, and any directions."""
        self.unheard *= not was_heard
        if directions:
            here = [] if directions.move else self._addresses[:1]
            self._addresses = list(dict.fromkeys(here + directions.addresses))
            if directions.move:
                ahead = self._ahead.pop(self._addresses[0], None)
                self.close()
                self._dial(ahead.call if ahead else None)
            else:
                self._call_ahead(directions.addresses[: directions.soon])
        for each in self._ahead.values():
            each.keep_up()
        if self.call:
            if len(self._addresses) > 1:
                self.call.link.longest_silence = SILENCE_WITH_SEVERAL
            self.call.flush()

    def close(self) -> None:
        """Hang up."""
        self._call_ahead([])
        if self.call:
            self.call.hang_up()
            self.call = None

    def _call_ahead(self, addresses: list[Address]) -> None:
        for address in self._ahead.keys() - addresses:
            self._ahead.pop(address).close()
        for address in addresses - self._ahead.keys():
            self._ahead[address] = _Ahead(self._code._replace(address=address), self._clock)

    def _dial(self, ready: Call | None = None) -> None:
        self._call_at = self._clock() + BETWEEN_CALLS
        try:
            self.call = ready or Call(self._code._replace(address=self._addresses[0]), self._clock)
        except OSError:  # the network is down
            self._addresses.append(self._addresses.pop(0))
        else:
            self._on_link(self.call.link)


def enquire(
    code: JoinCode,
    hello: messages.Hello,
    wait: Callable[[float], object] = time.sleep,
    clock: Clock = time.monotonic,
) -> bytes:
    """The server's description of its world, if it would let this player in. Raises `PartedError` if not."""
    links: list[Link] = [DirectLink()]

    def ask(link: Link) -> None:
        links[0] = link
        link.send_message(messages.encoded(messages.Enquiry(hello)))

    tether = Tether(code, ask, PATIENCE_AT_FIRST, clock)
    try:
        while True:  # until the tether gives up
            tether.receive()
            for data in links[0].take_messages():
                if isinstance(answer := messages.from_server(data), messages.Parcel):
                    return answer.data
            tether.flush(was_heard=False)
            wait(0.01)
    except ProtocolError:
        raise PartedError(Ending.MALFORMED, tether.server) from None
    finally:
        tether.close()
