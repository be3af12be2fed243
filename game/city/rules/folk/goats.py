"""A goat keeps near its herder, and grazes whenever it is near enough."""

import math

import numpy as np

from engine.core.kernels import kernel
from game.city.motion import acts
from game.city.motion.commands import begin, is_busy
from game.city.rules.folk import minds as m
from game.city.rules.folk.events import BLEATED
from game.city.rules.folk.minds import (
    EARSHOT,
    Town,
    distance,
    draw,
    later,
    nearest_player,
    partner_of,
    set_out,
    stay,
    tell,
)
from game.city.rules.folk.walking import is_in_sight, start_walking

STRAYS, LAGS = 4.5, 2.5  # metres from a herder who stands, and from one who walks
BLEATS = 0.003  # the chance at each thought


@kernel(_nrt=False)
def browse(town: Town, row: int, tick: int) -> None:
    """Each thought of a goat that is not afraid."""
    goat, mind = town.people[row], town.minds[row]
    x, z = np.float64(goat.x), np.float64(goat.z)
    if draw(goat, mind) < BLEATS and nearest_player(town.people, town.players, x, z)[1] < EARSHOT:
        tell(town.log, BLEATED, goat, 0)
        if not is_busy(goat, tick):
            begin(goat, acts.TALK, tick, np.float64(mind.aim_x), goat.y + 1.0, np.float64(mind.aim_z))
    herder_row = partner_of(town.people, mind)
    if herder_row < 0 and mind.stage == m.CHOOSING:
        herder_row = _adopt(town, row)
    if herder_row >= 0:
        herder = town.people[herder_row]
        x, z = np.float64(herder.x), np.float64(herder.z)
        leash = LAGS if town.minds[herder_row].stage == m.WALKING else STRAYS
        if distance(goat, x, z) > leash:
            _follow(town, row, x, z, tick)
            return
    if mind.stage == m.WALKING and mind.errand == m.FOLLOW:
        mind.stage = m.CHOOSING
    if mind.stage == m.CHOOSING and not is_busy(goat, tick):
        _graze(town, row, x, z, tick)


@kernel(_nrt=False)
def _adopt(town: Town, row: int) -> int:
    """Take the nearest herder in the sector, if there is one."""
    goat, mind = town.people[row], town.minds[row]
    nearest, least = -1, math.inf
    for other in range(len(town.people)):
        person = town.people[other]
        if person.id and person.slot == goat.slot and town.bodies[person.body].role == m.HERDER:
            away = distance(goat, np.float64(person.x), np.float64(person.z))
            if away < least:
                nearest, least, mind.partner, mind.partner_row = other, away, person.id, other
    return nearest


@kernel(_nrt=False)
def _follow(town: Town, row: int, x: float, z: float, tick: int) -> None:
    """Straight there if nothing is in the way, and otherwise by a route."""
    goat, mind = town.people[row], town.minds[row]
    is_following = mind.errand == m.FOLLOW and (mind.stage == m.WALKING or mind.stage == m.ASKING_THE_WAY)
    if is_busy(goat, tick) and goat.act == acts.GRAZE:  # skip to the lifting of its head
        goat.act_tick = min(goat.act_tick, tick - acts.LENGTH[acts.GRAZE] + acts.FADE_OUT[acts.GRAZE])
    if is_in_sight(town.land, goat, x, z, np.float64(goat.radius)):
        if not (is_following and mind.stage == m.WALKING):
            set_out(mind, m.FOLLOW, x, z)
            start_walking(goat, mind, 0, tick)
        mind.goal_x, mind.goal_z, mind.corner_count = x, z, 0
    elif not is_following and (mind.stage != m.STAYING or mind.errand != m.FOLLOW):
        set_out(mind, m.FOLLOW, x, z)


@kernel(_nrt=False)
def _graze(town: Town, row: int, x: float, z: float, tick: int) -> None:
    """Eat where it stands, or amble to somewhere else near a point."""
    goat, mind = town.people[row], town.minds[row]
    angle, reach = math.tau * draw(goat, mind), 1.2 + 2 * draw(goat, mind)
    x, z = x + reach * math.cos(angle), z + reach * math.sin(angle)
    if draw(goat, mind) < 0.4 and is_in_sight(town.land, goat, x, z, 0.45):
        set_out(mind, m.VIEW, x, z)
        start_walking(goat, mind, 0, tick)
    else:
        heading = math.radians(goat.heading)
        begin(
            goat,
            acts.GRAZE,
            tick,
            goat.x + 0.6 * math.cos(heading),
            np.float64(goat.y),
            goat.z - 0.6 * math.sin(heading),
        )
        stay(mind, m.PASTURE, np.float64(goat.x), np.float64(goat.z), later(goat, mind, tick, 6.0, 8.0))
