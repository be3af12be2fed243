"""What somebody does where an errand has led."""

import math

import numpy as np

from engine.core.arrays import Ints, as_int64
from engine.core.kernels import kernel
from game.city.motion import acts
from game.city.motion.commands import begin, hand_over, is_busy, reach_for, step, turn_joint
from game.city.motion.joints import HEAD
from game.city.rules.folk import minds as m
from game.city.rules.folk.company import chat, pair
from game.city.rules.folk.errands import UNSEEN
from game.city.rules.folk.events import FETCHED, STOWED, Phrase
from game.city.rules.folk.minds import Now, Town, draw, face_of, later, nearest_player, say, tell

_SECONDS = {
    m.HOME: (3, 3),
    m.COUNTER: (7, 10),
    m.KEEP: (30, 60),
    m.WATER: (6, 9),
    m.MEETING: (6, 14),
    m.VIEW: (6, 16),
    m.POST: (15, 40),
    m.PASTURE: (25, 50),
    m.WORK: (15, 30),
    m.FLEE: (2, 3),
    m.INSPECT: (5, 8),
    m.FOLLOW: (0.5, 2),
}
STAYS = np.array([_SECONDS.get(errand, (0, 0)) for errand in range(256)], float)  # the least and the most
ARM = 0.6  # metres ahead, to what is reached for
PAUSE = 0.12  # the chance, at each thought, of going on to the next step
ASKED, SERVED, THANKED = 1, 2, 3  # the progress of a purchase
AT_THE_DOOR = 5  # thoughts, in which to turn to it
COME_AND_BUY, THANKS = int(Phrase.COME_AND_BUY), int(Phrase.THANKS)


@kernel(_nrt=False)
def arrive(town: Town, row: int, tick: int) -> None:
    """Begin the stay."""
    person, mind = town.people[row], town.minds[row]
    mind.stage, mind.progress, mind.speed = m.STAYING, 0, 0.0
    mind.until = later(person, mind, tick, STAYS[mind.errand, 0], STAYS[mind.errand, 1])


@kernel(_nrt=False)
def pass_the_time(town: Town, row: int, near: Ints, now: Now) -> None:
    """Take the next step of a stay, now and then, when the hands are free."""
    person, mind = town.people[row], town.minds[row]
    if is_busy(person, now.tick):
        return
    chance = draw(person, mind)
    if mind.errand == m.HOME:
        _go_in(town, row, now)
    elif mind.errand == m.THANK and not mind.progress:
        heading = math.radians(person.heading)
        x, z = person.x + math.cos(heading), person.z - math.sin(heading)
        mind.progress = begin(person, acts.NOD, now.tick, x, person.y + 1.5, z)
    elif mind.errand == m.OBJECT:  # a shake of the head
        mind.progress += 1
        turn_joint(person, now.tick, HEAD, 0.0, 35.0 if mind.progress % 2 else -35.0, 0.0)
    elif chance > PAUSE:
        return
    elif mind.errand == m.CHAT:
        chat(town, row, now.tick)
    elif mind.errand == m.COUNTER:
        _shop(town, row, near, now.tick)
    elif mind.errand == m.WATER:
        _fetch(town, row, 0.8, now.tick)
    elif mind.errand == m.KEEP and chance < 0.004:
        if _act_ahead(town, row, acts.TALK, 4.0, 1.5, now.tick):
            say(town, person, COME_AND_BUY, 0)
    elif mind.errand == m.KEEP and (chance < 0.012 or person.holding):
        _reach(town, row, 1.0, now.tick)
    elif mind.errand == m.WORK and chance < 0.05:
        _reach(town, row, 0.3 + 24 * chance, now.tick)
    elif mind.errand == m.MEETING and chance < 0.008:  # a shuffle, while waiting
        step(
            person,
            now.tick,
            person.x + 0.5 * draw(person, mind) - 0.25,
            person.z + 0.5 * draw(person, mind) - 0.25,
        )
    elif mind.errand == m.VIEW and chance < 0.004:
        _act_ahead(town, row, acts.POINT, 20.0, 2.0, now.tick)


