"""Uploads the copies of all of a frame's batches together, since each array operation and GL call has a fixed cost."""

import numpy as np
from OpenGL import GL

from engine.core.arrays import Floats
from engine.render.device import Owner
from engine.render.meshes import GpuModel, instance_rows
from engine.render.textures import BufferTexture, Unit
from engine.scene.batch import Batch

Placing = tuple[GpuModel, Batch]


class Placer:
    """Keeps one table of every copy's pose, bound to its unit for good."""

    def __init__(self, owner: Owner) -> None:
        self._palettes = BufferTexture(owner, Unit.PALETTES, GL.GL_RGBA32F)

    def place(self, placings: list[Placing]) -> None:
        """Give each model its batch's copies and poses."""
        if plain := [placing for placing in placings if not placing[0].has_dyes]:
            _share_out(_rows_of(plain), plain)
        if dyed := [placing for placing in placings if placing[0].has_dyes]:
            _share_out(np.concatenate((_rows_of(dyed), _dye_shifts_of(dyed)), axis=1), dyed)
        posed, first_joint = [], 0
        for model, batch in placings:
            model.pose(palettes := batch.palettes, first_joint)
            if palettes is not None:
                posed.append(palettes)
                first_joint += len(palettes) * model.joint_count
        if posed:
            self._palettes.store(*posed)


def _rows_of(placings: list[Placing]) -> Floats:
    transforms = np.concatenate([batch.transforms for _, batch in placings])
    return instance_rows(transforms, np.concatenate([batch.tints for _, batch in placings]))


def _dye_shifts_of(placings: list[Placing]) -> Floats:
    dyes = [np.ones((len(batch.tints), 3, 3)) if batch.dyes is None else batch.dyes for _, batch in placings]
    return np.concatenate(dyes, dtype=np.float32).reshape(-1, 9) - 1


def _share_out(rows: Floats, placings: list[Placing]) -> None:
    start = 0
    for model, batch in placings:
        model.place(rows[start : start + len(batch.transforms)])
        start += model.copies
