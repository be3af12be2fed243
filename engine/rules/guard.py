"""Counts what a tick does, so that a definition which runs away is stopped with a message."""

from pathlib import Path

from engine.core.errors import UserError
from engine.rules import limits
from engine.rules.elements import Element

CALL = 16  # entities that take as long as the call itself
_FOR_EVER = "Give one of them an if= that ends it, or put <after> between them"


class Guard:
    """Knows the element that is running, and so the line to blame."""

    def __init__(self, path: Path, running: Element) -> None:
        self._path, self.running = path, running
        self.depth = self._events = self._work = 0

    def reset(self) -> None:
        """Start counting afresh, unless an event is running."""
        if not self.depth:
            self._events = self._work = 0

    def begin(self, event: Element, entities: int) -> None:
        """Count an event."""
        self.running = event
        self._events += 1
        if self.depth > limits.CHAIN:
            raise self.fault(
                f"events set one another off more than the limit of {limits.CHAIN} deep", _FOR_EVER
            )
        if self._events > limits.EVENTS_A_TICK:
            raise self.fault(
                f"one tick ran more than the limit of {limits.EVENTS_A_TICK:,} events", _FOR_EVER
            )
        self.spend(entities)

    def spend(self, entities: int, times: int = 1) -> None:
        """Count calls that are about to act on some entities, or work that takes as long."""
        self._work += (entities + CALL) * times
        if self._work > limits.WORK_A_TICK:
            cause = f"one tick acted on entities more than the limit of {limits.WORK_A_TICK:,} times"
            raise self.fault(cause, "Use fewer entities, or do not have each act on all the others")

    def fault(self, cause: str, cure: str) -> UserError:
        """An error at the element that is running."""
        return UserError(cause, cure, self._path, self.running.line)
