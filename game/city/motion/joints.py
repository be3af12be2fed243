"""The rig's joints by number, as kernels need them."""

import numpy as np

from game.common import rig

HIPS, SPINE, CHEST, NECK, HEAD, JAW = map(rig.JOINTS.index, ("hips", "spine", "chest", "neck", "head", "jaw"))
PARENTS = np.array([rig.JOINTS.index(parent) if parent else -1 for parent in rig.PARENTS.values()])
JOINTS = len(rig.JOINTS)
LOAD = JOINTS  # one more frame: the middle of what is carried, kept upright

LEFT, RIGHT = 0, 1
COLLARS, SHOULDERS, THIGHS, TOES = (
    tuple(rig.JOINTS.index(f"{part}_{side}") for side in rig.SIDES)
    for part in ("collar", "upper_arm", "thigh", "toe")
)
GRIPS = rig.JOINTS.index("weapon"), rig.JOINTS.index("lantern")
MIDDLE, END = 1, 2  # from a limb's first joint to its knee or elbow, and to its ankle or wrist
LEGS = (*THIGHS, *SHOULDERS)  # a goat stands on all four
