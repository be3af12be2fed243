"""What each of the folk has in mind, and `Town`, which is all that their kernels work with."""

import math
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, Ints, as_int64
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.core.row_buffer import RowBuffer
from engine.sim.tick import TICKS_PER_SECOND
from game.city.body.row import ROLES
from game.city.motion.person import Person
from game.city.plan.kinds import Place
from game.city.rules.events import TALK, emit
from game.city.rules.folk.events import SPOKE_ARABIC, SPOKE_HEBREW
from game.city.rules.land import Land

# How far an errand has got.
CHOOSING, ASKING_THE_WAY, WALKING, STAYING, INDOORS, SHOWN_THE_WAY, LOST = range(7)

# Errands. Those that lead to a place of the plan have its number.
HOME, COUNTER, KEEP, WATER, MEETING, VIEW, POST, PASTURE, WORK = map(int, Place)
NEXT_SECTOR, GIVE_WAY, CHAT, ATTEND, THANK, OBJECT, FLEE, INSPECT, FOLLOW = range(len(Place), len(Place) + 9)

GUARD, TRADER, HERDER, GOAT, COURIER = map(ROLES.index, ("guard", "trader", "herder", "goat", "courier"))
MOST_CORNERS = 24  # of a route. A longer one is asked for again where they end
THINKS_EVERY = 6  # ticks
EARSHOT = 25.0  # metres from a player, beyond which nothing is said aloud

MIND = np.dtype(
    [
        ("stage", np.uint8),
        ("errand", np.uint8),
        ("progress", np.uint8),  # counts the steps of a pastime, or the setbacks of a walk
        ("ware", np.uint8),  # what can be fetched at the goal
        ("draws", np.uint32),  # of random numbers
        *((name, np.float32) for name in ("goal_x", "goal_z", "facing_x", "facing_z")),
        *((name, np.float32) for name in ("aim_x", "aim_z", "speed")),  # until it next thinks
        *(
            (name, np.float32) for name in ("mark_x", "mark_z")
        ),  # where it was when it last checked its progress
        *((name, np.float32) for name in ("threat_x", "threat_z", "threat_radius")),
        ("until", np.int32),  # the tick at which a stay ends, or a walk is checked
        ("afraid_until", np.int32),
        ("looks_until", np.int32),
        ("aloof_until", np.int32),  # it greets nobody before then
        ("partner", np.uint32),  # an id: whom it talks to, or follows
        ("partner_row", np.uint16),
        ("next_corner", np.uint8),
        ("corner_count", np.uint8),
        ("corners", np.int16, (MOST_CORNERS, 2)),  # world tiles
    ],
    align=True,
)
"""All zeros is somebody about to choose. Any values at all are safe, as they may come from a damaged file."""

Mind = Any
"""A record of `MIND`."""

SPOT = np.dtype(
    [
        ("errand", np.uint8),
        ("ware", np.uint8),
        *((name, np.float32) for name in ("x", "z", "facing_x", "facing_z", "appeal")),
    ],
    align=True,
)
"""Somewhere that an errand leads."""

PARISH = np.dtype([("spots", np.int32), ("wanted", np.float32), ("present", np.int32)])
"""Of a sector: how many spots it has, and how many passers-by it has at noon and now."""


class Town(NamedTuple):
    """Only `people` and `minds` are state. The rest follows from the plan, or is worked out each tick."""

    people: Array
    minds: Array
    bodies: Array  # the roster's
    land: Land
    spots: Array  # [slot, spot]
    parishes: Array  # [slot]
    first_in_cell: Ints  # see `neighbours`
    next_in_cell: Ints
    players: RowBuffer  # their rows
    log: RowBuffer


class Now(NamedTuple):
    """The time, and what follows from it."""

    tick: int
    hour: float
    bustle: float  # the share of a sector's passers-by who are out


@kernel(_nrt=False)
def draw(person: Person, mind: Mind) -> float:
    """The next of somebody's own random numbers, from 0 to 1."""
    mind.draws += 1
    return uniform(as_int64(person.id), as_int64(mind.draws))


@kernel(_nrt=False)
def later(person: Person, mind: Mind, tick: int, least: float, most: float) -> int:
    """A tick that is some seconds on."""
    return tick + int((least + (most - least) * draw(person, mind)) * TICKS_PER_SECOND)


@kernel(_nrt=False)
def distance(person: Person, x: float, z: float) -> float:
    """Over the ground, in a straight line."""
    return math.sqrt((person.x - x) ** 2 + (person.z - z) ** 2)


@kernel(_nrt=False)
def face_of(person: Person, bodies: Array) -> tuple[float, float, float]:
    """Where to look at somebody."""
    return (
        np.float64(person.x),
        np.float64(person.y) + 0.92 * bodies[person.body].height,
        np.float64(person.z),
    )


@kernel(_nrt=False)
def partner_of(people: Array, mind: Mind) -> int:
    """Their row, or -1 if they have gone."""
    row = as_int64(mind.partner_row) % len(people)
    return row if mind.partner and people[row].id == mind.partner else -1


@kernel(_nrt=False)
def nearest_player(people: Array, players: RowBuffer, x: float, z: float) -> tuple[int, float]:
    """Their row and how far off they are; -1 and infinity if there is none."""
    nearest, least = -1, math.inf
    for index in range(players.used[0]):
        away = distance(people[players.rows[index]], x, z)
        if away < least:
            nearest, least = players.rows[index], away
    return nearest, least


@kernel(_nrt=False)
def set_out(mind: Mind, errand: int, x: float, z: float) -> None:
    """Begin an errand to a point."""
    mind.stage, mind.errand, mind.progress, mind.goal_x, mind.goal_z = ASKING_THE_WAY, errand, 0, x, z
    mind.speed = mind.facing_x = mind.facing_z = 0.0


@kernel(_nrt=False)
def stay(mind: Mind, errand: int, x: float, z: float, until: int) -> None:
    """Stand at a point that is close by."""
    set_out(mind, errand, x, z)
    mind.stage, mind.until = STAYING, until


@kernel(_nrt=False, forceinline=True)
def has_mind(person: Person, bodies: Array) -> bool:
    """Whether a row is one of the folk. Players and couriers move by commands."""
    return person.id != 0 and not person.player and bodies[person.body].role != COURIER


@kernel(_nrt=False)
def tell(log: RowBuffer, kind: int, person: Person, other: int) -> None:
    """Emit one of `events` where somebody stands."""
    place = np.float64(person.x), np.float64(person.y), np.float64(person.z)
    emit(log, kind, as_int64(person.id), other, 0.0, place, TALK)


@kernel(_nrt=False)
def say(town: Town, person: Person, phrase: int, to: int) -> None:
    """Each body has its own language."""
    mouth = face_of(person, town.bodies)
    if nearest_player(town.people, town.players, mouth[0], mouth[2])[1] < EARSHOT:
        kind = SPOKE_HEBREW if uniform(as_int64(person.body), 0) < 0.55 else SPOKE_ARABIC
        emit(town.log, kind, as_int64(person.id), to, np.float64(phrase), mouth, TALK)
