"""The humanoid rig that every character is sculpted on and animated with.

The bind pose stands upright on y = 0 and faces +z, so the character's left is +x. Legs are straight and
feet point along +z. Arms are straight and `ARM_SPREAD` out from the sides, with palms toward the thighs and
thumbs toward +z. No joint is rotated. A stoop or a hunch comes from the clips.

A fist closes round a bar that runs along z through its grip, which is the `weapon` joint in the left hand
and the `lantern` joint in the right. A weapon's shaft is that bar, with its head toward +z and any edge
down. The lantern's handle is that bar too, and its body hangs straight down from it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.assets.model import TRANSLATION, UNMOVED, Skeleton
from engine.core.arrays import Floats

ARM_SPREAD = 45.0  # degrees from hanging straight down
PALM_DEPTH = 0.3  # from the line of the arm to the grip, as a share of the hand's length
SIDES = {"left": 1.0, "right": -1.0}  # the sign of x

_LIMBS = {
    "collar_{}": "chest",
    "upper_arm_{}": "collar_{}",
    "forearm_{}": "upper_arm_{}",
    "hand_{}": "forearm_{}",
    "thigh_{}": "hips",
    "shin_{}": "thigh_{}",
    "foot_{}": "shin_{}",
    "toe_{}": "foot_{}",
}
PARENTS: dict[str, str | None] = {
    "hips": None,
    "spine": "hips",
    "chest": "spine",
    "neck": "chest",
    "head": "neck",
    "jaw": "head",
    **{joint.format(side): parent.format(side) for side in SIDES for joint, parent in _LIMBS.items()},
    "weapon": "hand_left",
    "lantern": "hand_right",
}
JOINTS = tuple(PARENTS)
"""In the order of the palette. A joint lies at the near end of the part that it is named for."""


@dataclass(frozen=True)
class Proportions:
    """A body's lengths in metres. The defaults stand about 1.75 m tall."""

    ankle_height: float = 0.09
    shin: float = 0.41
    thigh: float = 0.42
    torso: float = 0.55  # from the hip sockets up to the base of the neck
    neck: float = 0.09  # from there up to the skull's pivot, which is level with the ear lobes
    head: float = 0.19  # from that pivot up to the crown
    hip_width: float = 0.19  # between the hip sockets, and between the ankles
    shoulder_width: float = 0.38  # between the shoulder sockets
    upper_arm: float = 0.29
    forearm: float = 0.26
    hand: float = 0.09  # from the wrist to the knuckles
    heel: float = 0.07  # how far the sole reaches behind the ankle
    ball: float = 0.13  # how far ahead of the ankle the foot bends
    toes: float = 0.07  # how far the sole reaches beyond that

    @property
    def leg(self) -> float:
        """From the hip socket to the ankle."""
        return self.thigh + self.shin

    @property
    def height(self) -> float:
        """From the floor to the crown, standing upright."""
        return self.ankle_height + self.leg + self.torso + self.neck + self.head


def arm_direction(side: str) -> Floats:
    """The unit vector from shoulder to knuckles in the bind pose."""
    spread = np.radians(ARM_SPREAD)
    return np.array((SIDES[side] * np.sin(spread), -np.cos(spread), 0.0))


def palm_direction(side: str) -> Floats:
    """The unit vector that the palm faces in the bind pose."""
    return np.cross(arm_direction(side), (0.0, 0.0, SIDES[side]))


def joint_positions(body: Proportions) -> dict[str, Floats]:
    """Where each joint lies in the bind pose, in the order of `JOINTS`."""
    sockets = body.ankle_height + body.leg
    nape = sockets + body.torso
    shoulders = sockets + 0.91 * body.torso
    places = {
        "hips": (0.0, sockets + 0.1 * body.torso, 0.0),
        "spine": (0.0, sockets + 0.3 * body.torso, 0.0),
        "chest": (0.0, sockets + 0.58 * body.torso, 0.0),
        "neck": (0.0, nape, 0.0),
        "head": (0.0, nape + body.neck, 0.0),
        "jaw": (0.0, nape + body.neck + 0.05 * body.head, 0.12 * body.head),
    }
    for side, sign in SIDES.items():
        along = arm_direction(side)
        shoulder = np.array((sign * body.shoulder_width / 2, shoulders, 0.0))
        wrist = shoulder + along * (body.upper_arm + body.forearm)
        grip = wrist + body.hand * (0.85 * along + PALM_DEPTH * palm_direction(side))
        leg_x = sign * body.hip_width / 2
        places |= {
            f"collar_{side}": (sign * body.shoulder_width / 10, shoulders, 0.0),
            f"upper_arm_{side}": tuple(shoulder),
            f"forearm_{side}": tuple(shoulder + along * body.upper_arm),
            f"hand_{side}": tuple(wrist),
            f"thigh_{side}": (leg_x, sockets, 0.0),
            f"shin_{side}": (leg_x, body.ankle_height + body.shin, 0.0),
            f"foot_{side}": (leg_x, body.ankle_height, 0.0),
            f"toe_{side}": (leg_x, 0.02, body.ball),
            "weapon" if side == "left" else "lantern": tuple(grip),
        }
    return {joint: np.array(places[joint]) for joint in JOINTS}


def skeleton_for(body: Proportions) -> Skeleton:
    """The skeleton at rest in its bind pose, with one palette row for each joint."""
    return skeleton_at(joint_positions(body))


def skeleton_at(places: Mapping[str, Floats]) -> Skeleton:
    """The same for joints that lie anywhere, as an animal's do."""
    positions = np.array([places[joint] for joint in JOINTS])
    parents = np.array([JOINTS.index(parent) if parent else -1 for parent in PARENTS.values()], np.int32)
    rest = np.tile(np.array(UNMOVED, np.float32), (len(JOINTS), 1))
    rest[:, TRANSLATION] = positions - np.where(parents[:, None] < 0, 0.0, positions[parents])
    inverse_binds = np.tile(np.eye(3, 4, dtype=np.float32), (len(JOINTS), 1, 1))
    inverse_binds[:, :, 3] = -positions
    return Skeleton(JOINTS, parents, rest, np.arange(len(JOINTS), dtype=np.int32), inverse_binds, len(JOINTS))
