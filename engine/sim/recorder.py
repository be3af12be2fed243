"""Keeps a run as it goes, in bounded memory, ready to become a `Recording`."""

import itertools
import struct
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from engine.sim.events import JUMP, Events
from engine.sim.inbox import inbox_of
from engine.sim.recording import FORMAT, TICK_ROW, VERSION, Arrival, Recording, StoredState
from engine.sim.snapshot import Snapshot
from engine.sim.tick import TICKS_PER_SECOND, Command, Simulation

STATE_INTERVAL = 2 * TICKS_PER_SECOND
LONGEST_RUN = 12 * 3600 * TICKS_PER_SECOND  # with `STATE_ROOM`, it fits the largest file that can be read
STATE_ROOM = 96 * 2**20  # bytes
PIECE = 4096  # bytes; a part that has only grown shares all but its last piece with the state before
_PART_COST, _PIECE_COST = 160, 20  # bytes that it takes to refer to each, generously
_ROW = struct.Struct("<4d2I")  # a `TICK_ROW`

_Parts = dict[str, tuple[bytes, ...]]


@dataclass
class _Stretch:
    """A stored state, and the ticks that follow it."""

    tick: int
    hash: int
    parts: _Parts
    cut: bool
    cost: int  # bytes beyond those that it shares with the stretch before
    rows: bytearray = field(default_factory=bytearray)
    arrivals: list[Arrival] = field(default_factory=list)  # by the ticks of the whole run


class Recorder:
    """Hears of each tick before it runs and after, and of every `JUMP`.

    It keeps at least the last `ticks` ticks, from a stored state. If their states outgrow `room` bytes, it keeps
    half as many of them from then on.
    """

    def __init__(
        self,
        game: str,
        setup: dict[str, Any],
        simulation: Simulation,
        ticks: int = LONGEST_RUN,
        room: int = STATE_ROOM,
    ) -> None:
        self._game, self._setup, self._simulation = game, setup, simulation
        self._inbox = inbox_of(simulation)
        self._ticks_kept, self._room, self._interval = ticks, room, STATE_INTERVAL
        self._stretches: deque[_Stretch] = deque()
        self._snapshot: Snapshot = {}  # the last, whole
        self._tick = self._cost = 0
        self._unfinished: Command | None = None
        self._store_state(cut=True)

    def before_step(self, command: Command) -> None:
        """Note the command, in case its tick never finishes."""
        self._unfinished = command

    def after_tick(self, command: Command, events: Events) -> None:
        """Add the tick that has just run, or else the state that has been jumped to."""
        if events is JUMP:
            self._store_state(cut=True)
            return
        stretch = self._stretches[-1]
        stretch.rows += _ROW.pack(*command, self._simulation.state_hash())
        if self._inbox.arrived:
            arrivals = self._arrivals()
            stretch.arrivals += arrivals
            stretch.cost += _cost_of_arrivals(arrivals)
            self._cost += _cost_of_arrivals(arrivals)
        self._unfinished = None
        self._tick += 1
        if self._tick - stretch.tick >= self._interval:
            self._store_state(cut=False)

    def recording(self, crashed: bool = False) -> Recording:
        """The run so far. If it has `crashed`, that includes a tick that began and never finished."""
        numbers: dict[bytes, int] = {}
        states: list[StoredState] = []
        rows = bytearray()
        for stretch in self._stretches:
            parts = {
                name: [numbers.setdefault(piece, len(numbers)) for piece in pieces]
                for name, pieces in stretch.parts.items()
            }
            states.append(
                StoredState(len(rows) // TICK_ROW.itemsize, stretch.hash, parts, stretch.cut or not states)
            )
            rows += stretch.rows
        last = _ROW.pack(*self._unfinished, 0) if crashed and self._unfinished else b""
        ticks = bytes(rows + last)
        arrivals = [arrival for stretch in self._stretches for arrival in stretch.arrivals]
        arrivals = [
            Arrival(arrival.tick - self._stretches[0].tick, arrival.name, arrival.result)
            for arrival in arrivals + (self._arrivals() if last else [])
        ]
        pieces = list(numbers)
        return Recording(
            FORMAT, VERSION, self._game, self._setup, ticks, states, pieces, bool(last), arrivals
        )

    def _arrivals(self) -> list[Arrival]:
        return [Arrival(self._tick, name, result) for name, result in self._inbox.arrived.items()]

    def _store_state(self, cut: bool) -> None:
        stretches = self._stretches
        before = stretches[-1].parts if stretches else {}
        snapshot = self._simulation.snapshot()
        parts = {
            name: before[name] if part == self._snapshot.get(name) else _split(part, before.get(name, ()))
            for name, part in snapshot.items()
        }
        self._snapshot = snapshot
        if stretches and not stretches[-1].rows:  # one state a tick
            self._cost -= stretches.pop().cost
            before = stretches[-1].parts if stretches else {}
        stretches.append(
            _Stretch(self._tick, self._simulation.state_hash(), parts, cut, _cost(parts, before))
        )
        self._cost += stretches[-1].cost
        if self._cost > self._room:
            self._thin_out()
        while len(stretches) > 1 and (
            self._tick - stretches[1].tick >= self._ticks_kept or self._cost > self._room
        ):
            self._cost -= stretches.popleft().cost

    def _thin_out(self) -> None:
        """Drop every other state, except the newest, and cuts, which nothing could bring back."""
        self._interval = min(2 * self._interval, max(self._ticks_kept // 2, STATE_INTERVAL))
        kept = [self._stretches[0]]
        for stretch in itertools.islice(self._stretches, 1, None):
            if stretch.cut or not stretch.rows or stretch.tick - kept[-1].tick >= self._interval:
                stretch.cost = _cost(stretch.parts, kept[-1].parts) + _cost_of_arrivals(stretch.arrivals)
                kept.append(stretch)
            else:
                kept[-1].rows += stretch.rows
                kept[-1].arrivals += stretch.arrivals
                kept[-1].cost += _cost_of_arrivals(stretch.arrivals)
        self._stretches.clear()
        self._stretches.extend(kept)
        self._cost = sum(stretch.cost for stretch in kept)


def _split(part: bytes, before: tuple[bytes, ...]) -> tuple[bytes, ...]:
    """Its pieces, of which those that are as they were `before` are the same objects."""
    pieces = (part[start : start + PIECE] for start in range(0, len(part), PIECE))
    return tuple(old if old == new else new for new, old in zip(pieces, _padded(before), strict=False))


def _cost(parts: _Parts, before: _Parts) -> int:
    cost = _PART_COST * len(parts) + _PIECE_COST * sum(map(len, parts.values()))
    for name, pieces in parts.items():
        if pieces is not (older := before.get(name, ())):
            cost += sum(len(new) for new, old in zip(pieces, _padded(older), strict=False) if new is not old)
    return cost


def _cost_of_arrivals(arrivals: list[Arrival]) -> int:
    return sum(_PART_COST + len(arrival.result) for arrival in arrivals)


def _padded(pieces: tuple[bytes, ...]) -> "itertools.chain[bytes]":
    return itertools.chain(pieces, itertools.repeat(b""))
