"""The floor plates, and the relic whose case opens when a different self stands on each."""

import math

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel
from engine.sim.events import NOBODY, EventLog, emit
from game.house.plan import Plan
from game.house.rules.actors import PAST, PLAYER_ROW, Actors
from game.house.rules.bodies import place_of
from game.house.rules.events import CASE_OPENED, PLATE_PRESSED, PLATE_RELEASED, RELIC_TAKEN

PLATE_RADIUS = 0.7  # tiles from a plate's middle to a self's
TAKING_RANGE = 1.1  # tiles


class Relic:
    """The plates and the case during one life. The case stays open until that life ends.

    The selves that opened it do so again in the next, so nothing is lost by dying on the way to it.
    """

    def __init__(self, plan: Plan, is_taken: bool) -> None:
        """`is_taken` says whether an earlier life took it. A house with no relic has a `place` of None."""
        self.plates = np.array(plan.plates, np.float64).reshape(-1, 2)
        self.place = plan.relic
        self.pressed_by = np.full(len(self.plates), NOBODY, np.int64)  # the row of the self on each plate
        self.is_open = self.is_taken = is_taken

    def feel(self, actors: Actors, log: EventLog) -> None:
        """Let the selves press the plates, as they stand at the end of a tick."""
        if _press(self.plates, self.pressed_by, actors, log) and not self.is_open:
            self.is_open = True
            emit(log, CASE_OPENED, NOBODY, NOBODY, 0.0)

    def offer(self, actors: Actors, log: EventLog) -> None:
        """Give the relic to the player, if it stands by the open case."""
        is_on_offer = self.is_open and not self.is_taken and actors.health[PLAYER_ROW] > 0
        if is_on_offer and self.place and math.dist(actors.position[PLAYER_ROW], self.place) <= TAKING_RANGE:
            self.is_taken = True
            emit(log, RELIC_TAKEN, PLAYER_ROW, NOBODY, 0.0)


@kernel
def _press(plates: Floats, pressed_by: Ints, actors: Actors, log: EventLog) -> bool:
    """Note who is on each plate, and say whether all are pressed."""
    is_complete = True
    for plate in range(len(plates)):
        before, now = pressed_by[plate], NOBODY
        for row in range(len(actors.kind)):
            if (
                actors.kind[row] <= PAST
                and actors.health[row] > 0
                and _plate_under(plates, actors, row) == plate
            ):
                now = row
        pressed_by[plate] = now
        is_complete &= now != NOBODY
        if before == NOBODY and now != NOBODY:
            emit(log, PLATE_PRESSED, now, NOBODY, float(plate))
        elif before != NOBODY and now == NOBODY:
            emit(log, PLATE_RELEASED, before, NOBODY, float(plate))
    return is_complete


@kernel
def _plate_under(plates: Floats, actors: Actors, row: int) -> int:
    """The nearest plate in range, or -1: no self presses two."""
    x, y = place_of(actors, row)
    nearest, least = -1, PLATE_RADIUS
    for plate in range(len(plates)):
        distance = math.hypot(plates[plate, 0] - x, plates[plate, 1] - y)
        if distance < least:
            nearest, least = plate, distance
    return nearest
