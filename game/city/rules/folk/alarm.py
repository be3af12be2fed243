"""Hearing what happens, fleeing from it, and calming down."""

import math

import numpy as np

from engine.core.arrays import Array, Ints, as_int64
from engine.core.kernels import kernel
from game.city.motion import acts
from game.city.motion.commands import begin
from game.city.rules.events import BLAST, DANGER, GIVEN, HURT, NOISE
from game.city.rules.folk import minds as m
from game.city.rules.folk.company import glance
from game.city.rules.folk.errands import head_for
from game.city.rules.folk.events import DROPPED, Phrase
from game.city.rules.folk.minds import Now, Town, distance, draw, face_of, later, say, set_out, stay, tell
from game.city.rules.folk.neighbours import is_passer_by
from game.city.rules.land import is_walkable

TURNS_HEADS = 14.0  # metres, for each portal of an event's reach
STARTLES = 45.0  # metres from a blast
BYSTANDERS = 6.0  # metres from somebody who is hurt
MARGIN = 6.0  # metres beyond the danger, where it is safe to stop
BOLTS = 15.0  # and how much further the most timid run
CALMING = 150  # ticks over which fear ebbs
LOOK_OUT, THANKS = int(Phrase.LOOK_OUT), int(Phrase.THANKS)


@kernel(_nrt=False)
def hear(town: Town, count: int, events: Array, left: Ints, tick: int) -> None:
    """Have the first `count` rows react to the events that reach their sectors."""
    for index in range(len(events)):
        event = events[index]
        if event.reach < NOISE and not DANGER <= event.kind <= HURT:
            continue
        place = np.float64(event.x), np.float64(event.y), np.float64(event.z)
        for row in range(count):
            person, mind = town.people[row], town.minds[row]
            if not m.has_mind(person, town.bodies) or left[index, person.slot] < 0:
                continue
            away = distance(person, place[0], place[2])
            is_hurt = event.kind == HURT and event.subject == person.id
            if is_hurt or (event.reach >= BLAST and away < STARTLES):
                begin(person, acts.FLINCH, tick, place[0], place[1], place[2])
            radius = event.amount if event.kind == DANGER else BYSTANDERS * (event.kind == HURT)
            if event.kind == GIVEN:
                if event.other == person.id:
                    _receive(town, row, np.float64(event.amount), as_int64(event.subject), tick)
            elif is_hurt or (away < radius and (event.kind == DANGER or event.other)):
                _frighten(town, row, place, np.float64(radius), tick)
            elif away < radius + TURNS_HEADS * max(event.reach, 1):
                glance(town, row, place, later(person, mind, tick, 2.0, 4.5))
                if event.kind == DANGER and town.bodies[person.body].role == m.GUARD and away < radius + 10:
                    _frighten(town, row, place, np.float64(radius), tick)


@kernel(_nrt=False)
def _receive(town: Town, row: int, worth: float, giver: int, tick: int) -> None:
    """Stand a moment with a gift, and give thanks if it deserves any."""
    person, mind = town.people[row], town.minds[row]
    x, y, z = np.float64(person.act_x), np.float64(person.act_y), np.float64(person.act_z)
    stay(mind, m.OBJECT if worth < 0 else m.THANK, np.float64(person.x), np.float64(person.z), tick + 180)
    glance(town, row, (x, y, z), tick + 60)
    say(town, person, LOOK_OUT if worth < 0 else THANKS, giver)


@kernel(_nrt=False)
def _frighten(town: Town, row: int, place: tuple[float, float, float], radius: float, tick: int) -> None:
    """They stare for a moment, the brave for longer, before they run."""
    person, mind = town.people[row], town.minds[row]
    body = town.bodies[person.body]
    mind.threat_x, mind.threat_z, mind.threat_radius = place[0], place[2], radius
    if mind.afraid_until == 0:
        stay(
            mind,
            m.FLEE,
            np.float64(person.x),
            np.float64(person.z),
            later(person, mind, tick, 0.1, 0.3 + 0.4 * body.courage),
        )
        if body.role != m.GOAT and draw(person, mind) < 0.2:
            say(town, person, LOOK_OUT, 0)
    mind.afraid_until = later(person, mind, tick, 10.0, 18 - 6 * body.courage)
    glance(town, row, place, tick + 40)


@kernel(_nrt=False)
def feel(town: Town, row: int, tick: int) -> None:
    """Show what fear is left. When it has gone, a guard goes to look, and the rest go about their business."""
    person, mind = town.people[row], town.minds[row]
    body = town.bodies[person.body]
    away = max(distance(person, np.float64(mind.threat_x), np.float64(mind.threat_z)), 1.5)
    if person.holding and not person.fear and draw(person, mind) > body.courage + 0.3:
        tell(town.log, DROPPED, person, 0)
    person.fear = min(max((mind.afraid_until - tick) / CALMING, 0.0), 1.0)
    if mind.stage == m.WALKING and away > mind.threat_radius + MARGIN + BOLTS * (1 - body.courage):
        mind.stage = m.CHOOSING
    if tick >= mind.afraid_until:
        mind.afraid_until, mind.stage = 0, m.CHOOSING
        if body.role == m.GUARD:
            east, south = (mind.threat_x - person.x) / away, (mind.threat_z - person.z) / away
            set_out(mind, m.INSPECT, mind.threat_x - 1.5 * east, mind.threat_z - 1.5 * south)
            mind.facing_x, mind.facing_z = east, south


@kernel(_nrt=False)
def flee(town: Town, row: int, now: Now) -> None:
    """Run for a spot that is safe, near, and not past the danger. Once safe, turn and watch."""
    person, mind = town.people[row], town.minds[row]
    threat_x, threat_z = np.float64(mind.threat_x), np.float64(mind.threat_z)
    away, safe = max(distance(person, threat_x, threat_z), 0.1), mind.threat_radius + MARGIN
    east, south = (person.x - threat_x) / away, (person.z - threat_z) / away
    may_leave = is_passer_by(as_int64(town.bodies[person.body].role))
    best, most = -1, -math.inf
    for index in range(town.parishes[person.slot].spots if away < safe - 1 else 0):
        spot = town.spots[person.slot, index]
        x, z = np.float64(spot.x), np.float64(spot.z)
        if is_walkable(town.land, x, z) and (may_leave or spot.errand != m.NEXT_SECTOR):
            run = max(distance(person, x, z), 0.1)
            straight_away = ((x - person.x) * east + (z - person.z) * south) / run
            shelter = min(math.hypot(x - threat_x, z - threat_z), safe)
            merit = 3 * shelter + 12 * straight_away - 0.6 * run + 12 * draw(person, mind)
            if merit > most:
                best, most = index, merit
    if best >= 0:
        head_for(mind, m.FLEE, town.spots[person.slot, best])
        mind.facing_x = mind.facing_z = 0.0
    else:
        stay(mind, m.FLEE, np.float64(person.x), np.float64(person.z), now.tick + 60)
        mind.facing_x, mind.facing_z = -east, -south
        glance(town, row, (threat_x, face_of(person, town.bodies)[1], threat_z), now.tick + 90)
