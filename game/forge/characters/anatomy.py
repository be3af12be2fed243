"""Bodies on the rig: the bones that skin follows, the spaces that parts are sculpted in, and bare limbs.

Paired parts are sculpted for the left side, where x > 0, and reflected for the right.
"""

import numpy as np

from engine.core.arrays import Floats
from game.common.rig import JOINTS, SIDES, Proportions, arm_direction, joint_positions
from game.forge.sculpt.shapes import Shape, aimed, frame, union, vector
from game.forge.sculpt.skin import Bone
from game.forge.sculpt.solids import above, curve, ellipsoid, loft, tube

TRUNK = ("hips", "spine", "chest", "collar")
ARMS = ("upper_arm", "forearm", "hand")
LEGS = ("hips", "thigh", "shin", "foot", "toe")

LEG_CRACKS = (2, 2, 4)  # any wider, and the thighs would be welded together

AVERAGE = Proportions()
LIFE_SIZE_HEAD = 0.16  # from the skull's pivot to the crown, in the space that heads are sculpted in
# From the big toe outward: its x, the z of its tip, and its radius.
TOES = (
    (-0.031, 0.2, 0.014),
    (-0.008, 0.2, 0.01),
    (0.01, 0.19, 0.01),
    (0.026, 0.18, 0.009),
    (0.04, 0.16, 0.009),
)
REFLECTION = np.diag((-1.0, 1.0, 1.0, 1.0))


def bones_for(body: Proportions) -> list[Bone]:
    """A capsule for each joint, as thick as the flesh that is expected round it."""
    at, girth = joint_positions(body), body.shoulder_width / AVERAGE.shoulder_width
    up, forward = vector((0, 1, 0)), vector((0, 0, 1))
    middle = {
        "hips": (at["hips"] + up * 0.04, 0.1),
        "spine": (at["chest"] - up * 0.04, 0.1),
        "chest": (at["neck"] - up * 0.1 * girth, 0.1),
        "neck": (at["head"] - up * 0.03, 0.04),
        "head": (at["head"] + up * body.head / 2, 0.04),
        "jaw": (at["jaw"] + forward * body.head / 3, 0.01),
        "weapon": (at["weapon"] + forward, 0.01),
        "lantern": (at["lantern"] - up, 0.01),
    }
    bones = [
        Bone(name, JOINTS.index(name), at[name], end, size * girth) for name, (end, size) in middle.items()
    ]
    for side, sign in SIDES.items():
        paired = {
            "collar": (at[f"upper_arm_{side}"] * (0.75, 1, 1), 0.045),
            "upper_arm": (at[f"forearm_{side}"], 0.045),
            "forearm": (at[f"hand_{side}"], 0.045),
            "hand": (at[f"hand_{side}"] + arm_direction(side) * body.hand, 0.045),
            "thigh": (at[f"shin_{side}"], 0.06),
            "shin": (at[f"foot_{side}"] + up * 0.02, 0.06),
            "foot": (at[f"toe_{side}"] - forward * 0.02, 0.06),
            "toe": (at[f"toe_{side}"] + forward * body.toes, 0.06),
        }
        for name, (end, size) in paired.items():
            joint = f"{name}_{side}"
            bones.append(Bone(name, JOINTS.index(joint), at[joint], end, size * girth, int(sign)))
    return bones


def on_side(side: str, left: Floats) -> Floats:
    """The matrix of a left part's space, reflected if the right one is wanted."""
    return left if side == "left" else REFLECTION @ left


def head_space(body: Proportions) -> Floats:
    """A life-size head, with its origin at the skull's pivot, to the model."""
    return frame(joint_positions(body)["head"], scale=body.head / LIFE_SIZE_HEAD)


def arm_space(body: Proportions, side: str = "left") -> Floats:
    """To the model from a space with its origin at the shoulder, +y down the arm and +x on the palm's side."""
    return on_side(side, aimed(joint_positions(body)["upper_arm_left"], arm_direction("left")))


def hand_space(body: Proportions, side: str) -> Floats:
    """Like `arm_space`, but for a hand of average size, with its origin at the wrist."""
    wrist = joint_positions(body)["hand_left"]
    return on_side(side, aimed(wrist, arm_direction("left"), scale=body.hand / AVERAGE.hand))


