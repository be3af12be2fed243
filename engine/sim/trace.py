"""Traces: a run's state after every tick, as JSON Lines."""

from typing import IO, Any

import msgspec

from engine.sim.events import Events
from engine.sim.tick import Command, Simulation


def json_line(record: dict[str, Any]) -> bytes:
    """One line of a trace. Numbers are written in full."""
    return msgspec.json.encode(record) + b"\n"


class Tracer:
    """Writes a header and the starting state at once, and a new header whenever play goes on to another level."""

    def __init__(self, simulation: Simulation, file: IO[bytes]) -> None:
        self._simulation, self._file = simulation, file
        self._tick, self._between_levels = 0, False
        self._write()

    def after_tick(self, command: Command, events: Events) -> None:
        """Write the state."""
        self._tick += 1
        self._write()

    def _write(self) -> None:
        if self._tick == 0 or (self._between_levels and not self._simulation.finished):
            self._file.write(json_line(self._simulation.trace_header()))
        self._between_levels = self._simulation.finished
        self._file.write(json_line({"tick": self._tick, **self._simulation.trace_state()}))
