"""From what a person is doing to controls: how strong each motion is, what it does to the others, and their blend."""

import math

import numpy as np

from engine.anim.vectors import Vector, along, clamped, dot, minus, short_way
from engine.core.arrays import Floats, as_int64
from engine.core.chance import uniform
from engine.core.formulas import smooth
from engine.core.kernels import kernel
from engine.sim.tick import TICK
from game.city.motion import acts as a
from game.city.motion import controls as c
from game.city.motion.coordination import FACTORS, PRECEDENCE
from game.city.motion.joints import JOINTS
from game.city.motion.person import EMPTY, ON_HEAD, ONE_HAND, TWO_HANDS, Body, Person
from game.city.motion.poise import Poise, eased

CROSS_FADE = 0.3  # seconds
STANCE_SPELL = 23.0  # seconds in which idle arms take up their stance and drop it again
FARTHEST_TARGET = 1.3  # legs from the shoulders


@kernel(_nrt=False)
def weigh(weights: Floats, person: Person, body: Body, poise: Poise) -> int:
    """Fill `weights` `[MOTIONS]` with what each would be alone. Returns the act in progress, or `NO_ACT`."""
    for motion in range(a.MOTIONS):
        weights[motion] = 0.0
    brisk = poise.speed / math.sqrt(poise.leg)  # about 1.4 for anybody's ordinary walk
    going, vigour = smooth(brisk / 0.7), min(brisk / 1.4, 1.3)
    weights[a.BREATHING], weights[a.IDLING], weights[a.LOOKING] = 1.0, 1 - going, 1.0
    weights[a.WALKING], weights[a.RUNNING], weights[a.PUMPING] = vigour, poise.run, poise.run
    weights[a.SWAYING] = going * body.sway * (1.1 - body.stiffness)
    weights[a.BOUNCING] = min(vigour, 1.0) * body.bounce * body.bounce
    weights[a.MARCHING] = going * smooth((body.stiffness - 0.5) / 0.2)
    weights[a.LIMPING], weights[a.STOOPING] = going * body.limp, body.stoop
    weights[a.LEFT_SWING] = weights[a.RIGHT_SWING] = vigour * body.arm_swing
    weights[a.CLIMBING if poise.slope > 0 else a.DESCENDING] = going * abs(poise.slope) * 2
    weights[a.FLEEING], weights[a.NURSING] = smooth(poise.fear), smooth(poise.hurt)
    weights[a.CROUCHING] = smooth(poise.crouch)
    if body.stance > 0:
        spell = (poise.ticks * TICK / STANCE_SPELL + uniform(person.id, 0)) % 1.0
        stance = a.CLASPED + body.stance - 1
        weights[stance] = smooth((0.38 - abs(spell - 0.5)) * STANCE_SPELL)
        if stance <= a.BEHIND:  # these last into a stroll, and take the arms' swing
            weights[stance] *= 1 - going * smooth((body.arm_swing - 0.6) / 0.1)
    if EMPTY < person.carry <= ON_HEAD:
        weights[a.IN_HAND + person.carry - ONE_HAND] = 1.0
        if person.carry != ON_HEAD:
            burden = min(person.load / (0.6 * body.strength + 1), 1.0)
            weights[a.LEANING_BACK if person.carry == TWO_HANDS else a.LEANING_ASIDE] = burden
    act, since = as_int64(person.act), poise.ticks - person.act_tick
    if act >= a.ACTS or not 0 <= since < a.LENGTH[act]:
        return a.NO_ACT
    weights[act] = smooth(since / a.FADE_IN[act]) * smooth((a.LENGTH[act] - since) / a.FADE_OUT[act])
    if act == a.TALK:
        weights[act] *= 0.65 + 0.35 * body.liveliness
    return act


@kernel(_nrt=False)
def coordinate(weights: Floats) -> None:
    """Let each motion inhibit, blend with or exaggerate the others."""
    for cause in PRECEDENCE:
        own = weights[cause]
        if own > 0:
            strength = min(own, 1.0)
            for effect in range(a.MOTIONS):
                weights[effect] *= 1 + (FACTORS[cause, effect] - 1) * strength
            weights[cause] = own


