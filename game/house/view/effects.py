"""What makes events felt in the room: blood, sparks, dust, contact shadows, and a jolt for the camera."""

import math

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Bools, Floats
from engine.core.maths import direction
from engine.scene.particles import Particles, Spray
from engine.scene.sprites import Shape, sprites
from engine.sim.events import Events
from game.house.rules import HouseSimulation
from game.house.rules import events as happened
from game.house.rules.actors import MASTER, PAST, PLAYER_ROW
from game.house.view.figures import Figures
from game.house.view.life_colours import life_colour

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
    Shape.HALO, 50, 0.022, (2.6, 1.9, 1.0), 0, speed=0.6, gravity=-0.9, life=1.2, scatter=(0.25, 0.8, 0.25)
)
EXIT_MOTES = Spray(
    Shape.HALO, 1, 0.025, (0.9, 4.0, 1.6), 0, speed=1.2, gravity=-0.15, life=2.5, scatter=(0.5, 1.1, 0.5)
)
SPARKS = Spray(
    Shape.SPECK, 60, 0.009, (9.0, 3.0, 0.4), 0, speed=9.0, gravity=7, life=0.45, scatter=(0.05, 0.08, 0.05)
)
GLINT = Spray(Shape.HALO, 1, 0.2, (5.0, 3.0, 1.2), 0, speed=0, gravity=0, life=0.12)
PLASTER = Spray(
    Shape.SPECK, 40, 0.014, (0.1, 0.09, 0.08), 0.9, speed=1.0, gravity=5, life=1.6, scatter=(1.0, 0.1, 1.0)
)
POLLEN = Spray(
    Shape.HALO, 70, 0.04, (1.6, 2.6, 0.2), 0, speed=5.0, gravity=0.3, life=1.6, scatter=(0.4, 0.2, 0.4)
)
GOLD_DUST = Spray(
    Shape.HALO, 70, 0.028, (6.0, 3.4, 0.7), 0, speed=1.8, gravity=-0.5, life=1.5, scatter=(0.3, 0.3, 0.3)
)

KNEE_HEIGHT, WAIST_HEIGHT, CHEST_HEIGHT, FLOOR_HEIGHT = 0.3, 0.9, 1.25, 0.015  # metres
BREASTPLATE = 0.5  # metres ahead of the master's middle
# What an event throws up at its subject, and from what height.
BURSTS = {
    happened.CHARGED: ((DUST, KNEE_HEIGHT),),
    happened.STAGGERED: ((DUST, KNEE_HEIGHT), (DUST, CHEST_HEIGHT), (PLASTER, 2.9)),
    happened.SPORED: ((POLLEN, 2.0),),
    happened.PLATE_PRESSED: ((GOLD_DUST._replace(amount=20, speed=0.8, scatter=(0.4, 0.0, 0.4)), 0.15),),
}
JOLTS = {happened.RAMMED: 1.0, happened.STAGGERED: 0.9, happened.CHARGED: 0.6}  # close to their subject
BLOW_JOLT, GLANCE_JOLT, JOLT_RANGE = 0.6, 0.5, 12.0
_SHOWN = frozenset((*BURSTS, *JOLTS, happened.FELL, happened.CASE_OPENED, happened.RELIC_TAKEN))
_EXIT_MOTE_TICKS = 4


class Effects:
    """`jolt` is how hard the last tick shook the player, from 0 to 1."""

    def __init__(self, simulation: HouseSimulation, figures: Figures) -> None:
        self._simulation, self._figures, self._particles = simulation, figures, Particles()
        self.jolt = self._time = 0.0

    def observe(self, events: Events, afresh: bool, time: float) -> None:
        """Follow a tick that ended at `time` seconds, after the figures have."""
        simulation, struck = self._simulation, self._figures.struck
        self.jolt, self._time = 0.0, time
        if afresh:
            self._particles.clear()
            if simulation.life_ticks == 0 and simulation.life > 1:
                self._burst(WISPS, [PLAYER_ROW], WAIST_HEIGHT)
        if afresh or simulation.life_ticks % _EXIT_MOTE_TICKS == 0:
            x, y = simulation.plan.exit
            self._particles.burst(EXIT_MOTES, np.array([(x + 0.5, CHEST_HEIGHT, y + 0.5)]), time)
        if struck.any():
            self._burst(BLOOD, struck & (simulation.actors.kind != PAST), CHEST_HEIGHT)
            self.jolt = BLOW_JOLT * bool(struck[PLAYER_ROW])
        for kind, subject, other, _ in events.tolist():
            if kind in _SHOWN:
                self._show(kind, subject)
            elif kind == happened.DEFLECTED and self._figures.lands_blow(other):
                self._glance(subject, other)

    def sprites(self, positions: Floats, shown: Bools, flame: Floats, time: float) -> list[Floats]:
        """A soft shadow under each `shown` body that stands, the particles, and the lantern's halo."""
        actors = self._simulation.actors
        standing = shown & (actors.health > 0) & (actors.kind != PAST)
        feet = _at_height(positions.compress(standing, axis=0), FLOOR_HEIGHT)
        shadows = sprites(Shape.BLOT, feet, np.where(actors.kind[standing] == MASTER, 0.8, 0.55), 0, 0.5)
        halo = sprites(Shape.HALO, flame, 0.3, (0.22, 0.12, 0.04), 0)
        return [shadows, self._particles.sprites_at(time), halo]

    def _show(self, kind: int, subject: int) -> None:
        simulation, positions = self._simulation, self._simulation.actors.position
        for spray, height in BURSTS.get(kind, ()):
            self._burst(spray, [subject], height)
        if kind in JOLTS:
            distance = math.dist(positions[subject], positions[PLAYER_ROW])
            self.jolt = max(self.jolt, JOLTS[kind] * (1 - distance / JOLT_RANGE))
        elif kind == happened.FELL and subject >= simulation.first_past:
            red, green, blue = (3.6 * part**2 for part in life_colour(subject - simulation.first_past + 1))
            self._burst(WISPS._replace(light=(red, green, blue)), [subject], WAIST_HEIGHT)
        elif kind == happened.FELL:
            self._burst(DUST, [subject], KNEE_HEIGHT)
        elif kind in (happened.CASE_OPENED, happened.RELIC_TAKEN):
            self._particles.burst(
                GOLD_DUST, _at_height(np.array([simulation.plan.relic]), CHEST_HEIGHT), self._time
            )

    def _glance(self, master: int, attacker: int) -> None:
        actors = self._simulation.actors
        point = _at_height(actors.position[[master]], CHEST_HEIGHT) + BREASTPLATE * direction(
            actors.heading[master]
        )
        for spray in (SPARKS, GLINT):
            self._particles.burst(spray, point, self._time)
        self.jolt = max(self.jolt, GLANCE_JOLT * (attacker == PLAYER_ROW))

    def _burst(self, spray: Spray, rows: ArrayLike, height: float) -> None:
        positions = self._simulation.actors.position[np.asarray(rows)]
        self._particles.burst(spray, _at_height(positions, height), self._time)


def _at_height(positions: Floats, height: float) -> Floats:
    points = np.full((len(positions), 3), height, np.float32)
    points[:, 0], points[:, 2] = positions.T  # numpy is slow along an axis of two
    return points
