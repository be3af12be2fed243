"""Greeting, stopping to talk, handing things over, and attending to a player."""

import math

import numpy as np

from engine.core.arrays import Ints, as_int64
from engine.core.kernels import kernel
from game.city.motion import acts
from game.city.motion.commands import begin, greet, hand_over, is_busy, look_at
from game.city.motion.person import Person
from game.city.rules.folk import minds as m
from game.city.rules.folk.events import Phrase
from game.city.rules.folk.minds import (
    Now,
    Town,
    distance,
    draw,
    face_of,
    later,
    nearest_player,
    partner_of,
    say,
    stay,
)
from game.city.rules.folk.walking import is_in_sight

HELLO, REPLY, GOOD_MORNING, GOOD_EVENING, FAREWELL = map(
    int, (Phrase.HELLO, Phrase.REPLY, Phrase.GOOD_MORNING, Phrase.GOOD_EVENING, Phrase.FAREWELL)
)
NOTICES, ATTENDS = 4.5, 2.0  # metres from a player
TALKING_DISTANCE = 1.0
ROOM_TO_TALK = 1.0  # metres from any wall, so that a lane is never blocked
ANSWERS_AFTER = 55  # ticks
PRESENTED, PARTED = 1, 2  # the progress of a chat
LONGEST_ATTENTION = 100  # thoughts


@kernel(_nrt=False)
def pair(town: Town, row: int, other: int) -> None:
    """Make two each other's partners."""
    town.minds[row].partner, town.minds[row].partner_row = town.people[other].id, other
    town.minds[other].partner, town.minds[other].partner_row = town.people[row].id, row


@kernel(_nrt=False)
def glance(town: Town, row: int, place: tuple[float, float, float], until: int) -> None:
    """Look at a place for a while."""
    look_at(town.people[row], place[0], place[1], place[2])
    town.minds[row].looks_until = until


@kernel(_nrt=False)
def _is_facing(person: Person, other: Person, cosine: float) -> bool:
    heading, east, south = math.radians(person.heading), other.x - person.x, other.z - person.z
    return east * math.cos(heading) - south * math.sin(heading) > cosine * math.hypot(east, south)


@kernel(_nrt=False)
def _hail(town: Town, row: int, other: int, phrase: int, tick: int) -> None:
    x, y, z = face_of(town.people[other], town.bodies)
    greet(town.people[row], town.bodies, tick, x, y, z)
    say(town, town.people[row], phrase, as_int64(town.people[other].id))


@kernel(_nrt=False)
def _greeting(hour: float, chance: float) -> int:
    if chance < 0.5 and not 11.5 < hour < 17:
        return GOOD_MORNING if 4 < hour < 12 else GOOD_EVENING
    return HELLO


@kernel(_nrt=False)
def notice_player(town: Town, row: int, now: Now) -> None:
    """Look at a player who is near, perhaps greet them, and stop for one who stands face to face."""
    person, mind = town.people[row], town.minds[row]
    other, away = nearest_player(town.people, town.players, np.float64(person.x), np.float64(person.z))
    if away > NOTICES:
        return
    player, theirs = town.people[other], town.minds[other]
    x, z = np.float64(player.x), np.float64(player.z)
    if away > 1 and player.slot == person.slot and not is_in_sight(town.land, person, x, z, 0.01):
        return
    is_addressed = (
        away < ATTENDS and _is_facing(player, person, 0.9) and abs(player.vx) + abs(player.vz) < 0.5
    )
    if (
        is_addressed
        and mind.errand != m.ATTEND
        and _can_stop(town, row)
        and (player.holding or now.tick >= mind.aloof_until)
    ):
        stay(mind, m.ATTEND, np.float64(person.x), np.float64(person.z), now.tick + 60)
    if is_addressed and mind.errand == m.ATTEND and mind.progress < LONGEST_ATTENTION:
        mind.facing_x, mind.facing_z = (x - person.x) / max(away, 0.1), (z - person.z) / max(away, 0.1)
        mind.progress, mind.until = mind.progress + 1, max(mind.until, now.tick + 40)
    if not _is_facing(person, player, 0.3):
        return
    if is_addressed or now.tick >= mind.aloof_until:
        glance(town, row, face_of(player, town.bodies), now.tick + 90)
    if now.tick >= mind.aloof_until and not is_busy(person, now.tick) and _is_facing(player, person, 0.5):
        mind.aloof_until = later(person, mind, now.tick, 20.0, 40.0)
        is_keen = now.tick >= theirs.aloof_until and draw(person, mind) < town.bodies[person.body].sociability
        if is_addressed or is_keen:
            _hail(town, row, other, _greeting(now.hour, draw(person, mind)), now.tick)
            theirs.aloof_until = later(person, mind, now.tick, 3.0, 7.0)  # or a market would be all hellos


