"""From controls and planted feet to the frame of every joint, in the world."""

import math

import numpy as np

from engine.anim.limbs import PLACE, bend_limb, hang, set_turn, set_vector, turn_at, vector_at
from engine.anim.vectors import (
    UP,
    Turn,
    Vector,
    along,
    clamped,
    dot,
    minus,
    turn_of,
    turned,
    unit,
    weighed,
)
from engine.core.arrays import Array, Floats
from engine.core.formulas import smooth
from engine.core.kernels import kernel
from game.city.motion import controls as c
from game.city.motion import joints as j
from game.city.motion.footwork import Foot
from game.city.motion.joints import END, LEFT, MIDDLE, RIGHT
from game.city.motion.person import Body
from game.city.motion.poise import Poise, eased
from game.common.rig import ARM_SPREAD

STRAIGHTEST = 0.997  # of a leg's length
DEEPEST_SAG, LONGEST_LUNGE = 0.22, 0.3  # legs by which the hips give way to a foot, and to a hand
GRIP_ALONG = 0.85  # hands from the wrist
PALMS = 0.8  # hands by which two grips lie nearer together than the lines of their arms
HEEL = 0.55  # behind the ankle, as a share of how far the ball is ahead
SURGE_LEAN = 0.075  # radians for each metre a second


@kernel(_nrt=False)
def _three(controls: Floats, first: int) -> Vector:
    return controls[first], controls[first + 1], controls[first + 2]


@kernel(_nrt=False)
def _turn_trunk(frames: Floats, controls: Floats, poise: Poise, facing: Turn, on_hooves: bool) -> None:
    """Turn the joints from hips to jaw, and the collars, which follow the hands a little."""
    surge = poise.surge_x, 0.0, poise.surge_z
    pitch, roll = SURGE_LEAN * dot(surge, facing[2]), -SURGE_LEAN * dot(surge, facing[0])
    lean = (
        -math.atan(poise.slope) if on_hooves else clamped(pitch, -0.2, 0.3),
        poise.facing,
        clamped(roll, -0.2, 0.2),
    )
    hips = along(
        along(lean, _three(controls, c.HIPS_TURN), 1.0), UP, poise.twist * (1.0 if on_hooves else 0.8)
    )
    chest = along(
        along(lean, _three(controls, c.CHEST_TURN), 1.0), UP, poise.twist * (1.0 if on_hooves else 0.3)
    )
    head = along(_three(controls, c.HEAD_TURN), UP, poise.facing)
    neck = along(weighed(chest, 0.5, head, 0.5), (1.0, 0.0, 0.0), controls[c.NECK_PITCH])
    jaw = head[0] + controls[c.JAW_PITCH], head[1], head[2]
    for joint, angles in enumerate((hips, weighed(hips, 0.5, chest, 0.5), chest, neck, head, jaw)):
        set_turn(frames, joint, turn_of(angles[0], angles[1], angles[2]))
    for arm in range(2):
        side, (_, up, forward) = 1.0 - 2 * arm, _three(controls, c.ARMS[arm])
        forward += controls[c.AIM] * (arm == RIGHT)
        shrug = turn_of(
            chest[0], chest[1] - side * 0.16 * forward, chest[2] + side * 0.3 * max(up + 0.25, 0.0)
        )
        set_turn(frames, j.COLLARS[arm], shrug)


@kernel(_nrt=False)
def _lay_foot(frames: Floats, foot: Foot, joints: Floats, leg: int) -> Vector:
    """Turn a foot and its toe. Returns where the ankle must be, for the ball or the heel to stay put."""
    ankle, toe = j.LEGS[leg] + END, j.TOES[leg % 2]
    ball = joints[toe, 2] - joints[toe - 1, 2]
    pivot = (0.0, joints[toe, 1], ball) if foot.pitch > 0 else (0.0, 0.0, -HEEL * ball)
    flat, rolled = turn_of(foot.tilt, foot.yaw, 0.0), turn_of(foot.tilt + foot.pitch, foot.yaw, 0.0)
    set_turn(frames, ankle, rolled)
    if leg < 2:
        free = 1.0 if foot.pitch < 0 else smooth(foot.swing * 2.5) * (foot.swing < 1)
        set_turn(frames, toe, flat if free == 0 else turn_of(foot.tilt + foot.pitch * free, foot.yaw, 0.0))
    place = along((foot.x, foot.y + foot.lift, foot.z), turned(flat, pivot), 1.0)
    return along(place, turned(rolled, minus((0.0, joints[ankle, 1], 0.0), pivot)), 1.0)


