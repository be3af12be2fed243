"""The second job: laying one pose over another, joint by joint."""

import numpy as np

from engine.assets.model import POSE_WIDTH, ROTATION, TRANSLATION
from engine.core.arrays import Floats
from engine.core.kernels import kernel

X, Y, Z, W = range(ROTATION.start, ROTATION.stop)
_TRANSLATION_ROWS = TRANSLATION.stop

Quaternion = tuple[float, float, float, float]


@kernel(_nrt=False, fastmath={"contract"})
def blend(pose: Floats, other: Floats, weight: float, mask: Floats) -> None:
    """Move each joint of `pose` toward `other` by `weight` times its `mask`. `other` is spoiled."""
    strength = np.float32(min(weight, 1.0))
    for joint in range(len(mask)):
        agreement = np.float32(0)
        for row in range(X, W + 1):
            agreement += pose[row, joint] * other[row, joint]
        side = np.float32(-1 if agreement < 0 else 1)  # turn the short way round
        for row in range(X, W + 1):
            other[row, joint] *= side
    for row in range(POSE_WIDTH):
        for joint in range(len(mask)):
            pose[row, joint] += (other[row, joint] - pose[row, joint]) * (strength * mask[joint])


@kernel(_nrt=False, fastmath={"contract"})
def add(pose: Floats, other: Floats, neutral: Floats, weight: float, mask: Floats) -> None:
    """Move and turn each joint of `pose` as `other` has from `neutral`, by `weight` times its `mask`."""
    for joint in range(len(mask)):
        share = np.float32(min(weight, 1.0)) * mask[joint]
        if share == 0:
            continue
        for row in range(_TRANSLATION_ROWS):
            pose[row, joint] += (other[row, joint] - neutral[row, joint]) * share
        undo = (-neutral[X, joint], -neutral[Y, joint], -neutral[Z, joint], neutral[W, joint])
        x, y, z, w = _product(undo, (other[X, joint], other[Y, joint], other[Z, joint], other[W, joint]))
        signed = -share if w < 0 else share
        turn = (x * signed, y * signed, z * signed, w * signed + np.float32(1) - share)
        turned = _product((pose[X, joint], pose[Y, joint], pose[Z, joint], pose[W, joint]), turn)
        pose[X, joint], pose[Y, joint], pose[Z, joint], pose[W, joint] = turned


@kernel(fastmath={"contract"})
def _product(outer: Quaternion, inner: Quaternion) -> Quaternion:
    (ax, ay, az, aw), (bx, by, bz, bw) = outer, inner
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )
