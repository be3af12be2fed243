"""How things move: through the air, off walls and the ground, and along with whoever holds them."""

import math
from typing import Any

import numpy as np

from engine.anim.vectors import Vector, clamped, short_way
from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.city.rules.land import NO_SLOT, Land, slot_at, top_height
from game.city.rules.things.kinds import FLYING, HELD, INDOORS, RESTING
from game.city.rules.things.sighting import STRIDE, wall_height

GRAVITY = 9.81
FASTEST = 40.0  # metres a second, along each axis
GRIP = 0.62  # of its speed along a surface, that a bounce leaves a thing
STILL = 0.5  # metres a second
SPIN, MOST_SPIN = 90.0, 600.0  # degrees for each metre; and in a second
TICKS_INDOORS = 9
FOLLOWS_WITHIN = 1.0  # metres. Views draw a held thing in the hand, so its own place need seldom be sent
GONE = -1.0  # in place of a knock: it is indoors, or its holder is no more

MORE = np.dtype(
    [
        ("holder_row", np.int32),  # where that person was last found
        (
            "cause",
            np.uint32,
        ),  # the id of who threw it, until it hits anything; or of the keg that it burns with
        ("ticks", np.uint8),  # that it has been indoors
        ("planned", np.uint8),  # it is where and what its sector's plan says
        ("ambient", np.uint8),  # the folk fetched it, and it is not saved
    ],
    align=True,
)
"""The server's own fields of a thing."""


def throwing_speed(mass: float) -> float:
    """In metres a second: an arm has so much energy to give to itself and its load."""
    return math.sqrt(600 / (mass + 1.2))


def launch(start: Vector, target: Vector, speed: float) -> tuple[Vector, bool]:
    """The velocity of the lower arc through a target, and True; or if there is none, of the best try."""
    east, up, south = (to - at for to, at in zip(target, start, strict=True))
    away = max(math.hypot(east, south), 1e-3)
    spare = speed**4 - GRAVITY * (GRAVITY * away**2 + 2 * up * speed**2)
    if spare >= 0:
        angle = math.atan2(speed**2 - math.sqrt(spare), GRAVITY * away)
    else:
        angle = math.pi / 4 + math.atan2(up, away) / 2
    level = speed * math.cos(angle) / away
    return (east * level, speed * math.sin(angle), south * level), spare >= 0


@kernel(_nrt=False)
def move(
    land: Land, people: Array, things: Array, more: Array, kinds: Array, rows: Ints, knocks: Floats
) -> bool:
    """Move some rows for a tick, and note the speed of each one's hardest knock, or `GONE`.

    Returns whether any was knocked, is gone or has come to rest.
    """
    is_news = False
    for index in range(len(rows)):
        thing, own, knock = things[rows[index]], more[rows[index]], 0.0
        if thing.state == HELD:
            knock = 0.0 if _follow(people, thing, own) else GONE
        elif thing.state == FLYING:
            knock = _fly(land, thing, kinds[thing.kind])
        elif thing.state == INDOORS:
            own.ticks += 1
            x, z = thing.x + thing.vx * TICK, thing.z + thing.vz * TICK
            if own.ticks > TICKS_INDOORS or slot_at(land, x, z) == NO_SLOT:
                knock = GONE
            else:
                thing.x, thing.y, thing.z = x, thing.y + thing.vy * TICK, z
        thing.slot, knocks[index] = slot_at(land, np.float64(thing.x), np.float64(thing.z)), knock
        is_news |= knock != 0 or thing.state == RESTING
    return is_news


@kernel(_nrt=False)
def _follow(people: Array, thing: Any, own: Any) -> bool:
    """Returns whether its holder is still there, and holding it."""
    if not (0 <= own.holder_row < len(people) and people[own.holder_row].id == thing.holder):
        own.holder_row = -1
        for row in range(len(people)):
            if people[row].id == thing.holder:
                own.holder_row = row
    if own.holder_row < 0 or people[own.holder_row].holding != thing.id:
        return False
    holder = people[own.holder_row]
    if holder.slot != thing.slot or math.hypot(holder.x - thing.x, holder.z - thing.z) > FOLLOWS_WITHIN:
        thing.x, thing.y, thing.z = holder.x, holder.y + 1.0, holder.z
    return True


@kernel(_nrt=False)
def _fly(land: Land, thing: Any, kind: Any) -> float:
    """In strides too short to pass through anything. Returns the speed of its hardest knock."""
    x, y, z = thing.x + 0.0, thing.y + 0.0, thing.z + 0.0  # as float64
    vx, vy, vz = thing.vx + 0.0, thing.vy + 0.0, thing.vz + 0.0
    strides = 1 + int(math.sqrt(vx * vx + vy * vy + vz * vz) * TICK / STRIDE)
    seconds, radius, knock, floor = TICK / strides, kind.width / 2, 0.0, 0.0
    for _ in range(strides):
        if _is_barred(land, x, y, z, vx * seconds + math.copysign(radius, vx), 0.0):
            knock, vx, vz = max(knock, abs(vx)), -vx * kind.bounce, vz * GRIP
        else:
            x = np.float64(
                np.float32(x + vx * seconds)
            )  # as it will be stored, so that it is on the same tile
        if _is_barred(land, x, y, z, 0.0, vz * seconds + math.copysign(radius, vz)):
            knock, vx, vz = max(knock, abs(vz)), vx * GRIP, -vz * kind.bounce
        else:
            z = np.float64(np.float32(z + vz * seconds))
        y, vy = y + (vy - GRAVITY * seconds / 2) * seconds, max(vy - GRAVITY * seconds, -FASTEST)
        floor = top_height(land, x, z) + kind.rise
        if y <= floor:
            knock, y, vx, vy, vz = max(knock, -vy), floor, vx * GRIP, abs(vy) * kind.bounce, vz * GRIP
            if vx * vx + vy * vy + vz * vz < STILL * STILL:
                thing.state, vx, vy, vz = RESTING, 0.0, 0.0, 0.0
                break
    thing.x, thing.y, thing.z, thing.vx, thing.vy, thing.vz = x, y, z, vx, vy, vz
    _tumble(thing, kind, math.hypot(vx, vz), y - floor)
    return knock


@kernel(_nrt=False)
def _is_barred(land: Land, x: float, y: float, z: float, east: float, south: float) -> bool:
    """One that has fallen among shut tiles may roll out of them."""
    if wall_height(land, x, z) > y:
        return top_height(land, x + east, z + south) > y
    return wall_height(land, x + east, z + south) > y


@kernel(_nrt=False)
def _tumble(thing: Any, kind: Any, speed: float, height: float) -> None:
    """End over end, until it is low and slow, when it rights itself."""
    to_rest = math.degrees(short_way(math.radians(kind.rest - thing.tumble)))
    if thing.state == RESTING:
        thing.tumble = kind.rest
    elif speed < 2 and height < 0.2:
        thing.tumble = (thing.tumble + clamped(to_rest / 3, -20.0, 20.0)) % 360
    else:
        thing.tumble = (thing.tumble + min(SPIN * speed / (1 + kind.mass / 3), MOST_SPIN) * TICK) % 360