@kernel(_nrt=False)
def _lay(
    controls: Floats, samples: Floats, takes_over: Floats, motion: int, share: float, weight: float
) -> None:
    """Lay a motion over the controls, `share` of the way through it."""
    sample = int(share * c.SAMPLES) if 0 < share < 1 else 0
    late = (share * c.SAMPLES - sample) * weight if 0 < share < 1 else 0.0
    for index in range(c.CONTROLS):
        value = samples[motion, sample, index] * (weight - late) + samples[motion, sample + 1, index] * late
        controls[index] = controls[index] * (1 - takes_over[motion, index] * weight) + value


@kernel(_nrt=False)
def _extent(controls: Floats, arm: int) -> float:
    return math.sqrt(controls[arm] ** 2 + controls[arm + 1] ** 2 + controls[arm + 2] ** 2)


@kernel(_nrt=False)
def _lay_act(
    controls: Floats, samples: Floats, takes_over: Floats, act: int, share: float, weight: float
) -> None:
    """The same, but a hand that is taken over swings round its shoulder, and does not cut the corner."""
    before = _extent(controls, c.ARMS[0]), _extent(controls, c.ARMS[1])
    _lay(controls, samples, takes_over, act, share, weight)
    for side, arm in enumerate(c.ARMS):
        if takes_over[act, arm] > 0:
            keyed = _extent(samples[act, int(share * c.SAMPLES + 0.5)], arm)
            short = before[side] + (keyed - before[side]) * weight - _extent(controls, arm)
            controls[arm + 2] += max(short, 0.0) * 5 * weight * (1 - weight) + 0.3 * weight * (1 - weight)


@kernel(_nrt=False)
def mix(
    controls: Floats,
    weights: Floats,
    samples: Floats,
    takes_over: Floats,
    loops: Floats,
    person: Person,
    body: Body,
    poise: Poise,
) -> None:
    """Fill `controls` from one species' part of the repertoire. `weights` is working space."""
    act = weigh(weights, person, body, poise)
    progress = (poise.ticks - person.act_tick) / a.LENGTH[act] if act != a.NO_ACT else 0.0
    target = person.act_x - poise.x, person.act_y - poise.y, person.act_z - poise.z
    effort = weights[act] * samples[act, int(progress * c.SAMPLES), c.EFFORT]
    if effort > 0:
        weights[a.BENDING_DOWN] = effort * clamped(1.1 - target[1] / (0.85 * poise.leg), 0.0, 1.0)
        far = math.sqrt(target[0] * target[0] + target[2] * target[2]) / poise.leg
        weights[a.BENDING_OVER] = effort * clamped((far - 0.5) / 0.5, 0.0, 1.0)
    coordinate(weights)

    for index in range(c.CONTROLS):
        controls[index] = samples[a.NO_ACT, 0, index]
    clock = poise.ticks * TICK * (0.75 + 0.6 * body.liveliness) + 100 * uniform(person.id, 1)
    for motion in range(a.ACTS, a.MOTIONS):
        if weights[motion] > 1e-3:
            share = clock / loops[motion] if loops[motion] > 0 else poise.phase
            _lay(controls, samples, takes_over, motion, share - math.floor(share), weights[motion])
    if act != a.NO_ACT:
        _lay_act(controls, samples, takes_over, act, progress, weights[act])
    for index in range(c.CLEARANCE, c.LOAD_PLACE + 3):
        controls[index] *= person.bulk
    _attend(controls, weights[a.LOOKING], target, person, body, poise)
    if act == a.STEP:
        _step_out(controls, weights[act], smooth(progress * 2.5), target, body, poise)
    elif act == a.TURN and person.act_joint < JOINTS:
        poise.turned_joint = person.act_joint
        for axis, degrees in enumerate((person.act_x, person.act_y, person.act_z)):
            controls[c.JOINT_TURN + axis] = math.radians(degrees * weights[act])


