"""The contract between a game's rules and the main loop."""

from typing import Any, NamedTuple, Protocol

from engine.sim.events import Events
from engine.sim.snapshot import Snapshot

TICKS_PER_SECOND = 60
TICK = 1 / TICKS_PER_SECOND


class Command(NamedTuple):
    """What a player wants during one tick, whether it came from keys, a script, a recording or a bot."""

    forward: float = 0.0  # -1 to 1
    right: float = 0.0  # -1 to 1
    turn: float = 0.0  # degrees to the left during this tick
    tilt: float = 0.0  # degrees up during this tick
    buttons: int = 0  # those held, as bits that each game names


class Simulation(Protocol):
    """One game's state and rules. It never reads the clock, so the same commands give the same run."""

    @property
    def finished(self) -> bool:
        """Whether a run of a set number of ticks should stop here: the game or its level has ended."""

    def step(self, command: Command) -> Events:
        """Advance by one tick. The events are valid until the next step."""

    def state_hash(self) -> int:
        """A 32-bit hash of all that can affect later ticks."""

    def snapshot(self) -> Snapshot:
        """The whole state, in named parts. A part that has not changed gives the same bytes again."""

    def restore(self, snapshot: Snapshot) -> None:
        """Take the state of a snapshot. One that is damaged raises `ValueError`, and changes nothing."""

    def trace_header(self) -> dict[str, Any]:
        """What stays the same throughout the level, for the first line of a trace."""

    def trace_state(self) -> dict[str, Any]:
        """The present state, for a line of a trace. The tracer adds the tick."""


class CommandSource(Protocol):
    """Keys, a script, a recording or a bot."""

    def command(self) -> Command:
        """The next tick's command."""
