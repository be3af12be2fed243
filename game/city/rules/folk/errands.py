"""Choosing what to do next: by one's calling, the hour, what one carries, and how full the streets are."""

import math
from typing import Any

import numpy as np

from engine.core.arrays import as_int64
from engine.core.kernels import kernel
from game.city.body.row import ROLES
from game.city.rules.folk import minds as m
from game.city.rules.folk.minds import Mind, Now, Town, distance, draw, later, nearest_player, set_out, stay
from game.city.rules.folk.neighbours import is_passer_by
from game.city.rules.land import is_walkable, slot_at

OPENING, CLOSING = 6.0, 20.5  # the hours of the stalls
UNSEEN = 16.0  # metres from every player, for going in at a door or coming out
TAKEN_WITHIN, WORTH_THE_WALK = 0.7, 4.0  # metres
TRIES = 4

_STROLLING = {m.COUNTER: 5, m.MEETING: 3, m.WATER: 2, m.VIEW: 1.5, m.WORK: 1.5, m.HOME: 0.5, m.NEXT_SECTOR: 3}
_LIKINGS = {
    "official": {m.MEETING: 4, m.VIEW: 3, m.COUNTER: 2, m.NEXT_SECTOR: 3},
    "guard": {m.POST: 12, m.MEETING: 1, m.VIEW: 1},
    "herder": {m.PASTURE: 6, m.WATER: 1, m.MEETING: 1},
}
LIKINGS = np.array(
    [
        [_LIKINGS.get(role, _STROLLING).get(errand, 0) for errand in range(m.NEXT_SECTOR + 1)]
        for role in ROLES
    ],
    float,
)
"""How often each role chooses each errand, where its sector offers it."""


@kernel(_nrt=False)
def is_trading(hour: float) -> bool:
    """Whether the stalls are kept."""
    return OPENING <= hour < CLOSING


@kernel(_nrt=False)
def choose(town: Town, row: int, now: Now) -> None:
    """Set out on an errand, or if there is none to be had, wait a little."""
    person, mind = town.people[row], town.minds[row]
    role, parish = as_int64(town.bodies[person.body].role), town.parishes[person.slot]
    surplus = parish.present - parish.wanted * now.bustle
    for attempt in range(TRIES):
        if attempt == 0 and role == m.TRADER and is_trading(now.hour):
            errand = m.KEEP
        elif attempt < 2 and is_passer_by(role) and (person.holding or surplus > 1 + 0.15 * parish.present):
            errand = m.HOME
        else:
            errand = _fancy(role, surplus, now.hour, draw(person, mind))
        index = find_spot(town, row, errand)
        if index >= 0:
            head_for(mind, errand, town.spots[person.slot, index])
            return
    stay(mind, m.VIEW, np.float64(person.x), np.float64(person.z), later(person, mind, now.tick, 0.3, 1.5))


@kernel(_nrt=False)
def head_for(mind: Mind, errand: int, spot: Any) -> None:
    """Set out for one of `Town.spots`."""
    set_out(mind, errand, np.float64(spot.x), np.float64(spot.z))
    mind.facing_x, mind.facing_z, mind.ware = spot.facing_x, spot.facing_z, spot.ware


@kernel(_nrt=False)
def _fancy(role: int, surplus: float, hour: float, chance: float) -> int:
    """One of a role's likings. Few leave a sector that is short of people, and nobody shops at night."""
    errand, total = m.MEETING, 0.0
    for each in range(LIKINGS.shape[1]):
        weight = LIKINGS[role, each]
        if each == m.NEXT_SECTOR:
            weight *= min(max(1 + surplus / 3, 0.1), 3.0)
        elif each == m.COUNTER and not is_trading(hour):
            weight = 0.0
        if weight > 0:  # one draw serves for all, being stretched back over 0 to 1 after each
            total += weight
            share = weight / total
            errand, chance = (
                (each, chance / share) if chance < share else (errand, (chance - share) / (1 - share))
            )
    return errand


@kernel(_nrt=False)
def find_spot(town: Town, row: int, errand: int) -> int:
    """The index of a free spot for an errand, or -1. A stall is the nearest, and anything else a matter of luck."""
    person, mind = town.people[row], town.minds[row]
    best, most = -1, -math.inf
    for index in range(town.parishes[person.slot].spots):
        spot = town.spots[person.slot, index]
        if spot.errand != errand:
            continue
        x, z = np.float64(spot.x), np.float64(spot.z)
        away = distance(person, x, z)
        if away < WORTH_THE_WALK and errand != m.KEEP:
            continue
        merit = -away if errand == m.KEEP else draw(person, mind) + spot.appeal - away / 90
        if errand == m.NEXT_SECTOR:
            if not is_walkable(town.land, x, z):
                continue
            beyond = town.parishes[slot_at(town.land, x, z)]
            if beyond.wanted == 0:
                continue
            merit += 1 - beyond.present / beyond.wanted
        elif errand == m.HOME and nearest_player(town.people, town.players, x, z)[1] < UNSEEN:
            merit -= 1
        if merit > most and (errand == m.NEXT_SECTOR or not is_taken(town, row, x, z)):
            best, most = index, merit
    return best


@kernel(_nrt=False)
def is_taken(town: Town, row: int, x: float, z: float) -> bool:
    """Whether anybody else is at a point, or on the way to it."""
    for other in range(len(town.minds)):
        mind = town.minds[other]
        if abs(mind.goal_x - x) < TAKEN_WITHIN and abs(mind.goal_z - z) < TAKEN_WITHIN and other != row:
            return True
    return False