@kernel(_nrt=False)
def _attend(
    controls: Floats, freedom: float, target: Vector, person: Person, body: Body, poise: Poise
) -> None:
    """Turn the eyes, the chest and the aiming hand toward what matters."""
    watch, aim = controls[c.WATCH], controls[c.AIM]
    seen = (
        target
        if watch > 0.02
        else (person.look_x - poise.x, person.look_y - poise.y, person.look_z - poise.z)
    )
    attention, pitch, yaw = freedom * (1.0 if person.looking else watch), 0.0, 0.0
    if attention > 0:
        yaw = short_way(math.atan2(seen[0], seen[2]) - poise.facing)
        attention *= smooth((2.6 - abs(yaw)) / 0.5)  # nobody looks straight behind
        pitch = math.atan2(0.93 * body.height - seen[1], math.sqrt(seen[0] * seen[0] + seen[2] * seen[2]))
    poise.attention = eased(poise, poise.attention, attention, 7.0)
    poise.gaze_pitch = eased(poise, poise.gaze_pitch, attention * clamped(0.7 * pitch, -0.6, 0.55), 9.0)
    poise.gaze_yaw = eased(poise, poise.gaze_yaw, attention * clamped(yaw, -1.6, 1.6), 9.0)
    controls[c.HEAD_TURN] += poise.gaze_pitch
    controls[c.HEAD_TURN + 1] += poise.gaze_yaw - 0.8 * poise.attention * controls[c.HEAD_TURN + 1]
    controls[c.CHEST_TURN + 1] += poise.gaze_yaw * (0.2 * abs(poise.gaze_yaw) + 0.3 * aim)
    if aim > 0:
        shoulders = 0.0, 0.82 * body.height, 0.0
        span = minus(target, shoulders)
        level = math.sqrt(dot(span, span) - span[1] * span[1])
        target = along(shoulders, span, min(FARTHEST_TARGET * poise.leg / (level + 1e-6), 1.0))
        for axis in range(3):
            controls[c.TARGET + axis] = target[axis] * aim


@kernel(_nrt=False)
def _step_out(controls: Floats, weight: float, lean: float, target: Vector, body: Body, poise: Poise) -> None:
    """Move a foot's place of rest, so that it steps there, and `lean` the hips after it."""
    sine, cosine = math.sin(poise.facing), math.cos(poise.facing)
    left, forward = target[0] * cosine - target[2] * sine, target[0] * sine + target[2] * cosine
    foot, side = (c.FEET[0], 1.0) if left > 0 else (c.FEET[1], -1.0)
    out = clamped((abs(left) - body.hip_width / 2) / poise.leg, -0.1, 0.6) * weight
    forward = clamped(forward / poise.leg, -0.6, 0.7) * weight
    controls[foot], controls[foot + 1] = out, forward
    controls[c.SHIFT] += side * out * lean * 0.4
    controls[c.SHIFT + 2] += forward * lean * 0.4


@kernel(_nrt=False)
def cross_fade(controls: Floats, last: Floats, gap: Floats, person: Person, poise: Poise) -> None:
    """Hide a change of act or load: keep the gap that it opens from the `last` controls, and close it gently."""
    doing = (np.int64(person.act_tick) * 256 + person.act) * 256 + person.carry
    if poise.fresh:
        poise.change, gap[:] = 1.0, 0.0
    elif doing != poise.doing:
        poise.change = 0.0
        for index in range(c.CONTROLS):
            gap[index] = last[index] - controls[index]
    poise.doing, poise.change = doing, min(poise.change + poise.seconds / CROSS_FADE, 1.0)
    left = 1 - smooth(poise.change)
    for index in range(c.CONTROLS):
        last[index] = controls[index] = controls[index] + gap[index] * left
    for arm in c.ARMS:  # a hand that rises or falls far passes in front of its shoulder
        last[arm + 2] = controls[arm + 2] = controls[arm + 2] + abs(gap[arm + 1]) * left * (1 - left)
