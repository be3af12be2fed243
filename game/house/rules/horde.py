"""The zombies' decisions. Between them they only keep going."""

import math

import numpy as np

from engine.core.arrays import Array, Bools, Bytes, Ints
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.nav.sight import free_travel
from engine.physics.modes import HIT_WALL
from engine.sim.events import NOBODY, EventLog, emit
from engine.sim.tick import TICK
from game.house.rules.actors import BODY_RADIUS, LINE, MASTER, PAST, RANDOM, Actors
from game.house.rules.bodies import Bodies, place_of
from game.house.rules.events import BUMPED, SCENTED
from game.house.rules.headings import direction_of
from game.house.rules.smell import Noses, standing_selves, trails
from game.house.settings import Settings

DRAWS_PER_DECISION = 64  # a walker in a corner likes one heading in four, so it never needs more
WAVE = 128  # zombies that decide on one tick; a larger horde takes several, so that no frame waits for it
ROUNDING = 1e-9
CONTACT = 0.02  # tiles: the wall that a zombie has just hit is no farther than this


class Horde:
    """Decides for one level's zombies. It keeps no state: each life's is in its actors and bodies."""

    def __init__(self, floor: Bools, start: Actors, settings: Settings, key: int) -> None:
        """`floor` is where zombies can stand, `start` how a life begins; `key` names the random numbers."""
        self._floor, self._settings, self._key = floor, settings, key
        self._posts = start.position[start.kind == MASTER]
        self._period = max(settings.zombie_decision_rate, TICK)
        self.noses = Noses(floor, stride=settings.zombie_speed * self._period)
        # Masters come last, since they go by what all the others have smelled.
        masters = np.flatnonzero(start.kind == MASTER)
        walkers = np.flatnonzero((start.kind > PAST) & (start.kind < MASTER))
        waves = min(len(walkers) // WAVE + 1, math.floor(self._period / TICK + ROUNDING))
        self._waves = np.array_split(walkers, waves)
        self._waves[-1] = np.concatenate((self._waves[-1], masters))

    def think(self, life_ticks: int, actors: Actors, bodies: Bodies, masters: Array, log: EventLog) -> None:
        """Let the zombies decide whose turn it is on this tick of a life, if any."""
        decision = math.floor(life_ticks * TICK / self._period + ROUNDING)
        wave = life_ticks - math.ceil((decision - ROUNDING) * self._period / TICK)
        if decision > 0 and wave < len(self._waves):
            self.decide(decision, self._waves[wave], actors, bodies, masters, log)

    def decide(
        self, decision: int, rows: Ints, actors: Actors, bodies: Bodies, masters: Array, log: EventLog
    ) -> None:
        """Give those of `rows` who stand their headings until the next decision."""
        standing = actors.health > 0
        selves, zombies = standing_selves(actors), rows[standing[rows]]
        hunting = np.zeros(len(zombies), np.bool_)
        for trail in trails(selves, actors.position[zombies], masters, self._settings.zombie_smell):
            asking = trail.noses & ~hunting
            hunting[asking] = self.noses.follow(actors, zombies[asking], trail.selves, trail.limit)

        in_other_waves = standing & (actors.kind < MASTER)
        in_other_waves[zombies] = False
        idle = ~hunting & (actors.kind[zombies] == MASTER)
        if idle.any() and (hunting.any() or actors.hunting[in_other_waves].any()):
            hunting[idle] = self.noses.follow(actors, zombies[idle], selves, math.inf)
        elif (strayed := idle & actors.moving[zombies]).any():
            self.noses.follow(actors, zombies[strayed], self._posts, math.inf)

        speed = self._settings.zombie_speed
        _set_off(actors, bodies, zombies, hunting, self._floor, speed, self._key, decision, log)


@kernel(_nrt=False)
def note_hits(actors: Actors, bodies: Bodies, hits: Bytes, log: EventLog) -> None:
    """Keep what each body ran into on this tick, for a decision on the next."""
    for row in range(len(hits)):
        if actors.kind[row] > PAST and hits[row] & HIT_WALL and not bodies.hits[row] & HIT_WALL:
            emit(log, BUMPED, row, NOBODY, 0.0)
        bodies.hits[row] = hits[row]


@kernel(_nrt=False)
def _set_off(
    actors: Actors,
    bodies: Bodies,
    zombies: Ints,
    hunting: Bools,
    floor: Bools,
    speed: float,
    key: int,
    decision: int,
    log: EventLog,
) -> None:
    """Choose headings for the walkers that smell nobody, and start everybody along theirs."""
    for index, row in enumerate(zombies):
        kind, first_draw = actors.kind[row], decision * DRAWS_PER_DECISION
        if hunting[index]:
            if not actors.hunting[row]:
                emit(log, SCENTED, row, NOBODY, 0.0)
        elif kind == RANDOM and bodies.hits[row] & HIT_WALL:
            x, y = place_of(actors, row)
            actors.heading[row] = _heading_off_wall(floor, x, y, key + row, first_draw)
        elif kind == RANDOM or (kind == LINE and bodies.hits[row]):
            actors.heading[row] = 360 * uniform(key + row, first_draw)
        elif kind == MASTER and not actors.moving[row]:
            actors.hunting[row] = False
            continue
        dx, dy = direction_of(actors.heading[row])
        bodies.velocity[row, 0], bodies.velocity[row, 1] = dx * speed, dy * speed
        actors.hunting[row], actors.moving[row] = hunting[index], True


@kernel(_nrt=False)
def _heading_off_wall(floor: Bools, x: float, y: float, key: int, first_draw: int) -> float:
    """A uniform pick among the headings that do not lead into the wall that a body touches."""
    for draw in range(first_draw, first_draw + DRAWS_PER_DECISION):
        heading = 360 * uniform(key, draw)
        dx, dy = direction_of(heading)
        if free_travel(floor, x, y, dx, dy, BODY_RADIUS + CONTACT, CONTACT) > 0:
            break
    return heading
