"""A level's scenery on the GPU, and the part of it that the camera sees."""

import numpy as np
from OpenGL import GL

from engine.core.arrays import Floats, Ints
from engine.render.buffers import upload
from engine.render.device import Owner
from engine.render.meshes import GpuModel, GpuPart, instance_rows
from engine.render.prepared_level import PreparedLevel
from engine.render.textures import BufferTexture, Unit
from engine.scene.sight import Sight


class GpuLevel:
    """Uploads a level's surfaces and lamp tables. The tables stay bound until the next level's replace them."""

    def __init__(self, owner: Owner, prepared: PreparedLevel, prop_models: list[GpuModel]) -> None:
        self.scenery, self.beams, self.key_lamps = prepared.scenery, prepared.beams, prepared.key_lamps
        self._prepared, self._prop_models = prepared, prop_models
        unmoved = owner.buffer()
        upload(unmoved, instance_rows(np.eye(3, 4)[None]), GL.GL_STATIC_DRAW)
        self._surfaces = [
            GpuPart(owner, part, tangents, unmoved)
            for part, tangents in zip(prepared.cells.parts, prepared.tangents, strict=True)
        ]
        BufferTexture(owner, Unit.TILE_LAMPS, GL.GL_R32I).store(prepared.lamp_tables.by_tile)
        BufferTexture(owner, Unit.LAMP_TABLE, GL.GL_RGBA32F).store(prepared.lamp_tables.lamps)
        BufferTexture(owner, Unit.LAMP_HORIZONS, GL.GL_R32F).store(prepared.lamp_tables.horizons)

    def surfaces_in(self, sight: Sight) -> list[tuple[GpuPart, Ints, Ints]]:
        """The surfaces that show, each with the arguments of its `draw_runs`."""
        runs = self._prepared.cells.runs_in(sight)
        return [(self._surfaces[number], counts, offsets) for number, counts, offsets in runs]

    def props_in(self, sight: Sight, shadows: bool) -> list[GpuModel]:
        """The models of the props that show, with those copies placed."""
        seen = np.flatnonzero(sight.sees(self._prepared.prop_bounds, or_their_shadows=shadows))
        rows, ends = self._prepared.prop_rows[seen], np.searchsorted(seen, self._prepared.prop_ends)
        first, shown = 0, []
        for model, end in zip(self._prop_models, ends.tolist(), strict=True):
            if end > first:
                model.place(rows[first:end])
                shown.append(model)
            first = end
        return shown

    def flames_in(self, sight: Sight) -> Floats:
        """The sprites of the flames and halos that show."""
        return self._prepared.flames[sight.sees(self._prepared.flame_bounds)]
