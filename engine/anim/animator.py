"""Poses any number of copies of one skeleton, each by its own stack of layers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.anim.blending import add, blend
from engine.anim.palettes import fill_palette, local_to_model
from engine.anim.sampling import Keys, sample
from engine.assets.model import POSE_WIDTH, Clip, Skeleton
from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel

WHOLE_BODY = 0
LAYER = np.dtype(
    [
        ("clip", np.int64),
        ("time", np.float64),
        ("weight", np.float32),
        ("mask", np.int16),
        ("adds", np.bool_),
    ],
    align=True,
)
"""One clip laid over those before it: at `time` seconds, by a `weight` of 0 to 1, on the joints of a `mask`.

A layer that `adds` does not replace the pose, but moves it as the clip has moved since its own first key.
"""


class _Rig(NamedTuple):
    parents: Ints
    palette_joints: Ints
    inverse_binds: Floats
    masks: Floats  # [masks, joints]
    poses: Floats  # room for two
    matrices: Floats  # as `local_to_model` fills them


class Animator:
    """A skeleton and its clips, ready to pose. It holds no state of play, and serves one thread at a time."""

    def __init__(self, skeleton: Skeleton, clips: Sequence[Clip], masks: Sequence[ArrayLike] = ()) -> None:
        """`masks` give each joint a share, 0 to 1. They are numbered from 1, after `WHOLE_BODY`."""
        joints, self.palette_rows = len(skeleton.names), len(skeleton.palette_joints)
        clips = [*clips, Clip("rest", np.zeros(1), skeleton.rest[None])]
        _check(skeleton, clips)
        self._keys = Keys.of(clips)
        self._rig = _Rig(
            np.array(skeleton.parents, np.int64),
            np.array(skeleton.palette_joints, np.int64),
            np.array(skeleton.inverse_binds, np.float32, order="C"),
            np.array([np.ones(joints), *masks], np.float32),
            np.zeros((2, POSE_WIDTH, joints), np.float32),
            np.tile(np.eye(4, dtype=np.float32), (joints + 1, 1, 1)),
        )

    def pose(self, layers: Array, palettes: Floats) -> None:
        """Fill `palettes`, float32 `[n, palette_rows, 3, 4]`, from `layers`, `LAYER[n, depth]`.

        Layers apply in order, starting from the rest pose. Those with no weight cost nothing.
        """
        if layers.dtype != LAYER or layers.ndim != 2 or not layers.flags.c_contiguous:
            raise ValueError("layers must be a contiguous array of LAYER, [n, depth]")
        shape = (len(layers), self.palette_rows, 3, 4)
        if palettes.dtype != np.float32 or palettes.shape != shape or not palettes.flags.carray:
            raise ValueError(f"palettes must be a contiguous, writable float32 array of shape {shape}")
        if not _pose_all(self._keys, self._rig, layers, palettes):
            raise ValueError("a layer names a clip or a mask that does not exist")

    def play(self, clip: int, times: ArrayLike) -> Floats:
        """New palettes `[n, palette_rows, 3, 4]` of one clip at each of `times` `[n]`, held at its ends."""
        layers = np.zeros((np.size(times), 1), LAYER)
        layers["clip"], layers["time"], layers["weight"] = clip, np.reshape(times, (-1, 1)), 1
        palettes = np.empty((len(layers), self.palette_rows, 3, 4), np.float32)
        self.pose(layers, palettes)
        return palettes

    def joint_places(self, clip: int, time: float) -> Floats:
        """The matrices `[joints, 3, 4]` from each joint's space to the model's, at one moment of a clip."""
        self.play(clip, [time])
        return self._rig.matrices.swapaxes(1, 2)[:-1, :3].copy()


def _check(skeleton: Skeleton, clips: Sequence[Clip]) -> None:
    joints, rows = len(skeleton.names), skeleton.palette_joints
    if skeleton.parents.shape != (joints,) or (skeleton.parents >= np.arange(joints)).any():
        raise ValueError("each joint needs a parent that comes before it, or -1")
    if ((rows < 0) | (rows >= joints)).any() or skeleton.inverse_binds.shape != (len(rows), 3, 4):
        raise ValueError("each palette row needs a joint and an inverse bind matrix")
    for clip in clips:
        if not len(clip.times) or clip.poses.shape != (len(clip.times), joints, POSE_WIDTH):
            raise ValueError(f"clip {clip.name} needs a pose of all {joints} joints at each of its times")


@kernel(_nrt=False)
def _pose_all(keys: Keys, rig: _Rig, layers: Array, palettes: Floats) -> bool:
    """Returns False at once if a layer is out of range."""
    pose, other = rig.poses[0], rig.poses[1]
    rest = len(keys.starts) - 2
    for copy in range(len(layers)):
        clip, time, first_shown = rest, 0.0, 0
        for depth in range(layers.shape[1]):
            layer = layers[copy, depth]
            if not (0 <= layer["clip"] <= rest and 0 <= layer["mask"] < len(rig.masks)):
                return False
            if layer["weight"] >= 1 and layer["mask"] == WHOLE_BODY and not layer["adds"]:
                clip, time, first_shown = layer["clip"], layer["time"], depth + 1  # it hides all below it
        sample(keys, clip, time, pose)
        for depth in range(first_shown, layers.shape[1]):
            layer = layers[copy, depth]
            if layer["weight"] > 0:
                clip, time, mask = layer["clip"], layer["time"], rig.masks[layer["mask"]]
                sample(keys, clip, time, other)
                if layer["adds"]:
                    add(pose, other, keys.poses[keys.starts[clip]], layer["weight"], mask)
                else:
                    blend(pose, other, layer["weight"], mask)
        local_to_model(pose, rig.parents, rig.matrices)
        fill_palette(rig.matrices, rig.palette_joints, rig.inverse_binds, palettes[copy])
    return True
