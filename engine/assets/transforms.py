"""Poses, quaternions and matrices, many at a time. For loading and building: a frame uses `engine.anim`."""

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.model import ROTATION, SCALE, TRANSLATION
from engine.core.arrays import Floats

_NOISE = 2e-7  # as a share of the longest axis: about the last digit of a float32


def normalised(vectors: Floats) -> Floats:
    """Unit vectors along the last axis. Zero stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def turn_about(axes: ArrayLike, degrees: ArrayLike) -> Floats:
    """The quaternions `[..., 4]` that turn anticlockwise about `axes` `[..., 3]`, which have any length."""
    half = np.radians(degrees)[..., None] / 2
    return np.concatenate((normalised(np.asarray(axes, float)) * np.sin(half), np.cos(half)), axis=-1)


def rotation_matrices(quaternions: Floats) -> Floats:
    """Unit quaternions `[..., 4]` as matrices `[..., 3, 3]`."""
    x, y, z, w = np.moveaxis(quaternions, -1, 0)
    rows = (
        (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    )
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def nearest_quaternions(matrices: Floats) -> Floats:
    """The unit quaternions of the rotations nearest to matrices `[..., 3, 3]` (Bar-Itzhack, 2000)."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(matrices, (-2, -1), (0, 1))
    products = (
        (xx - yy - zz, xy + yx, xz + zx, zy - yz),
        (xy + yx, yy - xx - zz, yz + zy, xz - zx),
        (xz + zx, yz + zy, zz - xx - yy, yx - xy),
        (zy - yz, xz - zx, yx - xy, xx + yy + zz),
    )
    return np.linalg.eigh(np.moveaxis(np.array(products), (0, 1), (-2, -1))).eigenvectors[..., -1]


def compose(poses: Floats) -> Floats:
    """Poses `[..., POSE_WIDTH]` as matrices `[..., 4, 4]` that scale, then rotate, then translate."""
    matrices = np.zeros((*poses.shape[:-1], 4, 4))
    matrices[..., :3, :3] = rotation_matrices(poses[..., ROTATION]) * poses[..., None, SCALE]
    matrices[..., :3, 3] = poses[..., TRANSLATION]
    matrices[..., 3, 3] = 1
    return matrices


def solid_axes(matrices: Floats) -> Floats:
    """The axes `[..., 3, 3]` of matrices, as columns. One that is so short as to be rounding noise becomes zero."""
    lengths = np.linalg.norm(matrices[..., :3, :3], axis=-2, keepdims=True)
    return matrices[..., :3, :3] * (lengths > _NOISE * lengths.max(axis=-1, keepdims=True))


def decompose(matrices: Floats) -> Floats:
    """The inverse of `compose`. A mirror becomes a negative scale along x, and shear is lost."""
    linear = solid_axes(matrices)
    scales = np.linalg.norm(linear, axis=-2)
    scales[..., 0] *= np.where(np.linalg.det(linear) < 0, -1, 1)
    rotations = nearest_quaternions(linear / np.where(scales == 0, 1, scales)[..., None, :])
    return np.concatenate((matrices[..., :3, 3], rotations, scales), axis=-1)


def mix_poses(first: Floats, second: Floats, shares: Floats) -> Floats:
    """Poses that lie `shares` `[...]` of the way from `first` to `second`, turning at an even rate."""
    shares = shares[..., None]
    poses = first + (second - first) * shares
    cosines = np.sum(first[..., ROTATION] * second[..., ROTATION], axis=-1, keepdims=True)
    arcs = np.maximum(np.arccos(np.minimum(np.abs(cosines), 1)), 1e-6)
    poses[..., ROTATION] = normalised(
        first[..., ROTATION] * np.sin((1 - shares) * arcs)
        + second[..., ROTATION] * np.copysign(np.sin(shares * arcs), cosines)
    )
    return poses
