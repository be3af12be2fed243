"""What happens in the city: the kinds of event, and how a system tells of one."""

import numpy as np

from engine.core.kernels import kernel
from engine.core.row_buffer import RowBuffer

EVENT = np.dtype(
    [
        ("kind", "<i4"),
        ("subject", "<i4"),  # the id of a person or a thing, or 0
        ("other", "<i4"),
        ("amount", "<f4"),
        ("x", "<f4"),
        ("y", "<f4"),
        ("z", "<f4"),
        ("reach", "<i4"),  # how many portals it passes; a client is told how many it had left
    ]
)
TALK, NOISE, CRASH, BLAST = 0, 1, 2, 6  # reaches

# Each system numbers its own kinds, from its first.
WENT_THROUGH_DOORWAY = 1  # `subject` is the player, and `other` indexes `plan.kinds.GAMES`
FIRST_OF_FOLK, FIRST_OF_THINGS, FIRST_OF_MASONRY = 20, 60, 120

# Kinds that any system may emit, and the folk react to.
DANGER = 2  # `amount` is the radius, in metres, from within which people flee
GIVEN = 3  # `subject` gave `other` something; `amount` is its worth, from -1 (a shard) to 1
HURT = 4  # `subject` was hurt by `other`; `amount` is how badly, up to 1


@kernel
def emit(
    log: RowBuffer,
    kind: int,
    subject: int,
    other: int,
    amount: float,
    place: tuple[float, float, float],
    reach: int,
) -> None:
    """Add an event at a place (x, y, z) to `World.log`. A full log drops it."""
    if log.used[0] < len(log.rows):
        event = log.rows[log.used[0]]
        event["kind"], event["subject"], event["other"], event["amount"] = kind, subject, other, amount
        event["x"], event["y"], event["z"] = place
        event["reach"] = reach
        log.used[0] += 1
