"""Turns a stance into joint rotations, bending each arm and leg to reach its target."""

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.model import ROTATION, TRANSLATION
from engine.assets.transforms import nearest_quaternions, normalised, rotation_matrices, turn_about
from engine.core.arrays import Floats
from game.common.rig import (
    ARM_SPREAD,
    JOINTS,
    PARENTS,
    SIDES,
    Proportions,
    arm_direction,
    joint_positions,
    skeleton_for,
)
from game.forge.characters.clips.stance import Stance

LEFT, UP, AHEAD = np.eye(3)
STRAIGHTEST = 0.995  # of a limb's length: a joint that locks would snap
TIGHTEST = 0.05  # metres that a folded limb still spans
TOE_BEND = (0, 55, 90), (0, 55, 0)  # degrees, by the sole's pitch: toes lie flat until the foot tips over
TOES_STRAIGHT_ABOVE = 0.15  # leg lengths off the floor
MOST_WRIST_TILT = 55.0  # degrees
SHRUG = 22.0  # degrees that a collar bone follows its hand, up or forward

Turns = dict[str, Floats]  # each joint's rotation from the bind pose, in the model's axes


def _about(axis: ArrayLike, degrees: ArrayLike) -> Floats:
    return rotation_matrices(turn_about(axis, degrees))


def _facing(angles: Floats) -> Floats:
    pitch, yaw, roll = _about((LEFT, UP, AHEAD), angles)
    return yaw @ pitch @ roll


def _halfway(first: Floats, second: Floats) -> Floats:
    return rotation_matrices(nearest_quaternions(first + second))


def _square_to(along: Floats, vector: Floats) -> Floats:
    return normalised(vector - along * (vector @ along))


def _aimed(bind: Floats, along: Floats, front: Floats) -> Floats:
    """The rotation that takes a bone from direction `bind` to `along`, and its +z side toward `front`."""
    front = _square_to(along, front)
    return np.column_stack((along, front, np.cross(along, front))) @ (bind, AHEAD, np.cross(bind, AHEAD))


def _two_bones(reach: Floats, upper: float, lower: float, bend: Floats) -> tuple[Floats, Floats, Floats]:
    """The directions of two bones that span `reach` with their joint toward `bend`, and the joint's axis."""
    span = np.clip(np.linalg.norm(reach), abs(upper - lower) + TIGHTEST, (upper + lower) * STRAIGHTEST)
    line = normalised(reach)
    outward = _square_to(line, bend)
    along = (upper**2 - lower**2 + span**2) / (2 * span)  # the law of cosines
    joint = line * along + outward * np.sqrt(upper**2 - along**2)
    return joint / upper, (line * span - joint) / lower, np.cross(line, outward)


