"""Following a route: cutting its corners, keeping off walls, and stepping aside for others."""

import math

import numpy as np

from engine.core.arrays import Array, Ints, as_int64
from engine.core.kernels import kernel
from engine.nav.sight import clear_sweep
from game.city.motion.person import Person
from game.city.plan.sector import SIDE
from game.city.rules.folk import minds as m
from game.city.rules.folk.minds import MOST_CORNERS, Mind, Town, distance, draw, set_out
from game.city.rules.land import Land, is_walkable

BERTH = 0.45  # metres to keep from a wall's corner
ARRIVED, NEARLY, HOMING = 0.25, 0.8, 1.2  # metres
WALL_ROOM, ELBOW_ROOM = 1.1, 0.25
BACKS_OFF = 5  # metres, at most
FORESIGHT = 2.0  # seconds
CHECKS_EVERY, LEAST_PROGRESS, MOST_SETBACKS = 90, 0.35, 2  # ticks, metres


@kernel(_nrt=False)
def is_in_sight(land: Land, person: Person, x: float, z: float, radius: float) -> bool:
    """Whether a disc can go straight from somebody to a point in their own sector."""
    west, north = as_int64(land.keys[person.slot, 0]) * SIDE, as_int64(land.keys[person.slot, 1]) * SIDE
    from_x, from_z = np.float64(person.x) - west, np.float64(person.z) - north
    return clear_sweep(land.walkable[person.slot], from_x, from_z, x - west, z - north, radius)


@kernel(_nrt=False)
def start_walking(person: Person, mind: Mind, corner_count: int, tick: int) -> None:
    """Along that many of `corners`, and then straight to the goal."""
    mind.stage, mind.next_corner, mind.corner_count = m.WALKING, 0, corner_count
    mind.mark_x, mind.mark_z, mind.until = person.x, person.z, tick + CHECKS_EVERY


@kernel(_nrt=False)
def walk(town: Town, row: int, speed: float, near: Ints, tick: int) -> bool:
    """Aim for the next stretch. Returns whether they have arrived. Whoever is held up asks again, or gives up."""
    person, mind = town.people[row], town.minds[row]
    left = distance(person, np.float64(mind.goal_x), np.float64(mind.goal_z))
    if left < (NEARLY if mind.errand >= m.NEXT_SECTOR else ARRIVED):
        return True
    if tick >= mind.until:
        if distance(person, np.float64(mind.mark_x), np.float64(mind.mark_z)) < LEAST_PROGRESS:
            mind.progress += 1
            mind.stage = m.CHOOSING if mind.progress > MOST_SETBACKS else m.ASKING_THE_WAY
            if left >= HOMING and mind.progress > 1 and len(near) and draw(person, mind) < 0.5:
                _give_way(town.land, person, mind, tick)
            return left < HOMING
        mind.mark_x, mind.mark_z, mind.until = person.x, person.z, tick + CHECKS_EVERY

    _keep_track(town.land, person, mind)
    x, z = _point_of_route(mind, as_int64(mind.next_corner))
    if left < HOMING and mind.next_corner >= mind.corner_count:
        mind.aim_x, mind.aim_z, mind.speed = x, z, speed
    else:
        steer(town, row, x, z, speed, near)
    return False


@kernel(_nrt=False)
def _give_way(land: Land, person: Person, mind: Mind, tick: int) -> None:
    """Give up the errand, and back out of a gap that is too narrow for two."""
    x, z = _point_of_route(mind, as_int64(mind.next_corner))
    away = max(distance(person, x, z), 1e-3)
    for back in range(BACKS_OFF, 1, -1):
        to_x, to_z = person.x + (person.x - x) / away * back, person.z + (person.z - z) / away * back
        if is_in_sight(land, person, to_x, to_z, 0.05):
            set_out(mind, m.GIVE_WAY, to_x, to_z)
            start_walking(person, mind, 0, tick)
            return


