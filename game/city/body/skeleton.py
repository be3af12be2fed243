"""Fitting the one rig, and the meshes that were sculpted on it, to bodies of any size and build."""

import numpy as np

from engine.core.arrays import Array, Floats
from game.city.body.row import GOAT, LENGTHS
from game.common.rig import JOINTS, SIDES, Proportions, arm_direction, joint_positions

SCULPTED = Proportions(neck=0.095, head=0.175, shoulder_width=0.36)
"""The body that every outfit, face and hat is sculpted on."""

GOAT_HEIGHT = 0.7  # to the withers, as sculpted
_GOAT_MIDDLE = {
    "hips": (0, 0.58, -0.25),
    "spine": (0, 0.58, -0.02),
    "chest": (0, 0.58, 0.2),
    "neck": (0, 0.6, 0.28),
    "head": (0, 0.85, 0.43),
    "jaw": (0, 0.8, 0.47),
    "weapon": (0.075, 0.03, 0.24),
    "lantern": (-0.075, 0.03, 0.24),
}
_GOAT_LEFT = {
    "collar": (0.04, 0.58, 0.22),
    "upper_arm": (0.075, 0.5, 0.22),
    "forearm": (0.075, 0.25, 0.22),
    "hand": (0.075, 0.07, 0.22),
    "thigh": (0.08, 0.54, -0.29),
    "shin": (0.08, 0.28, -0.29),
    "foot": (0.08, 0.07, -0.29),
    "toe": (0.08, 0.02, -0.26),
}
GOAT_JOINTS = {name: np.array(place, float) for name, place in _GOAT_MIDDLE.items()} | {
    f"{name}_{side}": np.multiply(place, (sign, 1, 1))
    for name, place in _GOAT_LEFT.items()
    for side, sign in SIDES.items()
}
"""A goat has a person's joints, on all fours: its knee is a `forearm`, and its hock a `shin`."""

BELLY = 0.3  # how much deeper the largest belly makes the waist
BACK = 0.1  # metres from the spine's joint to the small of the back, which a belly leaves in place


def fitted(bodies: Array) -> tuple[Floats, Floats]:
    """For rows of `BODY`, the joints `[n, 24, 3]` of each one's own bind pose, and its fits `[n, 24, 3, 4]`.

    A fit takes a sculpted vertex to a joint's space, stretched to the body's length and girth. So a row
    of the skinning palette is `[turn from the bind pose | posed place] @ fit`.
    """
    joints = np.empty((len(bodies), len(JOINTS), 3), np.float32)
    fits = np.zeros((len(bodies), len(JOINTS), 3, 4), np.float32)
    goats = bodies["role"] == GOAT
    for rows, fit in ((goats, _fit_goats), (~goats, _fit_people)):
        sculpted, joints[rows], stretches = fit(bodies[rows])
        fits[rows] = np.concatenate((stretches, -stretches @ sculpted[:, :, None]), axis=-1)
    fits[~goats, JOINTS.index("spine"), 2, 3] += bodies["belly"][~goats] * BELLY * BACK
    return joints, fits


def _fit_goats(bodies: Array) -> tuple[Floats, Floats, Floats]:
    sculpted = np.array([GOAT_JOINTS[name] for name in JOINTS])
    size = bodies["height"] / GOAT_HEIGHT
    scales = np.column_stack((size * bodies["girth"], size, size))[:, None]
    stretches = np.repeat(scales[..., None] * np.eye(3), len(JOINTS), axis=1)
    stretches[:, [JOINTS.index("head"), JOINTS.index("jaw")]] /= size[:, None, None, None] ** 0.3  # of a kid
    return sculpted, sculpted * scales, stretches


def _fit_people(bodies: Array) -> tuple[Floats, Floats, Floats]:
    ratio = {name: bodies[name] / getattr(SCULPTED, name) for name in LENGTHS}
    girth = bodies["girth"]
    hips, shoulders = ratio["hip_width"] * girth**0.5, ratio["shoulder_width"] * girth**0.5
    depth = bodies["height"] / SCULPTED.height * girth
    waist = np.minimum(hips, shoulders) * (1 + bodies["belly"] * BELLY / 2)
    throat = (ratio["head"] + shoulders) / 2
    upright = {
        "hips": (hips, ratio["torso"], depth),
        "spine": (waist, ratio["torso"], depth * (1 + bodies["belly"] * BELLY)),
        "chest": (shoulders, ratio["torso"], depth),
        "collar": (shoulders, ratio["torso"], depth),
        "neck": (throat, ratio["neck"], throat),
        "thigh": (hips, ratio["thigh"], depth),
        "shin": (hips, ratio["shin"], depth),
        **dict.fromkeys(("head", "jaw"), (ratio["head"],) * 3),
        **dict.fromkeys(("foot", "toe"), (ratio["ankle_height"],) * 3),
        **dict.fromkeys(("hand", "weapon", "lantern"), (ratio["hand"],) * 3),
    }
    stretches = np.empty((len(bodies), len(JOINTS), 3, 3))
    for index, joint in enumerate(JOINTS):
        part, _, side = joint.rpartition("_") if "_" in joint else (joint, "", "")
        if part in upright:
            stretches[:, index] = np.column_stack(upright[part])[:, :, None] * np.eye(3)
        else:
            along = np.outer(arm_direction(side), arm_direction(side))
            stretches[:, index] = np.multiply.outer(ratio[part], along)
            stretches[:, index] += np.multiply.outer(shoulders, np.eye(3) - along)
    joints = np.reshape([_joints_of(body) for body in bodies], (len(bodies), len(JOINTS), 3))
    return np.array(list(joint_positions(SCULPTED).values())), joints, stretches


def _joints_of(body: np.void) -> list[Floats]:
    lengths = {name: float(body[name]) for name in LENGTHS}
    ball = SCULPTED.ball * lengths["ankle_height"] / SCULPTED.ankle_height
    return list(joint_positions(Proportions(**lengths, ball=ball)).values())
