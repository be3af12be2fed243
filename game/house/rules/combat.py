"""Who hurts whom during a tick."""

import math

from engine.core.arrays import Bools
from engine.core.kernels import kernel
from engine.nav.sight import clear_line
from engine.sim.events import EventLog, emit
from engine.sim.tick import TICK
from game.house.rules.actors import FIRST_ZOMBIE_ROW, PLAYER_ROW, Actors
from game.house.rules.bodies import Bodies, fall, place_of
from game.house.rules.events import HURT
from game.house.rules.headings import direction_of

ARC = 120.0  # degrees, centred on the attacker's heading
ARC_COSINE = math.cos(math.radians(ARC / 2))
SPENT = 1e-9  # health this low is rounding error, and must not last another tick


@kernel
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


@kernel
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
            _hurt(actors, bodies, attacker, victim, log)


@kernel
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
        if is_near and _reaches(actors, zombie, victim, walkable, reach):
            actors.attacking[zombie] = True
            if victim == PLAYER_ROW:
                _hurt(actors, bodies, zombie, victim, log)


@kernel
def _reaches(actors: Actors, attacker: int, victim: int, walkable: Bools, reach: float) -> bool:
    """Whether both stand, and the victim is within reach, in the arc ahead, with nothing solid between.

    A victim on the attacker's very spot is not ahead of it: every life starts on top of all the earlier ones.
    """
    if actors.health[attacker] <= 0 or actors.health[victim] <= 0:
        return False
    x, y = place_of(actors, attacker)
    victim_x, victim_y = place_of(actors, victim)
    distance = math.hypot(victim_x - x, victim_y - y)
    ahead_x, ahead_y = direction_of(actors.heading[attacker])
    is_in_arc = (victim_x - x) * ahead_x + (victim_y - y) * ahead_y > ARC_COSINE * distance
    return distance <= reach and is_in_arc and clear_line(walkable, x, y, victim_x, victim_y)


@kernel
def _hurt(actors: Actors, bodies: Bodies, attacker: int, victim: int, log: EventLog) -> None:
    points = min(bodies.damage[attacker] * TICK, actors.health[victim])
    if points > 0:
        actors.health[victim] -= points
        emit(log, HURT, victim, attacker, points)
        if actors.health[victim] <= SPENT:
            fall(actors, bodies, victim, attacker, log)
