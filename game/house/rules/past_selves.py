"""Earlier lives, kept as where the player was and what it did on each tick, so that they cannot drift."""

import zlib

import numpy as np

from engine.core.arrays import Array, Ints
from engine.core.kernels import kernel
from engine.sim.events import NOBODY, EventLog
from engine.sim.tick import TICKS_PER_SECOND
from game.house.rules.actors import PLAYER_ROW, Actors
from game.house.rules.bodies import Bodies, fall

MOMENT = np.dtype(
    [
        ("x", np.float32),
        ("y", np.float32),
        ("heading", np.float64),
        ("attacking", np.bool_),
        ("running", np.bool_),
        ("moving", np.bool_),
    ]
)
FIRST_CAPACITY = 120 * TICKS_PER_SECOND


class PastSelves:
    """The tracks of one level's lives, end to end in one buffer. The last is the present life's, so far."""

    def __init__(self) -> None:
        self._moments = np.zeros(FIRST_CAPACITY, MOMENT)
        self._used = 0
        self._starts = np.zeros(1, np.int64)  # of each track
        self._checksum = self._checked = 0

    def __len__(self) -> int:
        return len(self._starts) - 1

    def record(self, actors: Actors) -> None:
        """Add the player's present state to its track."""
        if self._used == len(self._moments):
            self._moments = np.concatenate((self._moments, np.zeros_like(self._moments)))
        _record(actors, self._moments, self._used)
        self._used += 1

    def end_life(self) -> None:
        """Make the track recorded so far a past self."""
        self._starts = np.append(self._starts, self._used)

    def replay(self, life_ticks: int, actors: Actors, bodies: Bodies, log: EventLog) -> None:
        """Put the last rows of `actors` as each self was after `life_ticks` ticks, counted from 1."""
        _replay(self._moments, self._starts, life_ticks, actors, bodies, log)

    def checksum(self) -> int:
        """A CRC-32 of all tracks. It reads only what was recorded since the last call."""
        self._checksum = zlib.crc32(self._moments[self._checked : self._used].tobytes(), self._checksum)
        self._checked = self._used
        return self._checksum


@kernel
def _record(actors: Actors, moments: Array, index: int) -> None:
    moment = moments[index]
    moment["x"], moment["y"] = actors.position[PLAYER_ROW, 0], actors.position[PLAYER_ROW, 1]
    moment["heading"], moment["attacking"] = actors.heading[PLAYER_ROW], actors.attacking[PLAYER_ROW]
    moment["running"], moment["moving"] = actors.running[PLAYER_ROW], actors.moving[PLAYER_ROW]


@kernel
def _replay(
    moments: Array, starts: Ints, life_ticks: int, actors: Actors, bodies: Bodies, log: EventLog
) -> None:
    count = len(starts) - 1
    for past in range(count):
        row = len(actors.kind) - count + past
        index, last = starts[past] + life_ticks - 1, starts[past + 1] - 1
        if index <= last:
            moment = moments[index]
            actors.position[row, 0], actors.position[row, 1] = moment["x"], moment["y"]
            actors.heading[row], actors.attacking[row] = moment["heading"], moment["attacking"]
            actors.running[row], actors.moving[row] = moment["running"], moment["moving"]
        if index == last:
            fall(actors, bodies, row, NOBODY, log)
