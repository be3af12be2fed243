"""One tick of every mind. Each thinks ten times a second, and in between keeps to the aim that it last took."""

import numpy as np

from engine.core.arrays import Ints, as_int64
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.city.motion import acts
from game.city.motion.commands import face, go_toward, is_busy, look_ahead, takes_effect
from game.city.rules.folk import minds as m
from game.city.rules.folk.alarm import feel, flee
from game.city.rules.folk.company import meet, notice_player
from game.city.rules.folk.errands import choose
from game.city.rules.folk.events import HANDED
from game.city.rules.folk.goats import browse
from game.city.rules.folk.minds import THINKS_EVERY, Now, Town, distance, partner_of, stay, tell
from game.city.rules.folk.neighbours import file_everybody, find_near
from game.city.rules.folk.pastimes import arrive, complete, pass_the_time
from game.city.rules.folk.walking import is_in_sight, start_walking, walk
from game.city.rules.land import tile_at

JOSTLED, DISPLACED = 0.3, 2.0  # metres from where one stands: to step back, and to give the place up
SHUFFLE = 0.7  # metres a second
ACCELERATION = 7.0  # metres a second squared
ON_STAIRS = 0.75  # of the speed on the level
LOST_PAUSE = 20  # ticks
HASTE = 1.5  # times the pace of a goat that lags, or of a guard who comes to look


@kernel(_nrt=False)
def think(town: Town, count: int, now: Now, scratch: Ints) -> tuple[int, int]:
    """Set what the first `count` rows wish. Returns a row that asks the way, and one that has gone indoors, or -1.

    Of those who ask, the frightened come first, and then whoever has waited longest.
    """
    file_everybody(town, count)
    asker, most_urgent, indoors = -1, -(2**62), -1
    for row in range(count):
        person, mind = town.people[row], town.minds[row]
        if not m.has_mind(person, town.bodies):
            continue
        if (now.tick + person.id) % THINKS_EVERY == 0:
            _ponder(town, row, scratch[: find_near(town, row, scratch)], now)
        if person.act == acts.REACH and takes_effect(person, now.tick):
            complete(town, row)
        elif (
            person.act == acts.GIVE and takes_effect(person, now.tick) and partner_of(town.people, mind) >= 0
        ):
            tell(town.log, HANDED, person, as_int64(mind.partner))

        wish_x = wish_z = 0.0
        if person.act == acts.TAKE and is_busy(person, now.tick):
            face(person, np.float64(person.act_x), np.float64(person.act_z))
        elif mind.speed > 0:
            x, z = np.float64(mind.aim_x), np.float64(mind.aim_z)
            wish_x, wish_z = go_toward(person, x, z, np.float64(mind.speed))
        elif mind.stage == m.STAYING and (mind.facing_x or mind.facing_z):
            face(person, np.float64(person.x) + mind.facing_x, np.float64(person.z) + mind.facing_z)
        person.wish_x, person.wish_z = _eased(person.wish_x, wish_x), _eased(person.wish_z, wish_z)

        if mind.stage == m.INDOORS:
            indoors = row
        elif mind.stage == m.ASKING_THE_WAY:
            urgency = 2**40 * (mind.afraid_until > 0) - mind.until
            if urgency > most_urgent:
                asker, most_urgent = row, urgency
    return asker, indoors


@kernel(_nrt=False)
def _eased(speed: float, wanted: float) -> float:
    return speed + min(max(wanted - speed, -ACCELERATION * TICK), ACCELERATION * TICK)


@kernel(_nrt=False)
def _ponder(town: Town, row: int, near: Ints, now: Now) -> None:
    person, mind = town.people[row], town.minds[row]
    body = town.bodies[person.body]
    if person.looking and now.tick >= mind.looks_until:
        look_ahead(person)
    if mind.afraid_until:
        feel(town, row, now.tick)
    if mind.stage == m.STAYING:
        _stand(town, row, near, now)
    elif mind.stage == m.SHOWN_THE_WAY:
        start_walking(person, mind, as_int64(mind.corner_count), now.tick)
    elif mind.stage >= m.LOST:
        errand = m.FOLLOW if mind.errand == m.FOLLOW else m.VIEW
        stay(mind, errand, np.float64(person.x), np.float64(person.z), now.tick + LOST_PAUSE)

    if mind.afraid_until:
        if mind.stage == m.CHOOSING:
            flee(town, row, now)
    elif body.role == m.GOAT:
        browse(town, row, now.tick)
    elif mind.stage != m.INDOORS:
        notice_player(town, row, now)
        meet(town, row, near, now)
        if mind.stage == m.CHOOSING:
            choose(town, row, now)

    x, z = np.float64(mind.goal_x), np.float64(mind.goal_z)
    if mind.stage == m.ASKING_THE_WAY and mind.progress == 0 and is_in_sight(town.land, person, x, z, 0.4):
        start_walking(person, mind, 0, now.tick)
    if mind.stage == m.WALKING:
        speed = body.pace * (HASTE if mind.errand in (m.FOLLOW, m.INSPECT) else 1.0)
        speed += (body.sprint - speed) * person.fear
        if town.land.stairs[tile_at(town.land, np.float64(person.x), np.float64(person.z))]:
            speed *= ON_STAIRS
        if walk(town, row, speed, near, now.tick):
            arrive(town, row, now.tick)
    if mind.stage == m.CHOOSING:
        mind.speed = 0.0


@kernel(_nrt=False)
def _stand(town: Town, row: int, near: Ints, now: Now) -> None:
    """Keep to the place, and to its pastime, until the time is up."""
    person, mind = town.people[row], town.minds[row]
    away = distance(person, np.float64(mind.goal_x), np.float64(mind.goal_z))
    steps_back = away > (0.08 if mind.speed > 0 else JOSTLED) and mind.errand not in (
        m.FLEE,
        m.FOLLOW,
        m.NEXT_SECTOR,
    )
    mind.aim_x, mind.aim_z, mind.speed = mind.goal_x, mind.goal_z, SHUFFLE * steps_back
    if now.tick >= mind.until or away > DISPLACED:
        mind.stage = m.CHOOSING
    elif town.bodies[person.body].role != m.GOAT:
        pass_the_time(town, row, near, now)
