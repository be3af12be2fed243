"""A camera that nobody steers: it flies round a hero and the company near it, as a film's would.

It is a body with momentum, which walls stop, so it neither jumps nor sees through one.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.formulas import heading_toward
from engine.core.kernels import kernel
from engine.core.maths import direction
from engine.nav import NavGrid
from engine.nav.sight import clear_line, clear_sweep, free_travel, is_open
from engine.nav.steering import steer
from engine.scene.scene import Camera
from engine.scene.scenery import Scenery
from engine.sim.tick import TICK
from game.common.motion import shortest_turn

FIELD_OF_VIEW = 48.0
RADIUS, CLEARS_HEIGHT = 0.28, 1.4  # metres; it flies over anything lower
LOW, HIGH, AIMS_AT = 1.8, 2.2, 1.0  # it climbs over heads as it nears the hero
BOOM, LONGEST_BOOM, COMPANY_RANGE, BACKDROP = 3.4, 5.0, 7.0, 7.0  # metres
SWINGS = (
    0.0,
    -12.0,
    12.0,
    -30.0,
    30.0,
    -55.0,
    55.0,
    -90.0,
    90.0,
    -135.0,
    135.0,
    180.0,
)  # degrees it weighs up
DRIFT = 5.0  # degrees by which it always leans on round, so that a still scene still moves
# What a place is worth, in metres of boom.
COMPANY_WORTH, BACKDROP_WORTH, FACE_WORTH, FORESIGHT_WORTH, SWING_COST = 0.9, 1.2, 0.7, 2.5, 1.5
TOP_SPEED, MOST_PUSH, TOP_TURN = 6.5, 12.0, 130.0  # metres a second, the same squared, and degrees a second
ARRIVAL, THRUST, BRAKING, PAN, FOCUSING, FORESIGHT = 0.9, 0.35, 0.3, 0.16, 0.4, 0.7  # seconds
PERSONAL_SPACE, WALL_BERTH = 2.2, 0.6  # metres that it likes to keep from the hero, and from walls
SHYNESS = 4.0  # metres a second at which it backs away, for each metre too near
KEEPING_UP = 0.9  # the share of the hero's pace that it matches
HERO_HIDES = 0.55  # metres to either side of the line of sight
CLOSES_UP = 0.25  # metres of boom for each metre a second, so as not to lose a runner round corners
SEARCH_RANGE = 30.0  # metres by path

# The state is rows of pairs.
_EYE, _AIM, _VELOCITY, _TURN, _FOCUS, _HERO, _PACE = range(7)  # an aim is a heading and a distance


class Subjects(NamedTuple):
    """Whom to film. The hero is row 0, and is always kept in the picture."""

    positions: Floats  # float32 [n, 2]
    headings: Floats
    interest: Floats  # float32 [n]: 0 for those who do not matter, and 1 for a second hero


class Drone:
    """Each tick it weighs up places round the hero, and is drawn toward the best."""

    def __init__(self, scenery: Scenery) -> None:
        self._grid = NavGrid((scenery.heights < CLEARS_HEIGHT) & ~scenery.walls)
        self._field = np.empty(scenery.walls.shape, np.float32)
        self._state, self._earlier = np.zeros((2, _PACE + 1, 2))

    def follow(self, subjects: Subjects, cut: bool) -> None:
        """Fly for one tick, or `cut` straight to the best place."""
        self._grid.flood(subjects.positions[:1].astype(np.int64), SEARCH_RANGE, self._field)
        self._earlier = self._state.copy()
        _fly(self._state, self._grid.walkable, self._field, subjects, cut)
        if cut:
            self._earlier = self._state

    def camera(self, blend: float, aspect: float, aside: float) -> Camera:
        """The camera `blend` of the way through the last tick. It puts its subject `aside`: -1 left to 1 right."""
        (x, z), (heading, distance) = (self._earlier + (self._state - self._earlier) * blend)[:2].tolist()
        height = LOW + (HIGH - LOW) / (1 + (distance / 2.2) ** 4)
        pitch = math.degrees(math.atan2(AIMS_AT - height, math.hypot(distance, 1.0)))
        offset = math.degrees(math.atan(aside * aspect * math.tan(math.radians(FIELD_OF_VIEW / 2))))
        return Camera(np.array((x, height, z)), direction(heading + offset, pitch), aspect, FIELD_OF_VIEW)


@kernel(_nrt=False)
def _fly(state: Floats, floor: Bools, field: Floats, subjects: Subjects, cut: bool) -> None:
    cut = cut or field[int(state[_EYE, 1]), int(state[_EYE, 0])] == math.inf
    spread = _watch(state, floor, subjects, cut)
    hero_x, hero_z = state[_HERO, 0], state[_HERO, 1]
    pace = min(math.hypot(state[_PACE, 0], state[_PACE, 1]), TOP_SPEED)
    boom = min(BOOM + 0.5 * spread, LONGEST_BOOM) - CLOSES_UP * pace
    goal_x, goal_z = _best_place(state, floor, subjects, boom, cut)
    if cut:
        for axis, place in enumerate((goal_x, goal_z)):
            state[_EYE, axis], state[_VELOCITY, axis], state[_TURN, axis] = place, 0.0, 0.0
    x, z = state[_EYE, 0], state[_EYE, 1]
    if clear_sweep(floor, x, z, goal_x, goal_z, RADIUS):
        east = (goal_x - x) / ARRIVAL + KEEPING_UP * state[_PACE, 0]
        south = (goal_z - z) / ARRIVAL + KEEPING_UP * state[_PACE, 1]
    else:
        east, south = steer(floor, field, x, z, hero_x, hero_z, RADIUS + 0.1, 0.5)
        speed = max(pace + (field[int(z), int(x)] - PERSONAL_SPACE) / ARRIVAL, 1.0)
        east, south = east * speed, south * speed
    distance = math.hypot(x - hero_x, z - hero_z) + 1e-9
    shyness = SHYNESS * max(PERSONAL_SPACE - distance, 0.0) / distance  # it goes round the hero, and not over
    _move(state, floor, east + (x - hero_x) * shyness, south + (z - hero_z) * shyness)
    _pan(state, cut)


@kernel
def _watch(state: Floats, floor: Bools, subjects: Subjects, cut: bool) -> float:
    """Ease the focus toward the middle of the group, and return how far the group spreads from the hero."""
    x, z = np.float64(subjects.positions[0, 0]), np.float64(subjects.positions[0, 1])
    east = south = spread = total = 0.0
    for row in range(1, len(subjects.interest)):
        if subjects.interest[row] > 0:
            dx, dz = subjects.positions[row, 0] - x, subjects.positions[row, 1] - z
            weight = subjects.interest[row] * (1 - math.hypot(dx, dz) / COMPANY_RANGE)
            if weight > 0 and clear_line(floor, x, z, x + dx, z + dz):
                east, south, total = east + dx * weight, south + dz * weight, total + weight
                spread = max(spread, math.hypot(dx, dz) * subjects.interest[row])
    easing, share = 1.0 if cut else TICK / FOCUSING, 0.5 / (1 + total)
    for axis, (place, pull) in enumerate(((x, east), (z, south))):
        pace = 0.0 if cut else (place - state[_HERO, axis]) / TICK
        state[_PACE, axis] += (pace - state[_PACE, axis]) * easing
        state[_FOCUS, axis] += (pull * share - state[_FOCUS, axis]) * easing  # from the hero
        state[_HERO, axis] = place
    return spread


@kernel
def _best_place(
    state: Floats, floor: Bools, subjects: Subjects, boom: float, cut: bool
) -> tuple[float, float]:
    x, z, facing = state[_HERO, 0], state[_HERO, 1], math.radians(subjects.headings[0])
    pace = math.hypot(state[_PACE, 0], state[_PACE, 1]) + 1e-9
    onward_x, onward_z = state[_PACE, 0] / pace, state[_PACE, 1] / pace
    onward = free_travel(floor, x, z, onward_x, onward_z, RADIUS, pace * FORESIGHT)
    soon_x, soon_z = x + onward_x * onward, z + onward_z * onward
    bearing = facing if cut else math.atan2(z - state[_EYE, 1], state[_EYE, 0] - x)
    best, best_worth = (x, z), -math.inf
    for swing in SWINGS:
        angle = bearing + math.radians(swing + DRIFT)
        east, south = math.cos(angle), -math.sin(angle)
        room = max(free_travel(floor, x, z, east, south, RADIUS, boom + 0.3) - 0.3, 0.0)
        eye_x, eye_z = x + east * room, z + south * room
        worth = 2 * math.sqrt(room * BOOM) - (0.0 if cut else SWING_COST * abs(swing) / 90)
        worth += FACE_WORTH * (
            math.cos(angle - facing) + 2 * abs(math.sin(angle - facing))
        )  # best from half front
        worth += BACKDROP_WORTH * free_travel(floor, x, z, -east, -south, 0.01, BACKDROP) / BACKDROP
        worth += FORESIGHT_WORTH * clear_sweep(floor, eye_x, eye_z, soon_x, soon_z, 0.2)
        worth += COMPANY_WORTH * math.sqrt(_company_in_view(floor, subjects, eye_x, eye_z, -east, -south))
        if worth > best_worth:
            best, best_worth = (eye_x, eye_z), worth
    return best


@kernel
def _company_in_view(
    floor: Bools, subjects: Subjects, x: float, z: float, east: float, south: float
) -> float:
    seen = 0.0
    for row in range(1, len(subjects.interest)):
        if subjects.interest[row] > 0:
            dx, dz = subjects.positions[row, 0] - x, subjects.positions[row, 1] - z
            ahead, aside = dx * east + dz * south, abs(dx * south - dz * east)
            if (
                2.0 < ahead < 2 * COMPANY_RANGE
                and HERO_HIDES < aside < 0.45 * ahead
                and clear_line(floor, x, z, x + dx, z + dz)
            ):
                seen += subjects.interest[row]
    return seen


@kernel
def _move(state: Floats, floor: Bools, east: float, south: float) -> None:
    """Push toward a velocity. It veers from walls that are coming, and slides along any that it still meets."""
    x = state[_EYE, 0] + state[_VELOCITY, 0] * BRAKING / 2
    z = state[_EYE, 1] + state[_VELOCITY, 1] * BRAKING / 2
    for column in range(math.floor(x) - 1, math.floor(x) + 2):
        for row in range(math.floor(z) - 1, math.floor(z) + 2):
            away_x, away_z = x - min(max(x, column), column + 1), z - min(max(z, row), row + 1)
            gap = math.hypot(away_x, away_z)
            if 0 < gap < WALL_BERTH and not is_open(floor, column, row):
                push = 2 * SHYNESS * (WALL_BERTH - gap) / gap
                east, south = east + away_x * push, south + away_z * push
    scale = TOP_SPEED / max(math.hypot(east, south), TOP_SPEED)
    for axis, wanted in enumerate((east * scale, south * scale)):
        speed = state[_VELOCITY, axis]
        speed += min(max((wanted - speed) / THRUST, -MOST_PUSH), MOST_PUSH) * TICK
        sign = math.copysign(1.0, speed)
        way_x, way_z = sign * (1 - axis), sign * axis
        room = free_travel(floor, state[_EYE, 0], state[_EYE, 1], way_x, way_z, RADIUS, abs(speed) * BRAKING)
        braked = max(room / BRAKING, abs(state[_VELOCITY, axis]) - 3 * MOST_PUSH * TICK)
        state[_VELOCITY, axis] = sign * min(abs(speed), braked, room / TICK)
        state[_EYE, axis] += state[_VELOCITY, axis] * TICK


@kernel
def _pan(state: Floats, cut: bool) -> None:
    """A critically damped spring turns it to the focus, which it leads by its own lag."""
    east = state[_HERO, 0] - state[_EYE, 0] + (state[_PACE, 0] - state[_VELOCITY, 0]) * PAN
    south = state[_HERO, 1] - state[_EYE, 1] + (state[_PACE, 1] - state[_VELOCITY, 1]) * PAN
    distance = math.hypot(east, south)
    pull = min(0.2 * distance / (math.hypot(state[_FOCUS, 0], state[_FOCUS, 1]) + 1e-9), 1.0)
    heading = heading_toward(east + state[_FOCUS, 0] * pull, south + state[_FOCUS, 1] * pull)
    for part, error in enumerate((shortest_turn(heading - state[_AIM, 0]), distance - state[_AIM, 1])):
        wanted = min(max(error / (2 * PAN), -TOP_TURN), TOP_TURN)
        state[_TURN, part] += 0.0 if cut else (wanted - state[_TURN, part]) * 2 * TICK / PAN
        state[_AIM, part] += error if cut else state[_TURN, part] * TICK
