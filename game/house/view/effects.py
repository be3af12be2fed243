"""What makes events felt: blood, sparks, contact shadows, and how the whole picture reacts."""

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Bools, Floats
from engine.scene.particles import Particles, Spray
from engine.scene.scene import Grade
from engine.scene.sprites import Shape, sprites
from engine.sim.events import JUMPED, Events
from engine.ui.audience import audience
from game.house.rules import HouseSimulation
from game.house.rules.actors import MASTER, PAST, PLAYER_ROW
from game.house.rules.events import FELL

BLOOD = Spray(
    Shape.SPECK,
    22,
    0.016,
    (0.05, 0.001, 0.001),
    0.95,
    speed=3.0,
    gravity=8,
    life=2.5,
    scatter=(0.1, 0.2, 0.1),
)
DUST = Spray(
    Shape.HALO, 5, 0.45, (0.03, 0.026, 0.022), 0.2, speed=0.7, gravity=-0.1, life=1.3, scatter=(0.5, 0.1, 0.5)
)
WISPS = Spray(
    Shape.HALO, 50, 0.03, (0.8, 2.6, 3.6), 0, speed=0.6, gravity=-0.9, life=1.2, scatter=(0.25, 0.8, 0.25)
)
EXIT_MOTES = Spray(
    Shape.HALO, 1, 0.025, (0.9, 4.0, 1.6), 0, speed=1.2, gravity=-0.15, life=2.5, scatter=(0.5, 1.1, 0.5)
)

CHEST_HEIGHT, FLOOR_HEIGHT = 1.25, 0.015  # metres
HURT_COLOUR, VICTORY_COLOUR = (0.45, 0.01, 0.01), (0.8, 1.0, 0.86)
HURT_SECONDS, REWIND_FADES_SECONDS, VICTORY_FADES_SECONDS = 0.5, 0.45, 0.9
REWIND_BEGINS = 0.45  # as a share of the pause after a death, so that the fall is seen first
_EXIT_MOTE_TICKS = 4


class Effects:
    """Particles and the grade."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation, self._particles = simulation, Particles()
        self._hurt_at = self._rewound_at = self._escaped_at = -np.inf
        self._was_won = False

    def observe(self, events: Events, struck: Bools, afresh: bool, time: float) -> None:
        """Follow a tick that ended at `time` seconds, on which blows landed on the `struck`."""
        simulation, kinds = self._simulation, self._simulation.actors.kind
        if afresh:
            self._begin_life(time, jumped=JUMPED in events["kind"])
        if simulation.life_ticks % _EXIT_MOTE_TICKS == 0:
            x, y = simulation.plan.exit
            self._particles.burst(EXIT_MOTES, np.array([(x + 0.5, CHEST_HEIGHT, y + 0.5)]), time)
        if struck.any():
            self._burst(BLOOD, struck & (kinds != PAST), CHEST_HEIGHT, time)
            self._hurt_at = time if struck[PLAYER_ROW] else self._hurt_at
        if len(fallen := events["subject"][events["kind"] == FELL]):
            self._burst(DUST, fallen[kinds[fallen] != PAST], 0.3, time)
            self._burst(WISPS, fallen[kinds[fallen] == PAST], 0.9, time)
        self._was_won = simulation.won

    def sprites(self, positions: Floats, shown: Bools, flame: Floats, time: float) -> Floats:
        """A soft shadow under each `shown` body that stands, the particles, and the lantern's halo."""
        actors = self._simulation.actors
        standing = shown & (actors.health > 0) & (actors.kind != PAST)
        feet = _at_height(positions[standing], FLOOR_HEIGHT)
        shadows = sprites(Shape.BLOT, feet, np.where(actors.kind[standing] == MASTER, 0.8, 0.55), 0, 0.5)
        halo = sprites(Shape.HALO, flame, 0.3, (0.22, 0.12, 0.04), 0)
        return np.concatenate((shadows, self._particles.sprites_at(time), halo))

    def grade(self, time: float) -> Grade:
        """Red closes in on a hurt, a win floods with the exit's light, and a death winds the picture back."""
        simulation = self._simulation
        rewind = _fading(time - self._rewound_at, REWIND_FADES_SECONDS)
        victory = _fading(time - self._escaped_at, VICTORY_FADES_SECONDS)
        if simulation.won:
            victory = simulation.ending
        else:
            rewind = max(rewind, (simulation.ending - REWIND_BEGINS) / (1 - REWIND_BEGINS))
        if not audience.flashes:
            return Grade(exposure=Grade.exposure * (1 - max(victory, rewind)) ** 2)
        hurt = 0.24 * _fading(time - self._hurt_at, HURT_SECONDS)
        return Grade(wash=(*VICTORY_COLOUR, victory**2) if victory else (*HURT_COLOUR, hurt), rewind=rewind)

    def _begin_life(self, time: float, jumped: bool) -> None:
        self._particles.clear()
        self._hurt_at = self._rewound_at = self._escaped_at = -np.inf
        if jumped:
            return
        if self._was_won:
            self._escaped_at = time
        elif self._simulation.life > 1:
            self._rewound_at = time
            self._burst(WISPS, [PLAYER_ROW], 0.9, time)

    def _burst(self, spray: Spray, rows: ArrayLike, height: float, time: float) -> None:
        self._particles.burst(
            spray, _at_height(self._simulation.actors.position[np.asarray(rows)], height), time
        )


def _at_height(positions: Floats, height: float) -> Floats:
    points = np.full((len(positions), 3), height, np.float32)
    points[:, ::2] = positions
    return points


def _fading(age: float, seconds: float) -> float:
    return min(max(1 - age / seconds, 0.0), 1.0)
