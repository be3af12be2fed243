"""Puts a model's see-through triangles in order from far to near, so that each blends over those behind."""

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.render.meshes import GpuModel, GpuPart

MOST_RUNS = 128  # draw calls for one model; past that, materials take turns in slabs of like depth


class DepthOrder:
    """Sorts by the triangles' centres on the model's first copy, again only when that or the eye has moved.

    No one order suits several copies, so they keep whichever it has.
    """

    def __init__(self, model: GpuModel) -> None:
        self._model = model
        self._parts = [
            part for part in model.special if not part.material.is_opaque and part.material.cutoff is None
        ]
        self._runs: list[tuple[GpuPart, range]] = []
        self._sorted_for = b""
        if self._parts:
            meshes = [part.mesh for part in self._parts]
            centres = np.concatenate([mesh.positions[mesh.triangles].mean(axis=1) for mesh in meshes])
            self._centres = np.column_stack((centres, np.ones(len(centres), np.float32)))
            self._owners = np.repeat(np.arange(len(meshes)), [len(mesh.triangles) for mesh in meshes])
            self._palette_rows = np.concatenate(  # each triangle goes with its first corner's heaviest joint
                [
                    np.zeros(len(mesh.triangles), int)
                    if mesh.joints is None
                    else mesh.joints[mesh.triangles[:, 0], 0]
                    for mesh in meshes
                ]
            )

    def runs(self, eye: Floats) -> list[tuple[GpuPart, range]]:
        """Each part's triangles to draw, in turn. Their index buffers are reordered to match."""
        if self._parts and (self._model.copies == 1 or not self._runs):
            instances, palettes = self._model.instances, self._model.palettes
            place = instances[0, :12].reshape(3, 4)
            from_eye = place[:, :3] @ (
                np.eye(3, 4, dtype=np.float32)[None] if palettes is None else palettes[0]
            )
            from_eye[..., 3] += place[:, 3] - eye
            if from_eye.tobytes() != self._sorted_for:
                self._sorted_for = from_eye.tobytes()
                self._sort(np.argsort(-self._squared_distances(from_eye)))
        return self._runs

    def _squared_distances(self, from_eye: Floats) -> Floats:
        if len(from_eye) == 1:
            offsets = self._centres @ from_eye[0].T
        else:
            offsets = np.einsum("tij,tj->ti", from_eye[self._palette_rows], self._centres)
        return np.einsum("ti,ti->t", offsets, offsets)

    def _sort(self, far_to_near: Ints) -> None:
        owners = self._owners[far_to_near]
        for number, part in enumerate(self._parts):
            part.reorder(far_to_near[owners == number] - np.searchsorted(self._owners, number))
        slabs = np.split(owners, np.flatnonzero(np.diff(owners))[:MOST_RUNS] + 1)
        if len(slabs) > MOST_RUNS:
            slabs = np.array_split(owners, max(MOST_RUNS // len(self._parts), 1))
        self._runs, drawn = [], [0] * len(self._parts)
        for slab in slabs:
            for number, count in zip(*np.unique(slab, return_counts=True), strict=True):
                self._runs.append((self._parts[number], range(drawn[number], drawn[number] + count)))
                drawn[number] += count
