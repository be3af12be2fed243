"""Measuring a model, posed or not, with no GL."""

from typing import Any

import numpy as np

from engine.anim.animator import Animator
from engine.assets.model import Mesh, Model
from engine.core.arrays import Floats

SWEPT_MOMENTS = 7


def posed_positions(mesh: Mesh, palette: Floats) -> Floats:
    """Where a skinned mesh's vertices `[v, 3]` go under one palette `[rows, 3, 4]`, as the shader finds."""
    if mesh.joints is None or mesh.weights is None:
        raise ValueError("the mesh has no skin")
    matrices = np.zeros((len(mesh.positions), 3, 4), np.float32)
    for weights, rows in zip(mesh.weights.T, mesh.joints.T, strict=True):
        if weights.any():
            matrices += weights[:, None, None] * palette[rows]
    return np.einsum("vij,vj->vi", matrices[..., :3], mesh.positions) + matrices[..., 3]


def swept_points(model: Model, clip: int = 0) -> Floats:
    """Points `[n, 3]` whose box holds the model at moments all through a clip. With no mesh, its joints'."""
    meshes = [part.mesh for part in (*model.parts, *model.lines)]
    if not model.skeleton:
        return np.concatenate([mesh.positions for mesh in meshes])
    animator = Animator(model.skeleton, model.clips)
    times = np.linspace(0, model.clips[clip].duration, SWEPT_MOMENTS) if model.clips else np.zeros(1)
    if not meshes:
        return np.concatenate([animator.joint_places(clip, time)[..., 3] for time in times])
    return np.concatenate(
        [posed_positions(mesh, palette) for palette in animator.play(clip, times) for mesh in meshes]
    )


def clip_at(model: Model, time: float) -> tuple[int, float]:
    """The clip that plays `time` seconds into the file's timeline, and the seconds since it began.

    With no clips the index is 0, which an `Animator` then takes for the rest pose.
    """
    starts = [clip.start for clip in model.clips] or [0.0]
    start = max((start for start in starts if start <= time), default=min(starts))
    return starts.index(start), time - start


def model_info(model: Model, time: float | None = None) -> dict[str, Any]:
    """The model's triangles, skin joints, duration, size and warnings, ready for JSON.

    The size is of the meshes as written, or as posed `time` seconds into the file's timeline.
    """
    positions = [part.mesh.positions for part in model.parts]
    if time is not None and model.skeleton:
        clip, seconds = clip_at(model, time)
        palette = Animator(model.skeleton, model.clips).play(clip, [seconds])[0]
        positions = [posed_positions(part.mesh, palette) for part in model.parts]
    return {
        "triangles": sum(len(part.mesh.triangles) for part in model.parts),
        "joints": model.skeleton.skin_joint_count if model.skeleton else 0,
        "duration": round(model.last_key, 5),
        "size": np.ptp(np.concatenate(positions or [np.zeros((1, 3))], dtype=float), axis=0).tolist(),
        "warnings": list(model.warnings),
    }
