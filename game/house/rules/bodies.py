"""The columns that only the rules need, beside those of `Actors`."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Bytes, Floats
from engine.core.kernels import kernel
from engine.physics.modes import FENCED, FIRM, PASSES, SLIDES, STOPS
from engine.sim.events import EventLog, emit
from game.house.rules.actors import MASTER, SETTING_PREFIXES, Actors
from game.house.rules.events import FELL
from game.house.settings import Settings


class Bodies(NamedTuple):
    """How each actor moves and hurts. The rows are those of `Actors`."""

    velocity: Floats  # float32 [n, 2], in tiles a second
    mode: Bytes  # engine.physics flags
    hits: Bytes  # what it ran into on the last tick, as engine.physics flags
    damage: Floats  # float64 points a second
    armoured: Bools  # blows from ahead do nothing
    busy: Bools  # with a charge, and so mauls nobody

    @staticmethod
    def at_rest(kinds: Bytes, settings: Settings) -> "Bodies":
        """A new table for actors of these kinds."""
        player = FIRM | (SLIDES if settings.wall_slide else STOPS)
        walker = STOPS | FENCED
        modes = (
            player,
            PASSES,
            walker,
            walker,
            walker | FIRM,
        )  # by kind; nothing shoves the master off its post
        damage = [getattr(settings, f"{name}_damage") for name in SETTING_PREFIXES]
        return Bodies(
            velocity=np.zeros((len(kinds), 2), np.float32),
            mode=np.array(modes, np.uint8)[kinds],
            hits=np.zeros(len(kinds), np.uint8),
            damage=np.array(damage, np.float64)[kinds],
            armoured=(kinds == MASTER) & bool(settings.master_armour),
            busy=np.zeros(len(kinds), np.bool_),
        )


@kernel(_nrt=False)
def place_of(actors: Actors, row: int) -> tuple[float, float]:
    """An actor's position, widened to float64 as the sight kernels want it."""
    return np.float64(actors.position[row, 0]), np.float64(actors.position[row, 1])


@kernel(_nrt=False)
def fall(actors: Actors, bodies: Bodies, row: int, felled_by: int, log: EventLog) -> None:
    """Stop an actor moving, blocking and hurting for the rest of the life. `felled_by` may be NOBODY."""
    actors.health[row] = 0.0
    actors.attacking[row] = actors.running[row] = actors.moving[row] = actors.hunting[row] = False
    bodies.velocity[row, 0] = bodies.velocity[row, 1] = 0.0
    bodies.mode[row] = PASSES
    emit(log, FELL, row, felled_by, 0.0)
