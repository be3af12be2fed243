"""What rules can tell a body to do, from a whole errand's next leg down to one joint.

Each is a kernel on one record of the `people` table, which Python can call too. Places are in world metres.
"""

import math

import numpy as np

from engine.anim.vectors import clamped, short_way
from engine.core.arrays import Array
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.city.motion import acts
from game.city.motion.acts import ACTS, EFFECT, FADE_OUT, LENGTH
from game.city.motion.cadence import leg_of
from game.city.motion.coordination import FACTORS
from game.city.motion.person import EMPTY, ON_HEAD, Person

GREETINGS = (acts.WAVE, acts.NOD, acts.BOW, acts.HEART, acts.SALUTE)  # as `body.row.GREETINGS`
FAINTEST = 0.4  # an act that would be inhibited to less than this does not begin
TURN_RATE, TURN_RATE_GAIN = 3.2, 1.2  # radians a second, standing, and more for each metre a second
BRAKING = 3.0  # metres a second squared
ARRIVED = 0.03  # metres


@kernel
def is_busy(person: Person, tick: int) -> bool:
    """Whether an act is in progress."""
    return 0 < person.act < ACTS and 0 <= tick - person.act_tick < LENGTH[person.act]


@kernel
def takes_effect(person: Person, tick: int) -> bool:
    """Whether this is the one tick on which the act's hand closes, lets go or strikes."""
    return 0 < person.act < ACTS and tick - person.act_tick == EFFECT[person.act]


@kernel
def can_begin(person: Person, act: int, tick: int) -> bool:
    """Whether the coordination table leaves room for an act. One that is fading out is no hindrance."""
    if not 0 < act < ACTS:
        return False
    room = 1 + (FACTORS[acts.FLEEING, act] - 1) * person.fear
    room *= 1 + (FACTORS[acts.NURSING, act] - 1) * person.hurt
    room *= 1 + (FACTORS[acts.CROUCHING, act] - 1) * person.crouch
    if EMPTY < person.carry <= ON_HEAD:
        room *= FACTORS[acts.IN_HAND + person.carry - 1, act]
    if is_busy(person, tick) and tick - person.act_tick < LENGTH[person.act] - FADE_OUT[person.act] // 2:
        room *= FACTORS[person.act, act]
    return room >= FAINTEST


@kernel
def begin(person: Person, act: int, tick: int, x: float, y: float, z: float) -> bool:
    """Start an act, toward a place, unless it is inhibited. Returns whether it began. It ends by itself."""
    if not can_begin(person, act, tick):
        return False
    person.act, person.act_tick, person.act_x, person.act_y, person.act_z = act, tick, x, y, z
    return True


@kernel
def greet(person: Person, bodies: Array, tick: int, x: float, y: float, z: float) -> bool:
    """Greet a face at that place, in the body's own way or, if that is inhibited, with a nod."""
    own = GREETINGS[bodies[person.body].greeting]
    return begin(person, own, tick, x, y, z) or begin(person, acts.NOD, tick, x, y, z)


@kernel
def look_at(person: Person, x: float, y: float, z: float) -> None:
    """Keep the eyes on a place, as far as the neck and back allow."""
    person.looking, person.look_x, person.look_y, person.look_z = 1, x, y, z


@kernel
def look_ahead(person: Person) -> None:
    """Stop looking at anything."""
    person.looking = 0


@kernel
def reach_for(person: Person, tick: int, x: float, y: float, z: float) -> bool:
    """Put the right hand to a place. The back and knees bend as they must."""
    return begin(person, acts.REACH, tick, x, y, z)


@kernel
def step(person: Person, tick: int, x: float, z: float) -> bool:
    """Set the nearer foot on a place within half a metre, and then draw it back."""
    return begin(person, acts.STEP, tick, x, np.float64(person.y), z)


@kernel
def turn_joint(person: Person, tick: int, joint: int, pitch: float, yaw: float, roll: float) -> bool:
    """Turn one of `rig.JOINTS` and back, with all that it carries: degrees forward, to the left, to the right."""
    if not begin(person, acts.TURN, tick, pitch, yaw, roll):
        return False
    person.act_joint = joint
    return True


@kernel
def hand_over(giver: Person, taker: Person, bodies: Array, tick: int) -> bool:
    """Have two people's right hands meet between them. Both begin, or neither. They should be about 1 m apart."""
    if not (can_begin(giver, acts.GIVE, tick) and can_begin(taker, acts.TAKE, tick)):
        return False
    one, other = leg_of(bodies[giver.body]), leg_of(bodies[taker.body])
    share = one / (one + other)  # the taller reaches further
    x, z = giver.x + (taker.x - giver.x) * share, giver.z + (taker.z - giver.z) * share
    y = (giver.y + taker.y) / 2 + 0.6 * (one + other)
    return begin(giver, acts.GIVE, tick, x, y, z) and begin(taker, acts.TAKE, tick, x, y, z)


@kernel
def face(person: Person, x: float, z: float) -> float:
    """Turn toward a place for one tick. Returns the radians that are still to turn."""
    left = short_way(math.atan2(person.z - z, x - person.x) - math.radians(person.heading))
    most = (TURN_RATE + TURN_RATE_GAIN * math.sqrt(person.vx * person.vx + person.vz * person.vz)) * TICK
    turn = clamped(left * 0.25, -most, most)
    person.heading = (person.heading + math.degrees(turn)) % 360.0
    return abs(left - turn)


@kernel
def go_toward(person: Person, x: float, z: float, speed: float) -> tuple[float, float]:
    """Turn toward a place for one tick, and return the velocity to ask for. It slows to turn, and to arrive."""
    east, south = x - person.x, z - person.z
    distance = math.sqrt(east * east + south * south)
    if distance < ARRIVED:
        return 0.0, 0.0
    facing_it = clamped(1.25 - face(person, x, z) / 1.6, 0.0, 1.0)
    speed = min(speed, math.sqrt(2 * BRAKING * distance)) * facing_it
    return east / distance * speed, south / distance * speed