@kernel(_nrt=False)
def _can_stop(town: Town, row: int) -> bool:
    mind = town.minds[row]
    is_idle = mind.stage != m.STAYING or mind.errand == m.MEETING or mind.errand == m.VIEW
    return is_idle and mind.afraid_until == 0 and mind.stage != m.INDOORS


@kernel(_nrt=False)
def meet(town: Town, row: int, near: Ints, now: Now) -> None:
    """Answer a greeting, or offer one, and perhaps stop to talk."""
    person, mind = town.people[row], town.minds[row]
    for other in near:
        them, theirs = town.people[other], town.minds[other]
        has_hailed = acts.WAVE <= them.act <= acts.SALUTE and theirs.partner == person.id
        if has_hailed and 0 <= now.tick - them.act_tick - ANSWERS_AFTER < m.THINKS_EVERY:
            if now.tick - person.act_tick > 3 * ANSWERS_AFTER and mind.errand != m.COUNTER:
                _hail(town, row, other, REPLY, now.tick)
            return
        is_free = now.tick >= max(mind.aloof_until, theirs.aloof_until) and m.has_mind(them, town.bodies)
        if not (is_free and _can_stop(town, row) and _can_stop(town, other)):
            continue
        is_seen = _is_facing(person, them, 0.5) and (
            theirs.stage == m.STAYING or _is_facing(them, person, 0.5)
        )
        if is_seen and town.bodies[them.body].role != m.GOAT:
            _encounter(town, row, other, now)


@kernel(_nrt=False)
def _encounter(town: Town, row: int, other: int, now: Now) -> None:
    person, mind, them, theirs = town.people[row], town.minds[row], town.people[other], town.minds[other]
    if not is_in_sight(town.land, person, np.float64(them.x), np.float64(them.z), 0.2):
        return
    is_awaited = theirs.stage == m.STAYING
    warmth = town.bodies[person.body].sociability * town.bodies[them.body].sociability + 0.5 * is_awaited
    chance = draw(person, mind)
    mind.aloof_until = later(person, mind, now.tick, 2.0, 6.0)
    if chance > warmth:
        return
    pair(town, row, other)
    _hail(town, row, other, _greeting(now.hour, draw(person, mind)), now.tick)
    mind.aloof_until = theirs.aloof_until = later(person, mind, now.tick, 25.0, 50.0)
    x, z = (np.float64(person.x) + them.x) / 2, (np.float64(person.z) + them.z) / 2
    is_herder = m.HERDER in (town.bodies[person.body].role, town.bodies[them.body].role)
    if (
        (is_awaited or chance < 0.4 * warmth)
        and not is_herder
        and is_in_sight(town.land, person, x, z, ROOM_TO_TALK)
    ):
        away = max(distance(person, x, z), 1e-3)
        east, south, until = (
            (x - person.x) / away,
            (z - person.z) / away,
            later(person, mind, now.tick, 9.0, 22.0),
        )
        stay(mind, m.CHAT, x - east * TALKING_DISTANCE / 2, z - south * TALKING_DISTANCE / 2, until)
        stay(theirs, m.CHAT, x + east * TALKING_DISTANCE / 2, z + south * TALKING_DISTANCE / 2, until)
        mind.facing_x, mind.facing_z, theirs.facing_x, theirs.facing_z = east, south, -east, -south


@kernel(_nrt=False)
def chat(town: Town, row: int, tick: int) -> None:
    """Take turns to talk and nod, perhaps make a present of what one carries, and say goodbye."""
    person, mind = town.people[row], town.minds[row]
    other = partner_of(town.people, mind)
    if other < 0 or town.minds[other].errand != m.CHAT:
        mind.until = 0
        return
    them, theirs, chance = town.people[other], town.minds[other], draw(person, mind)
    x, y, z = face_of(them, town.bodies)
    glance(town, row, (x, y, z), tick + 240)
    if mind.until - tick < 120:
        if mind.progress < PARTED:
            _hail(town, row, other, FAREWELL, tick)
            mind.progress = PARTED
    elif is_busy(them, tick):
        if them.act == acts.TALK and chance < 0.2:
            begin(person, acts.NOD, tick, x, y, z)
    elif person.holding and not them.holding and mind.progress < PRESENTED and distance(person, x, z) < 1.3:
        if hand_over(person, them, town.bodies, tick):
            mind.progress = theirs.progress = PRESENTED
    elif mind.until - tick > acts.LENGTH[acts.TALK]:
        begin(person, acts.NOD if person.carry else acts.TALK, tick, x, y, z)
