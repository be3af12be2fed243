"""Earlier lives, kept as where the player was and what it did on each tick, so that they cannot drift."""

import numpy as np

from engine.core.arrays import Array, Ints
from engine.core.kernels import kernel
from engine.sim.events import NOBODY, EventLog
from engine.sim.tape import Tape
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


class PastSelves:
    """The tracks of one level's lives, end to end on one tape. The last is the present life's, so far."""

    def __init__(self) -> None:
        self.moments = Tape("tracks", MOMENT)
        self.starts: Ints = np.zeros(1, np.int64)  # of each track

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def falls_at(self) -> Ints:
        """The tick of a life on which each past self falls, oldest first."""
        return self.starts[1:] - self.starts[:-1]

    def ahead(self, life_ticks: int, samples: int, stride: int = 1) -> Array:
        """Each self's `MOMENT[n, samples]`, from now on at every `stride` ticks. It stays where it falls."""
        steps = np.maximum(life_ticks - 1 + stride * np.arange(samples), 0)
        return self.moments.buffer.take(np.minimum(self.starts[:-1, None] + steps, self.starts[1:, None] - 1))

    def record(self, actors: Actors) -> None:
        """Add the player's present state to its track."""
        index = self.moments.extend()
        _record(actors, self.moments.buffer, index)

    def end_life(self) -> None:
        """Make the track recorded so far a past self."""
        self.starts = np.append(self.starts, len(self.moments))

    def replay(self, life_ticks: int, actors: Actors, bodies: Bodies, log: EventLog) -> None:
        """Put the last rows of `actors` as each self was after `life_ticks` ticks, counted from 1."""
        _replay(self.moments.buffer, self.starts, life_ticks, actors, bodies, log)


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