@kernel(_nrt=False)
def _act_ahead(town: Town, row: int, act: int, ahead: float, up: float, tick: int) -> bool:
    person, mind = town.people[row], town.minds[row]
    x, z = mind.goal_x + mind.facing_x * ahead, mind.goal_z + mind.facing_z * ahead
    return begin(person, act, tick, x, person.y + up, z)


@kernel(_nrt=False)
def _reach(town: Town, row: int, up: float, tick: int) -> bool:
    person, mind = town.people[row], town.minds[row]
    x, z = mind.goal_x + mind.facing_x * ARM, mind.goal_z + mind.facing_z * ARM
    return reach_for(person, tick, np.float64(x), person.y + up, np.float64(z))


@kernel(_nrt=False)
def _go_in(town: Town, row: int, now: Now) -> None:
    """Leave what was carried at the door, and go in too if the streets are too full and no player would see."""
    person, mind = town.people[row], town.minds[row]
    mind.progress += 1
    if mind.progress == AT_THE_DOOR:
        _act_ahead(town, row, acts.OPEN, 0.5, 1.0, now.tick)
    elif mind.progress == AT_THE_DOOR + 1:
        if person.holding:
            tell(town.log, STOWED, person, 0)
        parish = town.parishes[person.slot]
        _, watched_from = nearest_player(
            town.people, town.players, np.float64(person.x), np.float64(person.z)
        )
        if parish.present > parish.wanted * now.bustle + 1 and watched_from > UNSEEN:
            mind.stage = m.INDOORS
            parish.present -= 1


@kernel(_nrt=False)
def _fetch(town: Town, row: int, up: float, tick: int) -> None:
    """Reach for the ware, and come away with it."""
    person, mind = town.people[row], town.minds[row]
    if mind.progress < SERVED and not person.holding and _reach(town, row, up, tick):
        mind.progress = THANKED
        mind.until = max(mind.until, tick + acts.LENGTH[acts.REACH] + 60)


@kernel(_nrt=False)
def complete(town: Town, row: int) -> None:
    """At the moment when a reaching hand closes."""
    mind = town.minds[row]
    if mind.stage == m.STAYING and (mind.errand == m.WATER or mind.errand == m.COUNTER):
        tell(town.log, FETCHED, town.people[row], as_int64(mind.ware))
    elif mind.errand == m.KEEP and town.people[row].holding:
        tell(town.log, STOWED, town.people[row], 0)


@kernel(_nrt=False)
def _shop(town: Town, row: int, near: Ints, tick: int) -> None:
    """Ask, be handed the ware, and give thanks. Where there is no keeper in sight, take it from the shelf."""
    person, mind = town.people[row], town.minds[row]
    keeper_row = -1
    for other in near:
        if town.minds[other].errand == m.KEEP and town.minds[other].stage == m.STAYING:
            keeper_row = other
    if mind.progress < ASKED:
        _act_ahead(town, row, acts.POINT if draw(person, mind) < 0.4 else acts.TALK, 1.4, 1.3, tick)
        mind.progress = ASKED
    elif keeper_row < 0:
        _fetch(town, row, 1.1, tick)
    elif mind.progress == ASKED and not person.holding:
        keeper = town.people[keeper_row]
        if not keeper.holding and hand_over(keeper, person, town.bodies, tick):
            tell(town.log, FETCHED, keeper, as_int64(mind.ware))
            pair(town, keeper_row, row)
            mind.progress, mind.until = SERVED, max(mind.until, tick + 240)
    elif mind.progress == SERVED:
        x, y, z = face_of(town.people[keeper_row], town.bodies)
        begin(person, acts.NOD, tick, x, y, z)
        say(town, person, THANKS, as_int64(town.people[keeper_row].id))
        mind.progress = THANKED
