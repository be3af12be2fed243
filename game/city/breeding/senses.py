"""All that a courier knows: walls and people close by, and where its goal lies. It has no map."""

import math

import numpy as np

from engine.core.arrays import Array, Floats
from engine.core.kernels import kernel
from game.city.breeding import genome as g
from game.city.motion.person import Person
from game.city.rules.land import Land, is_walkable
from game.city.rules.player import RUN_SPEED

WHISKER_LENGTH, CROWD_WITHIN, GOAL_WITHIN = 8.0, 3.0, 20.0  # metres at which each sense fades to 0
_WHISKER_WAYS = tuple((math.cos(angle), math.sin(angle)) for angle in map(math.radians, g.WHISKERS))


@kernel(_nrt=False)
def sense(land: Land, crowd: Array, person: Person, goal_x: float, goal_z: float, senses: Floats) -> None:
    """Fill in the senses as far as `SPEED`, each from -1 to 1."""
    x, z, heading = np.float64(person.x), np.float64(person.z), math.radians(np.float64(person.heading))
    cosine, sine = math.cos(heading), math.sin(heading)
    for whisker, (ahead, left) in enumerate(_WHISKER_WAYS):
        east, south = ahead * cosine - left * sine, -ahead * sine - left * cosine
        senses[whisker] = 1 - _clear_way(land, x, z, east, south) / WHISKER_LENGTH

    away = max(math.sqrt((goal_x - x) ** 2 + (goal_z - z) ** 2), 1e-6)
    east, south = (goal_x - x) / away, (goal_z - z) / away
    senses[g.GOAL_AHEAD], senses[g.GOAL_LEFT] = _ahead_and_left(east, south, cosine, sine)
    senses[g.GOAL_NEAR] = max(1 - away / GOAL_WITHIN, 0.0)
    senses[g.GOAL_WALLED] = max(1 - _clear_way(land, x, z, east, south) / min(away, WHISKER_LENGTH), 0.0)
    senses[g.SPEED] = min(math.hypot(person.vx, person.vz) / RUN_SPEED, 1.0)

    senses[g.CROWD_LEFT] = senses[g.CROWD_RIGHT] = 0.0
    for other in crowd:
        if abs(other.x - x) < CROWD_WITHIN and abs(other.z - z) < CROWD_WITHIN and other.id:
            ahead, left = _ahead_and_left(other.x - x, other.z - z, cosine, sine)
            if ahead > 0:  # which leaves out the courier itself
                side = g.CROWD_LEFT if left > 0 else g.CROWD_RIGHT
                senses[side] = max(senses[side], 1 - math.hypot(ahead, 2 * left) / CROWD_WITHIN)


@kernel(_nrt=False, forceinline=True)
def _ahead_and_left(east: float, south: float, cosine: float, sine: float) -> tuple[float, float]:
    return east * cosine - south * sine, -east * sine - south * cosine


@kernel(_nrt=False)
def _clear_way(land: Land, x: float, z: float, east: float, south: float) -> float:
    """Metres along a unit vector to the first solid tile, in whichever sector, up to `WHISKER_LENGTH`."""
    column, row = math.floor(x) + 0.5, math.floor(z) + 0.5
    step_x, step_z = math.copysign(1.0, east), math.copysign(1.0, south)
    a_column, a_row = 1 / max(abs(east), 1e-9), 1 / max(abs(south), 1e-9)
    to_column, to_row = (0.5 + step_x * (column - x)) * a_column, (0.5 + step_z * (row - z)) * a_row
    while min(to_column, to_row) < WHISKER_LENGTH:
        travel = min(to_column, to_row)
        if to_column < to_row:
            column, to_column = column + step_x, to_column + a_column
        else:
            row, to_row = row + step_z, to_row + a_row
        if not is_walkable(land, column, row):
            return travel
    return WHISKER_LENGTH
