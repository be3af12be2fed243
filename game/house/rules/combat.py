"""Who hurts whom during a tick."""

import math

from engine.core.arrays import Bools
from engine.core.kernels import kernel
from engine.nav.sight import clear_line
from engine.sim.events import EventLog, emit
from engine.sim.tick import TICK
from game.house.rules.actors import FIRST_ZOMBIE_ROW, PLAYER_ROW, Actors
from game.house.rules.bodies import Bodies, fall, place_of
from game.house.rules.events import DEFLECTED, HURT
from game.house.rules.headings import direction_of
from game.house.rules.skills import ARMOUR_ARC

ARC = 120.0  # degrees, centred on the attacker's heading
ARC_COSINE = math.cos(math.radians(ARC / 2))
ARMOUR_COSINE = math.cos(math.radians(ARMOUR_ARC / 2))
SPENT = 1e-9  # health this low is rounding error, and must not last another tick


@kernel(_nrt=False)
def fight(
    actors: Actors, bodies: Bodies, first_past: int, walkable: Bools, reach: float, log: EventLog
) -> None:
    """Deal one tick's damage. The rows before `first_past` are the player and the zombies.

    The player strikes last, and so not on the tick that it falls. Its past self then does the same.
    """
    for past in range(first_past, len(actors.kind)):
        if actors.attacking[past]:
            _swing(actors, bodies, past, first_past, walkable, reach, log)

    for zombie in range(FIRST_ZOMBIE_ROW, first_past):
        actors.attacking[zombie] = False
    for victim in range(len(actors.kind)):
        if victim == PLAYER_ROW or victim >= first_past:
            _maul(actors, bodies, victim, first_past, walkable, reach, log)

    if actors.attacking[PLAYER_ROW]:
        _swing(actors, bodies, PLAYER_ROW, first_past, walkable, reach, log)


@kernel(_nrt=False)
def _swing(
    actors: Actors,
    bodies: Bodies,
    attacker: int,
    first_past: int,
    walkable: Bools,
    reach: float,
    log: EventLog,
) -> None:
    """A self, past or present, hurts everybody of the present who is in its reach."""
    x, y = place_of(actors, attacker)
    for victim in range(first_past):
        is_near = (
            abs(actors.position[victim, 0] - x) <= reach and abs(actors.position[victim, 1] - y) <= reach
        )
        if is_near and victim != attacker and _reaches(actors, attacker, victim, walkable, reach):
            if bodies.armoured[victim] and is_ahead(actors, victim, attacker, ARMOUR_COSINE):
                emit(log, DEFLECTED, victim, attacker, 0.0)
            else:
                hurt(actors, bodies, attacker, victim, TICK, log)


@kernel(_nrt=False)
def _maul(
    actors: Actors, bodies: Bodies, victim: int, first_past: int, walkable: Bools, reach: float, log: EventLog
) -> None:
    """Every zombie that has a self in reach attacks it, though only the present one feels it."""
    if actors.health[victim] <= 0:
        return
    x, y = place_of(actors, victim)
    for zombie in range(FIRST_ZOMBIE_ROW, first_past):
        is_near = (
            abs(actors.position[zombie, 0] - x) <= reach and abs(actors.position[zombie, 1] - y) <= reach
        )
        if is_near and not bodies.busy[zombie] and _reaches(actors, zombie, victim, walkable, reach):
            actors.attacking[zombie] = True
            if victim == PLAYER_ROW:
                hurt(actors, bodies, zombie, victim, TICK, log)


@kernel(_nrt=False)
def _reaches(actors: Actors, attacker: int, victim: int, walkable: Bools, reach: float) -> bool:
    """Whether both stand, and the victim is within reach, in the arc ahead, with nothing solid between.

    A victim on the attacker's very spot is not ahead of it: every life starts on top of all the earlier ones.
    """
    if actors.health[attacker] <= 0 or actors.health[victim] <= 0:
        return False
    x, y = place_of(actors, attacker)
    victim_x, victim_y = place_of(actors, victim)
    return (
        math.hypot(victim_x - x, victim_y - y) <= reach
        and is_ahead(actors, attacker, victim, ARC_COSINE)
        and clear_line(walkable, x, y, victim_x, victim_y)
    )


@kernel(_nrt=False)
def is_ahead(actors: Actors, row: int, other: int, cosine: float) -> bool:
    """Whether `other` is in the arc before `row` whose half has this cosine."""
    x, y = place_of(actors, row)
    other_x, other_y = place_of(actors, other)
    ahead_x, ahead_y = direction_of(actors.heading[row])
    return (other_x - x) * ahead_x + (other_y - y) * ahead_y > cosine * math.hypot(other_x - x, other_y - y)


@kernel(_nrt=False)
def hurt(actors: Actors, bodies: Bodies, attacker: int, victim: int, seconds: float, log: EventLog) -> None:
    """Deal so many seconds' worth of the attacker's damage."""
    points = min(bodies.damage[attacker] * seconds, actors.health[victim])
    if points > 0:
        actors.health[victim] -= points
        emit(log, HURT, victim, attacker, points)
        if actors.health[victim] <= SPENT:
            fall(actors, bodies, victim, attacker, log)
