"""How a skilled master moves between charges: it watches one self, and keeps between it and the exit.

It is quick enough that no self runs round it. It is blind to all but its quarry, so another can.
"""

import math
from typing import Any

from engine.core.kernels import kernel
from engine.nav.sight import clear_line, clear_sweep, free_travel
from engine.nav.steering import steer
from engine.sim.events import NOBODY
from engine.sim.tick import TICK
from game.house.rules.actors import BODY_RADIUS, PAST, PLAYER_ROW, Actors
from game.house.rules.bodies import Bodies, place_of
from game.house.rules.headings import direction_of, heading_of, wrapped
from game.house.rules.masters import Ground
from game.house.rules.skills import ADVANCE_SPEED, LEASH, LOYALTY, STANDOFF, TURN_STEP

WALL_BERTH = 0.4  # the radius that the keeper allows itself, so that a graze does not stop it dead
ARRIVED = 1e-3  # tiles
STRIDE = 0.5  # tiles that it looks ahead on a way round something


@kernel(_nrt=False)
def stalk(master: Any, actors: Actors, bodies: Bodies, ground: Ground) -> None:
    """Choose a master's quarry, facing and velocity for this tick."""
    row = master.row
    x, y = place_of(actors, row)
    master.quarry = _choose_quarry(master, actors, ground)
    master.roused |= master.quarry != NOBODY or actors.hunting[row]
    if master.quarry != NOBODY:
        quarry_x, quarry_y = place_of(actors, master.quarry)
        _turn(master, heading_of(quarry_x - x, quarry_y - y))
        if row == ground.keeper:
            _go_to(actors, bodies, row, ground, *_place_between(ground, x, y, quarry_x, quarry_y))
        elif clear_sweep(ground.floor, x, y, quarry_x, quarry_y, BODY_RADIUS):  # or its decisions find a way
            is_upon_it = math.hypot(quarry_x - x, quarry_y - y) <= STANDOFF
            go_along(actors, bodies, row, master.facing, 0.0 if is_upon_it else ground.speed)
    elif row != ground.keeper:
        master.facing = actors.heading[row]  # it walks as any other zombie does
    elif master.roused:
        _turn(master, ground.inward)
        _go_to(actors, bodies, row, ground, ground.door_x, ground.door_y)


@kernel(_nrt=False)
def go_along(actors: Actors, bodies: Bodies, row: int, heading: float, speed: float) -> None:
    """Set a body's velocity, whichever way it faces."""
    dx, dy = direction_of(heading)
    bodies.velocity[row, 0], bodies.velocity[row, 1] = dx * speed, dy * speed
    actors.moving[row] = speed > 0


@kernel(_nrt=False)
def _choose_quarry(master: Any, actors: Actors, ground: Ground) -> int:
    """The nearest standing self in a clear line, with a head start for the one that it already watches."""
    x, y = place_of(actors, master.row)
    quarry, least = NOBODY, math.inf
    row = PLAYER_ROW
    while actors.kind[row] <= PAST:  # the player, and then the past selves, from the last row up
        self_row = row % len(actors.kind)
        self_x, self_y = place_of(actors, self_row)
        distance = math.hypot(self_x - x, self_y - y)
        score = distance - LOYALTY * (self_row == master.quarry)
        is_likely = actors.health[self_row] > 0 and distance <= ground.notice_range and score < least
        if is_likely and clear_line(ground.floor, x, y, self_x, self_y):
            quarry, least = self_row, score
        row -= 1
    return quarry


@kernel
def _turn(master: Any, heading: float) -> None:
    angle = wrapped(heading - master.facing + 180) - 180
    master.facing = wrapped(master.facing + min(max(angle, -TURN_STEP), TURN_STEP))


@kernel(_nrt=False)
def _place_between(
    ground: Ground, x: float, y: float, quarry_x: float, quarry_y: float
) -> tuple[float, float]:
    """Where the keeper wants to be: on the line from the doorway to its quarry, a step farther out if it can."""
    door_x, door_y = ground.door_x, ground.door_y
    distance = math.hypot(quarry_x - door_x, quarry_y - door_y)
    if distance <= STANDOFF:
        return door_x, door_y
    dx, dy = (quarry_x - door_x) / distance, (quarry_y - door_y) / distance
    out = min(math.hypot(x - door_x, y - door_y) + ADVANCE_SPEED * TICK, distance - STANDOFF, LEASH)
    out = free_travel(ground.floor, door_x, door_y, dx, dy, WALL_BERTH, out)
    return door_x + dx * out, door_y + dy * out


@kernel(_nrt=False)
def _go_to(actors: Actors, bodies: Bodies, row: int, ground: Ground, goal_x: float, goal_y: float) -> None:
    """Hasten straight to a place, or if something is in the way, toward the doorway."""
    x, y = place_of(actors, row)
    dx, dy = goal_x - x, goal_y - y
    distance = math.hypot(dx, dy)
    if not clear_sweep(ground.floor, x, y, goal_x, goal_y, BODY_RADIUS):
        dx, dy = steer(ground.floor, ground.to_door, x, y, ground.door_x, ground.door_y, BODY_RADIUS, STRIDE)
    speed = min(distance / TICK, ground.haste) if distance > ARRIVED else 0.0
    go_along(actors, bodies, row, heading_of(dx, dy), speed)
