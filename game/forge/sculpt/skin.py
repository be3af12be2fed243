"""Skin weights: by nearness to the bones that a piece names, then evened out along the surface."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from engine.core.arrays import Floats, Ints
from game.forge.sculpt.forms import Form
from game.forge.sculpt.meshing import Surface
from game.forge.sculpt.shapes import transform, unit

INFLUENCES = 4
FALLOFF = 0.016  # a bone's pull falls to 1/e for each such length that it is further than the nearest
MIDLINE = 0.004  # the width over which a left or right bone's pull dies on crossing x = 0
FACING_PENALTY = 0.06  # skin that faces a bone is not wrapped round it, and counts as this much further off
SMOOTHING_PASSES = 40


@dataclass(frozen=True, eq=False)
class Bone:
    """A capsule of flesh that one joint moves. Left and right bones share a name."""

    name: str
    joint: int
    start: Floats
    end: Floats
    radius: float
    side: int = 0  # 1 or -1 keeps it to that sign of x


def weigh(form: Form, surface: Surface, bones: Sequence[Bone]) -> Floats:
    """The pull `[v, bones]` of each bone on each vertex of a form's finest surface.

    Smoothing runs along edges and never across a gap, so an arm does not drag the ribs beside it.
    """
    points, owners = transform(form.placement, surface.positions), form.owners(surface.positions)
    normals = unit(surface.normals() @ form.placement[:3, :3].T)
    pulls = np.zeros((len(points), len(bones)))
    for column, bone in enumerate(bones):
        allowed = np.array([bone.name in (piece.bones or form.bones) for piece in form.pieces])[owners]
        pulls[allowed, column] = _pull(bone, points[allowed], normals[allowed], MIDLINE + form.drape / 4)
    pulls /= pulls.sum(axis=1, keepdims=True)
    for name, mask in form.pins.items():
        pinned = np.array([bone.name == name for bone in bones])
        pulls += (pinned - pulls) * mask(surface.positions)[:, None]
    given = np.zeros_like(pulls)
    for joint, mask in form.shares.items():
        given[:, [bone.joint for bone in bones].index(joint)] = mask(surface.positions)
    pulls = pulls * (1 - given.sum(axis=1, keepdims=True)) + given

    used = pulls.any(axis=0)
    shares, neighbours = pulls[:, used].astype(np.float32), surface.neighbours()
    for _ in range(SMOOTHING_PASSES):
        shares = neighbours @ shares
    pulls[:, used] = shares
    return pulls


def _pull(bone: Bone, points: Floats, normals: Floats, midline: float) -> Floats:
    run = bone.end - bone.start
    along = ((points - bone.start) @ run / (run @ run)).clip(0, 1)
    offsets = points - bone.start - along[:, None] * run
    facing = (-unit(offsets) * normals).sum(axis=1).clip(0)
    gaps = np.linalg.norm(offsets, axis=1) - bone.radius + FACING_PENALTY * facing
    return np.exp(-gaps / FALLOFF) * (expit(bone.side * points[:, 0] / midline) if bone.side else 1)


def strongest(pulls: Floats, bones: Sequence[Bone]) -> tuple[Ints, Floats]:
    """The joints and weights `[v, INFLUENCES]` of the hardest pulls, heaviest first and adding up to 1."""
    by_joint = pulls @ np.eye(max(INFLUENCES, *(bone.joint + 1 for bone in bones)))[[b.joint for b in bones]]
    joints = np.argsort(-by_joint, axis=1, kind="stable")[:, :INFLUENCES]
    weights = np.take_along_axis(by_joint, joints, axis=1)
    weights[weights < 0.02] = 0
    return joints.astype(np.uint16), (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
