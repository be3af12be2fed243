"""What happened during a tick, for views and sounds to react to. Rules never read it back."""

import numpy as np

from engine.core.arrays import Array
from engine.core.kernels import kernel
from engine.core.row_buffer import RowBuffer

NOBODY = -1
EVENT = np.dtype([("kind", np.int32), ("subject", np.int32), ("other", np.int32), ("amount", np.float32)])

Events = Array
"""Rows of `EVENT`. Each game names its kinds; `subject` and `other` are entity rows, or `NOBODY`."""

NO_EVENTS: Events = np.zeros(0, EVENT)

JUMPED = 0  # games number their own kinds from 1
JUMP: Events = np.array([(JUMPED, NOBODY, NOBODY, 0.0)], EVENT)
"""What views and sounds are given first, and whenever the state has been replaced: snap to it."""

EventLog = RowBuffer
"""Of `EVENT` rows."""


@kernel
def emit(log: EventLog, kind: int, subject: int, other: int, amount: float) -> None:
    """Add an event. A full log drops it, which can cost a sound or a spark but never changes the game."""
    if log.used[0] < len(log.rows):
        event = log.rows[log.used[0]]
        event["kind"], event["subject"], event["other"], event["amount"] = kind, subject, other, amount
        log.used[0] += 1