class Puppet:
    """One body's rig."""

    def __init__(self, body: Proportions) -> None:
        self.body = body
        self.skeleton = skeleton_for(body)
        self._bind = joint_positions(body)

    def pose(self, stance: Stance) -> Floats:
        """The pose `[joints, POSE_WIDTH]` that holds the stance. A limb that falls short points the way."""
        pelvis, chest, head = (_facing(stance[part]) for part in ("pelvis", "chest", "head"))
        turns = {
            "hips": pelvis,
            "spine": _halfway(pelvis, chest),
            "chest": chest,
            "neck": _halfway(chest, head) @ _about(LEFT, stance["crane"]),
            "head": head,
            "jaw": head @ _about(LEFT, stance["jaw"]),
        }
        for side in SIDES:
            turns |= self._leg(stance, side) | self._arm(stance, side, chest)
        turns["weapon"] = turns["hand_left"] @ _about(AHEAD, ARM_SPREAD)  # an edge leads with the knuckles
        bar = turns["hand_right"] @ AHEAD  # the lantern's handle stays in line with the fist
        turns["lantern"] = _facing(stance["lantern"]) @ _about(UP, np.degrees(np.arctan2(bar[0], bar[2])))

        pose = self.skeleton.rest.copy()
        local = [
            turns[parent].T @ turns[joint] if parent else turns[joint] for joint, parent in PARENTS.items()
        ]
        pose[:, ROTATION] = nearest_quaternions(np.array(local))
        pose[JOINTS.index("hips"), TRANSLATION] += stance["hips"] * self.body.leg
        return pose

    def overreach(self, stance: Stance) -> float:
        """How far the hips must sink for both feet to be within reach, in leg lengths."""
        reaches = np.array([self._leg_reach(stance, side) for side in SIDES]) / self.body.leg
        deepest = np.sqrt(np.maximum(STRAIGHTEST**2 - reaches[:, 0] ** 2 - reaches[:, 2] ** 2, 0))
        return float(max(*(-reaches[:, 1] - deepest), 0))

    def _leg_reach(self, stance: Stance, side: str) -> Floats:
        """From the hip socket to the ankle, as the foot rocks about a heel or a ball that stays put."""
        sole, ankle = stance[f"{side}_sole"], self._bind[f"foot_{side}"]
        heel = np.array((0, -self.body.ankle_height, -self.body.heel))
        pivot = self._bind[f"toe_{side}"] - ankle if sole[0] > 0 else heel
        ankle = ankle + stance[f"{side}_foot"] * self.body.leg + (_about(UP, sole[1]) - _facing(sole)) @ pivot
        hips = self._bind["hips"]
        socket = hips + _facing(stance["pelvis"]) @ (self._bind[f"thigh_{side}"] - hips)
        return ankle - socket - stance["hips"] * self.body.leg

    def _leg(self, stance: Stance, side: str) -> Turns:
        sole, reach = stance[f"{side}_sole"], self._leg_reach(stance, side)
        # The knee points square to the leg, whether that stands or lies.
        hinge = _about(UP, (sole[1] * 2 + stance["pelvis"][1]) / 3) @ LEFT
        bend = _about(-reach, stance[f"{side}_knee"]) @ np.cross(reach, hinge)
        thigh, shin, axis = _two_bones(reach, self.body.thigh, self.body.shin, bend)
        foot = _facing(sole)
        on_floor = np.clip(1 - stance[f"{side}_foot"][1] / TOES_STRAIGHT_ABOVE, 0, 1)
        return {
            f"thigh_{side}": _aimed(-UP, thigh, np.cross(axis, thigh)),
            f"shin_{side}": _aimed(-UP, shin, np.cross(axis, shin)),
            f"foot_{side}": foot,
            f"toe_{side}": foot @ _about(LEFT, -np.interp(sole[0], *TOE_BEND) * on_floor),
        }

    def _arm(self, stance: Stance, side: str, chest: Floats) -> Turns:
        sign, bind, target = SIDES[side], arm_direction(side), stance[f"{side}_hand"]
        _, raised, forward = chest.T @ target
        collar = chest @ _facing(np.array((0, -forward * 0.7, max(raised + 0.4, -0.15))) * sign * SHRUG)
        reach = target * (self.body.upper_arm + self.body.forearm)
        upper, lower, axis = _two_bones(
            reach, self.body.upper_arm, self.body.forearm, stance[f"{side}_elbow"]
        )

        thumb = normalised(stance[f"{side}_thumb"])
        twisted = _aimed(bind, lower, thumb)
        tilt = np.clip(
            np.degrees(np.arcsin(np.clip(thumb @ lower, -1, 1))), -MOST_WRIST_TILT, MOST_WRIST_TILT
        )
        hand = twisted @ _about(np.cross(AHEAD, bind), tilt) @ _about(AHEAD, -sign * stance[f"{side}_wrist"])
        return {
            f"collar_{side}": collar,
            f"upper_arm_{side}": _aimed(bind, upper, np.cross(upper, axis)),
            f"forearm_{side}": _halfway(_aimed(bind, lower, np.cross(lower, axis)), twisted),
            f"hand_{side}": hand,
        }
