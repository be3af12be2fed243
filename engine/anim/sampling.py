"""The first job: a clip's pose at one moment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.assets.model import ROTATION, Clip
from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel


class Keys(NamedTuple):
    """The keys of several clips, end to end."""

    starts: Ints  # [clips + 1]: each clip's first key
    times: Floats  # [keys]
    poses: Floats  # [keys, POSE_WIDTH, joints]

    @staticmethod
    def of(clips: Sequence[Clip]) -> "Keys":
        """The clips' keys, each rotation on the same side as the last, so that they mix plainly."""
        poses = np.concatenate([clip.poses for clip in clips], dtype=np.float32)
        rotations = poses[..., ROTATION]
        flips = np.sum(rotations[1:] * rotations[:-1], axis=-1, keepdims=True) < 0
        rotations[1:] *= np.where(np.logical_xor.accumulate(flips), -1, 1)
        return Keys(
            np.cumsum([0, *(len(clip.times) for clip in clips)], dtype=np.int64),
            np.concatenate([clip.times for clip in clips], dtype=np.float32),
            np.ascontiguousarray(poses.swapaxes(1, 2)),
        )


@kernel(_nrt=False, fastmath={"contract"})
def sample(keys: Keys, clip: int, time: float, pose: Floats) -> None:
    """Fill `pose` with the clip at `time`, held at its ends. Rotations are left unnormalised."""
    before, after = keys.starts[clip], keys.starts[clip + 1] - 1
    while after - before > 1:
        middle = (before + after) // 2
        if keys.times[middle] <= time:
            before = middle
        else:
            after = middle
    share = np.float32(0)
    if time >= keys.times[after]:
        share = np.float32(1)
    elif time > keys.times[before]:
        share = np.float32((time - keys.times[before]) / (keys.times[after] - keys.times[before]))
    first, second, mixed = keys.poses[before].flat, keys.poses[after].flat, pose.flat
    for index in range(pose.size):
        mixed[index] = first[index] + (second[index] - first[index]) * share