def leg_space(body: Proportions, side: str = "left") -> Floats:
    """To the model from a space with its origin on the floor under the ankle, and +x away from the other."""
    return on_side(side, frame((body.hip_width / 2, 0, 0)))


def foot_space(body: Proportions, side: str = "left") -> Floats:
    """Like `leg_space`, but for a foot of average size."""
    return leg_space(body, side) @ frame(scale=(body.ball + body.toes) / (AVERAGE.ball + AVERAGE.toes))


def bare_arm(body: Proportions, girth: float, muscle: float) -> Shape:
    """An arm in `arm_space`. `girth` scales its bones and `muscle` its flesh, from an average man's."""
    elbow, wrist = body.upper_arm, body.upper_arm + body.forearm

    def belly(start: float, end: float, x: float, z: float, radius: float) -> Shape:
        centre = (x * muscle, (start + end) / 2, z * muscle)
        return ellipsoid(centre, (radius * muscle, (end - start) / 2, radius * muscle))

    bones = tube([(0, 0, 0), (0, elbow, 0), (0, wrist - 0.01, 0)], vector((0.034, 0.029, 0.022)) * girth)
    flesh = (
        belly(-0.055 * muscle, 0.5 * elbow, -0.01, 0, 0.052),  # deltoid
        belly(0.28 * elbow, 0.97 * elbow, 0.004, 0.018, 0.033),  # biceps
        belly(0.15 * elbow, 0.88 * elbow, 0, -0.019, 0.035),  # triceps
        belly(0.88 * elbow, elbow + 0.62 * body.forearm, -0.012, 0.013, 0.029),
        belly(0.98 * elbow, elbow + 0.75 * body.forearm, 0.01, -0.006, 0.031),
    )
    knobs = (
        ellipsoid((0, elbow, -0.022 * girth), 0.017 * girth),
        ellipsoid((0.018 * girth, elbow - 0.01, -0.004), 0.016 * girth),
    )
    sinews = [
        tube(
            [(x * muscle, elbow + 0.08, z * muscle), (x * girth / 2, wrist - 0.02, z * girth / 2)],
            girth / 110,
        )
        for x, z in ((-0.028, 0.012), (-0.022, -0.018), (0.026, 0.016))
    ]
    return union(bones, *flesh, *knobs, *sinews, blend=0.013 * girth)


def bare_leg(body: Proportions, girth: float) -> Shape:
    """A leg in `leg_space`, from the ankle to the middle of the thigh."""
    ankle, knee = body.ankle_height, body.ankle_height + body.shin
    path = [(0, ankle, 0), (0, ankle + 0.1, 0), (0, knee - 0.1, 0), (0, knee, 0), (0, knee + 0.15, 0)]
    return union(
        tube(path, vector((0.031, 0.028, 0.04, 0.046, 0.058)) * girth),
        ellipsoid((0, knee - 0.14, -0.022 * girth), (0.047 * girth, 0.12, 0.047 * girth)),  # calf
        ellipsoid((0, knee + 0.005, 0.04 * girth), vector((0.026, 0.031, 0.018)) * girth),  # kneecap
        tube([(0, knee - 0.06, 0.032 * girth), (0, ankle + 0.05, 0.018 * girth)], 0.011 * girth),  # shin bone
        blend=0.014,
    )


def bare_foot() -> Shape:
    """A bony foot in `foot_space`."""
    sole = [(0, 0.043, -0.06, 0.15), (0.022, 0.046, -0.068, 0.15)]
    arch = loft([*sole, (0.05, 0.036, -0.06, 0.09), (0.11, 0.026, -0.03, 0.03)], squareness=0.3)
    ankles = ellipsoid((0.024, 0.085, -0.004), 0.015).mirrored()
    return union(arch, ankles, union(*(_toe(*toe) for toe in TOES)), blend=0.008) & above(0)


def _toe(x: float, tip: float, radius: float) -> Shape:
    tendon = [(x / 2, 0.06, 0.04), (x, 0.027, tip - 0.06)]
    joints = [(x * 1.1, 0.022, tip - 0.03), (x * 1.1, radius, tip - radius)]
    return curve([*tendon, *joints], radii=(0.006, radius, radius, radius))
