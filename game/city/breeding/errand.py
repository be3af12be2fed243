"""An errand: to run to a place before the time is up. The city and the training track both run them with this."""

import math
from typing import Any

import numpy as np

from engine.core.arrays import Array, Floats, Ints, as_int64
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.nav import NavGrid
from engine.sim.tick import TICKS_PER_SECOND
from game.city.breeding import genome as g
from game.city.breeding.brain import fire
from game.city.breeding.senses import sense
from game.city.controls import RUN
from game.city.motion.commands import is_busy
from game.city.motion.person import Person
from game.city.plan.sector import Point, Sector
from game.city.rules.land import Land
from game.city.rules.player import obey_axes

NO_ERRAND, RUNNING, ARRIVED, LATE, RESTING = range(5)
SHORTEST, LONGEST = 15.0, 45.0  # metres by the shortest way
TIME_ALLOWED = 18 * TICKS_PER_SECOND
ARRIVES_WITHIN = 1.5  # metres
THINKS_EVERY, TICKS_A_WHIM = 4, 30
MOST_TURN = 6.0  # degrees a tick
JOSTLING = 0.7  # of a sense of the crowd: somebody is within a step

ERRAND = np.dtype(
    [
        ("stage", np.uint8),
        ("brain", np.uint16),  # counted round the brains that there are
        ("age", np.int32),  # in ticks
        ("luck", np.uint32),  # the key of its whims
        ("goal_x", np.float32),
        ("goal_z", np.float32),
        ("actions", np.float32, g.ACTIONS),  # as last decided
        ("clumsiness", np.float32),  # its swerves and jostles, summed over its thoughts
    ],
    align=True,
)


def tiles_of(sector: Sector, places: Floats) -> Ints:
    """The sector's own column and row under each of `places` `[..., 2]`, or the nearest."""
    return np.clip(np.floor(places).astype(np.int64) - sector.origin, 0, len(sector.walkable) - 1)


def goals_from(sector: Sector, nav: NavGrid, start: Point) -> Floats:
    """The x and z of each of the sector's places that is an errand's length from `start`."""
    places = sector.places["position"][:, ::2]
    columns, rows = tiles_of(sector, places).T
    lengths = nav.distances(tiles_of(sector, np.array(start)))[rows, columns]
    return places[(lengths >= SHORTEST) & (lengths <= LONGEST)]


@kernel(_nrt=False)
def run_errands(
    land: Land, people: Array, errands: Array, brains: Array, together: int, tick: int, cells: Floats
) -> int:
    """Give a tick's command to each of `people` who has an errand, and count those who are still running.

    Each run of `together` rows sees no other. `cells` is room for `fire`.
    """
    running = 0
    for row in range(len(people)):
        errand = errands[row]
        if errand.stage == NO_ERRAND:
            continue
        person = people[row]
        if errand.stage == RUNNING and errand.age % THINKS_EVERY == 0:
            first = row - row % together
            _think(
                land,
                people[first : first + together],
                person,
                errand,
                brains[errand.brain % len(brains)],
                cells,
            )
        if errand.stage == RUNNING and not is_busy(person, tick):
            forward, turn = min(1.0 + errand.actions[g.FORWARD], 1.0), MOST_TURN * errand.actions[g.TURN]
            obey_axes(people, row, forward, 0.0, turn, 0.0, RUN * as_int64(errand.actions[g.HASTE] > 0))
        else:
            obey_axes(people, row, 0.0, 0.0, 0.0, 0.0, 0)
        errand.age += errand.stage == RUNNING
        running += errand.stage == RUNNING
    return running


@kernel(_nrt=False)
def _think(land: Land, crowd: Array, person: Person, errand: Any, brain: Any, cells: Floats) -> None:
    goal_x, goal_z = np.float64(errand.goal_x), np.float64(errand.goal_z)
    if math.hypot(goal_x - person.x, goal_z - person.z) < ARRIVES_WITHIN:
        errand.stage = ARRIVED
    elif errand.age >= TIME_ALLOWED:
        errand.stage = LATE
    else:
        sense(land, crowd, person, goal_x, goal_z, cells)
        cells[g.RECALLED] = errand.actions[g.MEMORY]
        cells[g.WHIM] = 2 * uniform(as_int64(errand.luck), errand.age // TICKS_A_WHIM) - 1
        fire(brain, cells)
        errand.clumsiness += abs(cells[g.SENSES + g.TURN] - errand.actions[g.TURN])
        errand.clumsiness += max(cells[g.CROWD_LEFT], cells[g.CROWD_RIGHT]) > JOSTLING
        for action in range(g.ACTIONS):
            errand.actions[action] = cells[g.SENSES + action]