@kernel(_nrt=False)
def _hand_span(frames: Floats, controls: Floats, arm: int, body: Body, upright: Turn) -> Vector:
    """From a shoulder to where the keys put its hand. A broad or deep body pushes the hand out."""
    side, reach = 1.0 - 2 * arm, body.upper_arm + body.forearm + GRIP_ALONG * body.hand
    out, up, forward = _three(controls, c.ARMS[arm] + c.HAND)
    low = smooth(-up / 0.6)
    out += (
        low * (0.95 * body.hip_width * body.girth - 0.5 * body.shoulder_width) / reach * smooth(1 + out * 5)
    )
    forward *= 1 + (body.girth - 1 + 0.3 * body.belly * low * (forward > 0)) * controls[c.ARMS[arm] + c.HUG]
    span = side * out * reach, up * reach, forward * reach
    if arm == RIGHT:
        span = along(span, _mirrored(controls, c.CLEARANCE), 1.0)
    hug = controls[c.ARMS[arm] + c.HUG]
    return weighed(turned(upright, span), 1 - hug, turned(turn_at(frames, j.CHEST), span), hug)


@kernel(_nrt=False)
def _mirrored(controls: Floats, first: int) -> Vector:
    """Out, up and forward on the right side, as left, up and forward."""
    return -controls[first], controls[first + 1], controls[first + 2]


@kernel
def _arm_bone(hanging: Turn, side: float, twist: float, bend: float) -> Turn:
    """The turn from the bind pose, whose arms are spread, of a bone that is twisted and then bent to the palm."""
    left, up, front = hanging
    sine, cosine = side * math.sin(twist), math.cos(twist)
    left, front = weighed(left, cosine, front, sine), weighed(front, cosine, left, -sine)
    sine, cosine = side * math.sin(math.radians(ARM_SPREAD) + bend), math.cos(math.radians(ARM_SPREAD) + bend)
    return weighed(left, cosine, up, -sine), weighed(up, cosine, left, sine), front


@kernel(_nrt=False)
def _bend_arm(frames: Floats, controls: Floats, arm: int, body: Body, span: Vector) -> None:
    side, first, shoulder = 1.0 - 2 * arm, c.ARMS[arm], j.SHOULDERS[arm]
    # The elbow's axis is carried round from where it lies for a reach straight ahead, so it never flips over.
    (across, _, front), toward, swivel = (
        turn_at(frames, j.CHEST),
        unit(span),
        side * controls[first + c.ELBOW],
    )
    hinge = along(across, along(toward, front, 1.0), -dot(toward, across) / (1.001 + dot(toward, front)))
    to_grip = body.forearm + GRIP_ALONG * body.hand
    upper, lower = bend_limb(span, np.float64(body.upper_arm), to_grip, hinge, -1.0, swivel)
    hand = _arm_bone(lower, side, controls[first + c.PALM], controls[first + c.WRIST])
    set_turn(frames, shoulder, _arm_bone(upper, side, 0.0, 0.0))
    set_turn(frames, shoulder + MIDDLE, _arm_bone(lower, side, 0.6 * controls[first + c.PALM], 0.0))
    set_turn(frames, shoulder + END, hand)
    set_turn(frames, j.GRIPS[arm], hand)


