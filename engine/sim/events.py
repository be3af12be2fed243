"""What happened during a tick, for views and sounds to react to. Rules never read it back."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array
from engine.core.kernels import kernel

NOBODY = -1
EVENT = np.dtype([("kind", np.int32), ("subject", np.int32), ("other", np.int32), ("amount", np.float32)])

Events = Array
"""Rows of `EVENT`. Each game names its kinds; `subject` and `other` are entity rows, or `NOBODY`."""

NO_EVENTS: Events = np.zeros(0, EVENT)


class EventLog(NamedTuple):
    """A fixed buffer that kernels add events to."""

    rows: Events
    count: Array  # one int32, so that kernels can change it

    @staticmethod
    def with_room_for(capacity: int) -> "EventLog":
        """An empty log."""
        return EventLog(np.zeros(capacity, EVENT), np.zeros(1, np.int32))

    def drain(self) -> Events:
        """The events so far, valid until the next is added. The log is left empty."""
        events = self.rows[: self.count[0]]
        self.count[0] = 0
        return events


@kernel
def emit(log: EventLog, kind: int, subject: int, other: int, amount: float) -> None:
    """Add an event. A full log drops it, which can cost a sound or a spark but never changes the game."""
    if log.count[0] < len(log.rows):
        event = log.rows[log.count[0]]
        event["kind"], event["subject"], event["other"], event["amount"] = kind, subject, other, amount
        log.count[0] += 1
