"""Chooses a bot's next step: as near as may be to where it wants to go, over ground that does not hurt."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.nav.sight import free_travel
from game.house.plan.plan import Point
from game.house.rules.actors import BODY_RADIUS
from game.house.rules.headings import direction_of, heading_of

SPOKES = 16
STEP = 0.7  # tiles that it looks ahead
SHORTEST_STEP = 0.15  # tiles
SAMPLES = 3  # places along a step at which harm is counted
EFFORT = 0.1  # tiles that a step must gain to be worth taking
SWERVING = 0.08  # tiles that turning back on the last step costs, which keeps it from dithering


class Hazard(NamedTuple):
    """A wedge of floor that hurts. All are floats, so that a list of them makes an array."""

    x: float
    y: float
    heading: float
    reach: float
    arc: float  # degrees in all
    harm: float  # points a second
    is_solid: float  # 1 if a body stands at its point


class Wish(NamedTuple):
    """Where a bot wants to stand."""

    place: Point  # in a clear line
    gap: float = 0.0  # tiles from it that are near enough
    caution: float = 0.03  # tiles of progress that it gives up to avoid a point a second


def choose_step(
    walkable: Bools, start: Point, wish: Wish, hazards: list[Hazard], last_way: float | None
) -> float | None:
    """The heading to move on, or None to stand."""
    table = np.array(hazards, np.float64).reshape(len(hazards), len(Hazard._fields))
    last = math.nan if last_way is None else last_way
    way = _best_step(walkable, *start, *wish.place, wish.gap, wish.caution, table, last)
    return None if math.isnan(way) else way


@kernel
def _best_step(
    walkable: Bools,
    x: float,
    y: float,
    goal_x: float,
    goal_y: float,
    gap: float,
    caution: float,
    hazards: Floats,
    last_way: float,
) -> float:
    """The cheapest of a fan of steps, or NaN if standing is cheaper. `last_way` is NaN after standing."""
    distance = math.hypot(goal_x - x, goal_y - y)
    best_way, least = math.nan, max(distance - gap, 0.0) + caution * _harm_at(hazards, x, y)
    for spoke in range(SPOKES):
        way = heading_of(goal_x - x, goal_y - y) + spoke * 360 / SPOKES
        dx, dy = direction_of(way)
        length = _travel_among(hazards, x, y, dx, dy, free_travel(walkable, x, y, dx, dy, BODY_RADIUS, STEP))
        if length < SHORTEST_STEP:
            continue
        if spoke == 0 and distance > gap:
            length = min(length, distance - gap + EFFORT)
        cost = EFFORT + max(math.hypot(goal_x - x - dx * length, goal_y - y - dy * length) - gap, 0.0)
        for sample in range(1, SAMPLES + 1):
            along = length * sample / SAMPLES
            cost += caution * _harm_at(hazards, x + dx * along, y + dy * along) / SAMPLES
        if not math.isnan(last_way):
            cost += SWERVING * (1 - math.cos(math.radians(way - last_way))) - EFFORT / 2
        if cost < least:
            best_way, least = way, cost
    return best_way


@kernel
def _harm_at(hazards: Floats, x: float, y: float) -> float:
    """Points a second. A wedge counts for more toward its point, so that the way out of one is downhill."""
    total = 0.0
    for hazard in hazards:
        from_x, from_y, heading, reach, arc, harm, _ = hazard
        distance = math.hypot(x - from_x, y - from_y)
        if distance < reach:
            dx, dy = direction_of(heading)
            if (x - from_x) * dx + (y - from_y) * dy >= distance * math.cos(math.radians(arc / 2)):
                total += harm * (1.5 - distance / reach / 2)
    return total


@kernel
def _travel_among(hazards: Floats, x: float, y: float, dx: float, dy: float, limit: float) -> float:
    """How far a body gets along a unit vector before it meets a solid one."""
    for hazard in hazards:
        body_x, body_y, _, _, _, _, is_solid = hazard
        ahead, aside = (body_x - x) * dx + (body_y - y) * dy, (body_x - x) * dy - (body_y - y) * dx
        if is_solid and ahead > 0 and abs(aside) < 2 * BODY_RADIUS:
            limit = min(limit, ahead - math.sqrt((2 * BODY_RADIUS) ** 2 - aside**2))
    return limit