@kernel(_nrt=False)
def _keep_track(land: Land, person: Person, mind: Mind) -> None:
    """Go on to the next corner once the way to it is clear, or back to the last if jostled out of sight of this."""
    corner = as_int64(mind.next_corner)
    if corner >= mind.corner_count:
        return
    x, z = _point_of_route(mind, corner)
    next_x, next_z = _point_of_route(mind, corner + 1)
    away = distance(person, x, z)
    berth = BERTH if away > NEARLY else np.float64(person.radius)
    is_last = corner + 1 == mind.corner_count
    if away < (NEARLY if is_last else ARRIVED) or is_in_sight(land, person, next_x, next_z, berth):
        mind.next_corner += 1
        if mind.next_corner >= MOST_CORNERS:
            mind.stage = m.ASKING_THE_WAY
    elif corner and not is_in_sight(land, person, x, z, 0.1):
        mind.next_corner -= 1


@kernel(_nrt=False)
def _point_of_route(mind: Mind, index: int) -> tuple[float, float]:
    if index < mind.corner_count and index < MOST_CORNERS:
        return mind.corners[index, 0] + 0.5, mind.corners[index, 1] + 0.5
    return np.float64(mind.goal_x), np.float64(mind.goal_z)


@kernel(_nrt=False)
def steer(town: Town, row: int, x: float, z: float, speed: float, near: Ints) -> None:
    """Aim toward a point, but aside from walls and from the people in `near`."""
    person, mind = town.people[row], town.minds[row]
    length = max(distance(person, x, z), 1e-3)
    east, south = (x - person.x) / length, (z - person.z) / length
    rightward, slowing = _dodge(town.people, person, east * speed, south * speed, near)
    from_wall_x = _wall_push(town.land, person, -1, 0) - _wall_push(town.land, person, 1, 0)
    from_wall_z = _wall_push(town.land, person, 0, -1) - _wall_push(town.land, person, 0, 1)
    rightward += from_wall_z * east - from_wall_x * south
    mind.aim_x = person.x + 3 * (east - south * rightward)
    mind.aim_z = person.z + 3 * (south + east * rightward)
    mind.speed = speed * slowing


@kernel(_nrt=False)
def _wall_push(land: Land, person: Person, east: int, south: int) -> float:
    """How strongly a wall on one side, if there is one, repels."""
    if is_walkable(land, np.float64(person.x) + east, np.float64(person.z) + south):
        return 0.0
    within_tile = (person.x if east else person.z) % 1.0
    return 0.6 * (1 - (1 - within_tile if east + south > 0 else within_tile) / WALL_ROOM)


@kernel(_nrt=False)
def _dodge(people: Array, person: Person, vx: float, vz: float, near: Ints) -> tuple[float, float]:
    """How far to the right to turn, as a tangent, and the share of the speed to keep. A tie goes to the right."""
    rightward, slowing = 0.0, 1.0
    for index in range(len(near)):
        other = people[near[index]]
        east, south, closing_x, closing_z = (
            other.x - person.x,
            other.z - person.z,
            vx - other.vx,
            vz - other.vz,
        )
        closing = math.sqrt(closing_x**2 + closing_z**2)
        if closing < 0.05 or east * vx + south * vz <= 0:
            continue
        room = person.radius + other.radius + ELBOW_ROOM
        ahead, to_the_right = (
            (east * closing_x + south * closing_z) / closing,
            (south * closing_x - east * closing_z) / closing,
        )
        if ahead > 0 and abs(to_the_right) < room:
            urgency = max(1 - max(ahead - room, 0.0) / closing / FORESIGHT, 0.0) * (
                1.2 - abs(to_the_right) / room
            )
            rightward += -urgency if to_the_right > 0.08 else urgency
            slowing = min(slowing, 1 - 0.3 * urgency)
    return min(max(rightward, -1.3), 1.3), slowing
