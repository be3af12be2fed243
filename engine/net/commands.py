"""Commands on their way up: numbered, each sent until it is acknowledged, and trusted in nothing.

A datagram is a `_HEAD`, and then the newest commands, oldest first.
"""

import struct
from collections import deque
from typing import NamedTuple

from engine.core.formulas import short_turn
from engine.net.link import ProtocolError
from engine.sim.tick import Command

MOST_REPEATED = 60  # commands in a datagram: enough to last while a client goes from one server to another
MOST_UNANSWERED = 120  # that a client remembers
MOST_WAITING, FEW_WAITING = 12, 2  # on the server
MOST_OWED = 60  # ticks that a player who was handed over may make up
LARGEST_TURN = 180.0  # degrees in a tick
RECEIPT_BITS = 64
_STEPS = 127  # of an axis, each way
_HEAD = struct.Struct("<IQI")  # a `Receipt`, and the number of the newest command
_COMMAND = struct.Struct("<bbffH")


class Receipt(NamedTuple):
    """Which of the server's datagrams a client has used: bit n stands for the nth before the newest."""

    newest: int = 0
    bits: int = 0

    def including(self, number: int) -> "Receipt":
        """With a newer one."""
        shifted = self.bits << min(number - self.newest, RECEIPT_BITS)
        return Receipt(number, (shifted | 1) % 2**RECEIPT_BITS)

    def has(self, number: int) -> bool:
        """Whether one that is no newer than the newest was used."""
        return bool(self.bits >> (self.newest - number) & 1)


class Outbox:
    """The client's end."""

    def __init__(self) -> None:
        self._packed: deque[bytes] = deque(maxlen=MOST_UNANSWERED)
        self._newest = 0

    def add(self, command: Command) -> Command:
        """Number a command, and return it as the server will have it."""
        forward, right = (round(min(max(axis, -1), 1) * _STEPS) for axis in command[:2])
        turn, tilt = (angle if abs(angle) <= LARGEST_TURN else short_turn(angle) for angle in command[2:4])
        self._packed.append(_COMMAND.pack(forward, right, turn, tilt, command.buttons % 2**16))
        self._newest += 1
        return _unpacked(self._packed[-1])

    def datagram(self, receipt: Receipt) -> bytes:
        """The commands that the server may not have."""
        return _HEAD.pack(*receipt, self._newest) + b"".join(list(self._packed)[-MOST_REPEATED:])

    def after(self, obeyed: int) -> list[Command]:
        """Forget those up to the one that the server has obeyed, and return the rest."""
        while self._packed and len(self._packed) > self._newest - obeyed:
            self._packed.popleft()
        return list(map(_unpacked, self._packed))


class Queue:
    """The server's end. It gives one command a tick however many come, so no client can move faster."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[int, Command]] = deque()
        self._newest = 0
        self.obeyed = 0  # the number of the last that was given
        self.is_held = False  # while the player is between two blocks, it gives none
        self._owed, self._is_resuming = 0, False

    def receive(self, datagram: bytes) -> Receipt:
        """Take in what is new. Raises `ProtocolError` if it is not what an `Outbox` makes."""
        count, spare = divmod(len(datagram) - _HEAD.size, _COMMAND.size)
        if spare or not 0 <= count <= MOST_REPEATED:
            raise ProtocolError("a datagram of commands has the wrong length")
        seen, bits, newest = _HEAD.unpack_from(datagram)
        if self._is_resuming and newest < self.obeyed:  # it is the same player, but a new client
            self.obeyed = self._newest = 0
        self._is_resuming = False
        for age in reversed(range(min(count, newest - self._newest))):
            start = len(datagram) - (age + 1) * _COMMAND.size
            self._waiting.append((newest - age, _unpacked(datagram[start : start + _COMMAND.size])))
            self._newest = newest - age
        while len(self._waiting) > MOST_WAITING + self._owed:
            self._skip()
        return Receipt(seen, bits)

    def resume(self, obeyed: int, ticks_ago: int) -> None:
        """Pass over the commands that another server has obeyed. The ticks since then are owed to the player."""
        self._owed, self._is_resuming = min(max(ticks_ago, 0), MOST_OWED), True
        self._waiting = deque(each for each in self._waiting if each[0] > obeyed)
        self.obeyed, self._newest = obeyed, max(self._newest, obeyed)

    def next(self) -> Command | None:
        """This tick's command, or None if it has not come."""
        if self.is_held or self._is_resuming:
            self._owed = min(self._owed + 1, MOST_OWED)
            return None
        if len(self._waiting) > FEW_WAITING and self._waiting[0][1] == self._waiting[1][1] == Command():
            self._waiting.popleft()  # a player who stands still catches up unnoticed
        if not self._waiting:
            return None
        self.obeyed, command = self._waiting.popleft()
        return command

    def owed(self) -> Command | None:
        """One more for this tick, in place of one that a hand-off took."""
        if not self._owed or len(self._waiting) < FEW_WAITING:
            return None
        self._owed -= 1
        self.obeyed, command = self._waiting.popleft()
        return command

    def _skip(self) -> None:
        """Drop the oldest command's step, but not its turn or its buttons."""
        (_, old), (number, new) = self._waiting.popleft(), self._waiting.popleft()
        joined = new._replace(
            turn=old.turn + new.turn, tilt=old.tilt + new.tilt, buttons=old.buttons | new.buttons
        )
        self._waiting.appendleft((number, joined))


def _unpacked(data: bytes) -> Command:
    forward, right, turn, tilt, buttons = _COMMAND.unpack(data)
    if not (abs(turn) <= LARGEST_TURN and abs(tilt) <= LARGEST_TURN and min(forward, right) >= -_STEPS):
        raise ProtocolError("a command is out of range")
    return Command(forward / _STEPS, right / _STEPS, turn, tilt, buttons)
