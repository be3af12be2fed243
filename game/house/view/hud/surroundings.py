"""What has just happened to the player, and who is in plain sight: what lessons, hints and the master's bar go by."""

import math

import numpy as np

from engine.core.arrays import Bools, Bytes
from engine.core.kernels import kernel
from engine.nav.sight import clear_line
from engine.sim.events import NOBODY, Events
from engine.sim.tick import TICKS_PER_SECOND
from game.house.plan.plan import WALL
from game.house.rules import HouseSimulation
from game.house.rules.actors import MASTER, PAST, PLAYER_ROW, Actors
from game.house.rules.events import FELL, HURT

BESET_WITHIN, ZOMBIES_WITHIN, MASTER_WITHIN = 3.0, 8.0, 13.0  # metres
LOOKS_EVERY, MASTER_REMEMBERED = 12, 3 * TICKS_PER_SECOND  # ticks


class Surroundings:
    """Those of one life, or of what is left of it after a jump."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._actors, self.see_through = simulation.actors, simulation.plan.tiles != WALL
        self._ticks = self._master_until = 0
        self.zombies = 0  # how many are near, with no wall between
        self.is_beset = False  # whether one of them is all but in reach
        self.master = NOBODY  # the row of one that is, or lately was
        self.slayer = NOBODY  # the row of who felled the player
        self.met_own_blow = False  # whether a past self has hurt the player

    def observe(self, events: Events) -> None:
        """Follow one tick."""
        self.slayer, self.met_own_blow = _harms(events, self._actors.kind, self.slayer, self.met_own_blow)
        if self._ticks % LOOKS_EVERY == 0:
            self.zombies, self.is_beset, master = _look_round(self._actors, self.see_through)
            if master != NOBODY or self._ticks >= self._master_until:
                self.master, self._master_until = master, self._ticks + MASTER_REMEMBERED
        self._ticks += 1


@kernel
def _harms(events: Events, kinds: Bytes, slayer: int, met_own_blow: bool) -> tuple[int, bool]:
    """The last two arguments, brought up to date."""
    for event in events:
        if event["subject"] == PLAYER_ROW and event["other"] != NOBODY:
            slayer = event["other"] if event["kind"] == FELL else slayer
            met_own_blow |= event["kind"] == HURT and kinds[event["other"]] == PAST
    return slayer, met_own_blow


@kernel
def _look_round(actors: Actors, see_through: Bools) -> tuple[int, bool, int]:
    """How many zombies are near and in sight, whether any is very near, and the nearest such master."""
    x, y = np.float64(actors.position[PLAYER_ROW, 0]), np.float64(actors.position[PLAYER_ROW, 1])
    zombies, is_beset, master, nearest = 0, False, NOBODY, MASTER_WITHIN
    for row, kind in enumerate(actors.kind):
        to_x, to_y = np.float64(actors.position[row, 0]), np.float64(actors.position[row, 1])
        distance, within = math.hypot(to_x - x, to_y - y), nearest if kind == MASTER else ZOMBIES_WITHIN
        if (
            kind > PAST
            and actors.health[row] > 0
            and distance < within
            and clear_line(see_through, x, y, to_x, to_y)
        ):
            zombies += distance < ZOMBIES_WITHIN
            is_beset |= distance < BESET_WITHIN
            if kind == MASTER:
                master, nearest = row, distance
    return zombies, is_beset, master
