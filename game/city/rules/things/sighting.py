"""Lines through the city: where a player aims, what a line meets first, and what is within reach."""

import math
from typing import Any

import numpy as np

from engine.anim.vectors import Vector, along, cross, dot, minus
from engine.core.arrays import Array, Bools
from engine.core.kernels import kernel
from game.city.rules.land import NO_SLOT, Land, tile_at, top_height
from game.city.rules.things.kinds import RESTING

BESIDE, PIVOT_HEIGHT = (
    0.62,
    1.56,
)  # metres from a player to the line that they aim along, and the camera is on
TILT = 5.5  # degrees of that line below their pitch
SHUT_HEIGHT = 3.0  # of a door or masonry, whose tiles are open in the plan
STRIDE = 0.05  # metres between looks at the land
REACH, LOWEST, HIGHEST = 1.8, -0.8, 2.3  # metres from somebody's feet, with a step
AHEAD, UNDERFOOT = 0.45, 0.6  # the cosine of the widest angle of reach, beyond so many metres
CHEST = 1.3
NOTHING = -1


@kernel(_nrt=False)
def wall_height(land: Land, x: float, z: float) -> float:
    """`top_height`, as something that comes from the side meets it."""
    tile = tile_at(land, x, z)
    is_shut = tile[0] != NO_SLOT and not land.walkable[tile] and land.tops[tile] <= land.heights[tile]
    return top_height(land, x, z) + SHUT_HEIGHT * is_shut


@kernel(_nrt=False)
def gaze(land: Land, people: Array, row: int) -> tuple[Vector, Vector]:
    """The start and the direction of a player's aim. It is over the right shoulder, if there is room."""
    person = people[row]
    around, up = math.radians(np.float64(person.heading)), math.radians(person.pitch - TILT)
    east, south = math.cos(around), -math.sin(around)
    head = np.float64(person.x), person.y + PIVOT_HEIGHT, np.float64(person.z)
    aside = -south, 0.0, east
    room = (BESIDE + 0.2) * clear_share(land, head, along(head, aside, BESIDE + 0.2)) - 0.2
    return along(head, aside, max(room, 0.0)), (east * math.cos(up), math.sin(up), south * math.cos(up))


@kernel(_nrt=False)
def clear_share(land: Land, start: Vector, end: Vector) -> float:
    """The share of a line up to its first point in the ground or a wall; 1 if it has none."""
    way = minus(end, start)
    strides = math.ceil(math.sqrt(dot(way, way)) / STRIDE)
    for stride in range(1, strides):
        x, y, z = along(start, way, stride / strides)
        if y < wall_height(land, x, z):
            return stride / strides
    return 1.0


@kernel(_nrt=False)
def first_met(
    land: Land, things: Array, kinds: Array, start: Vector, end: Vector, radius: float
) -> tuple[float, int]:
    """The share of a line that a ball travels, and the row of the resting thing that stops it, or `NOTHING`."""
    way, share, met = minus(end, start), clear_share(land, start, end), NOTHING
    middle, near = along(start, way, share / 2), share * math.sqrt(dot(way, way)) / 2 + 1.5
    for row in range(len(things)):
        thing = things[row]
        is_near = abs(thing.x - middle[0]) < near and abs(thing.z - middle[2]) < near
        if is_near and thing.id and thing.state == RESTING and kinds[thing.kind].solid:
            entry = _entry(thing, kinds[thing.kind], start, way, radius)
            if entry < share:
                share, met = entry, row
    return share, met


@kernel(_nrt=False)
def _entry(thing: Any, kind: Any, start: Vector, way: Vector, radius: float) -> float:
    """The share of `way` at which a ball enters a thing's box, or infinity. One that is leaving it passes."""
    east, south = math.cos(math.radians(thing.heading)), -math.sin(math.radians(thing.heading))
    offset = start[0] - thing.x, start[1] - thing.y, start[2] - thing.z
    axes = (south * 1.0, 0.0, east * -1.0), (0.0, 1.0, 0.0), (east * 1.0, 0.0, south * 1.0)
    sides, enters, leaves = (kind.width, kind.height, kind.depth), -math.inf, math.inf
    for axis in range(3):
        at, rate, half = dot(offset, axes[axis]), dot(way, axes[axis]) + 1e-12, sides[axis] / 2 + radius
        one, other = (-half - at) / rate, (half - at) / rate
        enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
    return max(enters, 0.0) if abs(enters) < leaves else math.inf


@kernel(_nrt=False)
def thing_in_reach(land: Land, people: Array, row: int, things: Array, wanted: Bools) -> int:
    """The row of the resting thing, of the `wanted` kinds, that somebody most plainly means; or `NOTHING`."""
    best, least = NOTHING, math.inf
    for index in range(len(things)):
        thing = things[index]
        if abs(thing.x - people[row].x) < REACH and thing.state == RESTING and wanted[thing.kind]:
            place = np.float64(thing.x), np.float64(thing.y), np.float64(thing.z)
            doubt = _doubt(land, people, row, place)
            if doubt < least:
                best, least = index, doubt
    return best


@kernel(_nrt=False)
def person_in_reach(land: Land, people: Array, row: int) -> int:
    """The same for another person."""
    best, least = NOTHING, math.inf
    for index in range(len(people)):
        other = people[index]
        if abs(other.x - people[row].x) < REACH and other.id and index != row:
            place = np.float64(other.x), other.y + 1.0, np.float64(other.z)
            doubt = _doubt(land, people, row, place)
            if doubt < least:
                best, least = index, doubt
    return best


@kernel(_nrt=False)
def _doubt(land: Land, people: Array, row: int, place: Vector) -> float:
    """Less for what is near, straight ahead and looked at. It is infinite out of reach."""
    person = people[row]
    chest = np.float64(person.x), person.y + CHEST, np.float64(person.z)
    east, south = place[0] - chest[0], place[2] - chest[2]
    away, around = math.hypot(east, south), math.radians(np.float64(person.heading))
    ahead = east * math.cos(around) - south * math.sin(around)
    is_faced = ahead > AHEAD * away or (away < UNDERFOOT and ahead > -0.2)
    if not (is_faced and away < REACH and LOWEST < place[1] - person.y < HIGHEST):
        return math.inf
    # A door is reached through the edge of its own shut tile.
    before = along(chest, minus(place, chest), max(1 - 0.75 / (away + 1e-6), 0.0))
    if clear_share(land, chest, before) < 1:
        return math.inf
    eye, way = gaze(land, people, row)
    off_the_aim = cross(minus(place, eye), way)
    return 3 * (away - ahead) + 0.4 * away + 0.7 * math.sqrt(dot(off_the_aim, off_the_aim))