@kernel(_nrt=False)
def _bend_legs(frames: Floats, feet: Array, legs: int, joints: Floats, poise: Poise, lunge: Vector) -> Vector:
    """Bend the legs from their sockets, moved by `lunge`, to the feet. Returns it, with any sag that they need."""
    sag = 0.0
    for leg in range(legs):
        root, swing = j.LEGS[leg], feet[leg].swing
        ankle = _lay_foot(frames, feet[leg], joints, leg)
        set_vector(frames, root + END, PLACE, ankle)
        x, y, z = minus(along(vector_at(frames, root, PLACE), lunge, 1.0), ankle)
        length = (joints[root, 1] - joints[root + END, 1]) * STRAIGHTEST
        slack = (
            swing * (1 - swing) ** 2 * (1 + 6 * poise.run) * poise.leg
        )  # a foot in the air gives way instead
        sag = max(sag, y - math.sqrt(max(length * length - x * x - z * z, 0.0)) - slack)
    sag = min(sag, DEEPEST_SAG * poise.leg)
    poise.sag = max(sag, eased(poise, poise.sag, sag, 14.0))
    lunge = along(lunge, UP, -poise.sag)
    for leg in range(legs):
        root = j.LEGS[leg]
        span = minus(vector_at(frames, root + END, PLACE), along(vector_at(frames, root, PLACE), lunge, 1.0))
        hinge = weighed(vector_at(frames, root + END, 0), 0.7, vector_at(frames, j.HIPS, 0), 0.3)
        thigh, shin = (
            joints[root, 1] - joints[root + MIDDLE, 1],
            joints[root + MIDDLE, 1] - joints[root + END, 1],
        )
        upper, lower = bend_limb(span, thigh, shin, hinge, -1.0 if legs > 2 and leg < 2 else 1.0, 0.0)
        set_turn(frames, root, upper)
        set_turn(frames, root + MIDDLE, lower)
    return lunge


@kernel(_nrt=False)
def solve(
    frames: Floats,
    controls: Floats,
    feet: Array,
    legs: int,
    joints: Floats,
    bones: Floats,
    body: Body,
    poise: Poise,
    bulk: float,
) -> None:
    """Fill `frames` `[JOINTS + 1, 4, 3]`. `joints` is the bind pose, and `bones` lead to each from its parent."""
    facing, place = turn_of(0.0, poise.facing, 0.0), (poise.x, poise.y, poise.z)
    _turn_trunk(frames, controls, poise, facing, legs > 2)
    hips = along(
        (joints[j.HIPS, 0], joints[j.HIPS, 1], joints[j.HIPS, 2]), _three(controls, c.SHIFT), poise.leg
    )
    hips = along(along(place, turned(facing, hips), 1.0), UP, poise.slope * joints[j.HIPS, 2])
    set_vector(frames, j.HIPS, PLACE, hips)
    hang(frames, bones, j.PARENTS, 1, j.JOINTS)

    upright = turn_of(0.0, poise.facing + controls[c.CHEST_TURN + 1] + 0.3 * poise.twist, 0.0)
    aim, load = controls[c.AIM], turned(upright, _mirrored(controls, c.LOAD_PLACE))
    shoulder = vector_at(frames, j.SHOULDERS[RIGHT], PLACE)
    aimed = along(_three(controls, c.TARGET), minus(minus(place, load), shoulder), aim)
    right = along(aimed, _hand_span(frames, controls, RIGHT, body, upright), 1 - aim)
    distance = math.sqrt(dot(right, right))
    short = distance - (body.upper_arm + body.forearm) * (1.08 - 0.12 * controls[c.HOLD])
    short = clamped(short, 0.0, LONGEST_LUNGE * poise.leg) * controls[c.EFFORT] / (distance + 1e-6)
    lunge = right[0] * short, min(right[1], 0.0) * short, right[2] * short

    lunge = _bend_legs(frames, feet, legs, joints, poise, lunge)
    if legs == 2:
        right = along(right, lunge, -aim)
        far_side = along(along(along(shoulder, right, 1.0), load, 1.0), upright[0], bulk + PALMS * body.hand)
        holding, hold = minus(far_side, vector_at(frames, j.SHOULDERS[LEFT], PLACE)), controls[c.HOLD]
        left = weighed(_hand_span(frames, controls, LEFT, body, upright), 1 - hold, holding, hold)
        for arm in range(2):
            _bend_arm(frames, controls, arm, body, right if arm == RIGHT else left)
    set_vector(frames, j.HIPS, PLACE, along(hips, lunge, 1.0))
    hang(frames, bones, j.PARENTS, 1, j.JOINTS)
    set_turn(frames, j.LOAD, upright)
    set_vector(frames, j.LOAD, PLACE, along(vector_at(frames, j.GRIPS[RIGHT], PLACE), load, 1.0))
