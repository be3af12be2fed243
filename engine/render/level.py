"""A level's scenery on the GPU, and the part of it that the camera sees."""

import numpy as np
from OpenGL import GL

from engine.core.arrays import Floats, Ints
from engine.render.buffers import fixed_buffer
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
        self._props_seen = np.zeros(len(prepared.prop_rows), np.bool_)
        for model in prop_models:
            model.copies = 0  # an earlier level may have placed some
        unmoved = fixed_buffer(owner, instance_rows(np.eye(3, 4)[None]))
        self._surfaces = [
            GpuPart(owner, part, tangents, unmoved)
            for part, tangents in zip(prepared.cells.parts, prepared.tangents, strict=True)
        ]
        BufferTexture(owner, Unit.TILE_LAMPS, GL.GL_R32I).store(prepared.lamp_tables.by_tile)
        self._lamp_table = BufferTexture(owner, Unit.LAMP_TABLE, GL.GL_RGBA32F)
        self._lamp_table.store(prepared.lamp_tables.lamps)
        self._lamp_levels: Floats | None = None
        BufferTexture(owner, Unit.LAMP_HORIZONS, GL.GL_R32F).store(prepared.lamp_tables.horizons)

    def dim_lamps(self, levels: Floats | None) -> None:
        """Multiply each lamp's colour by its level, unless that is the array last given."""
        if levels is not self._lamp_levels:
            self._lamp_levels, lamps = levels, self._prepared.lamp_tables.lamps.copy()
            lamps[:, 4:] *= 1 if levels is None else levels[:, None]
            self._lamp_table.store(lamps)

    def surfaces_in(self, sight: Sight) -> list[tuple[GpuPart, Ints, Ints]]:
        """The surfaces that show, each with the arguments of its `draw_runs`."""
        runs = self._prepared.cells.runs_in(sight)
        return [(self._surfaces[number], counts, offsets) for number, counts, offsets in runs]

    def props_in(self, sight: Sight, shadows: bool) -> list[GpuModel]:
        """The models of the props that show, with those copies placed. Only those that changed are uploaded."""
        seen, starts = (
            sight.sees(self._prepared.prop_bounds, or_their_shadows=shadows),
            self._prepared.prop_starts,
        )
        if len(changed := np.flatnonzero(seen != self._props_seen)):
            for kind in set((np.searchsorted(starts, changed, side="right") - 1).tolist()):
                copies = slice(starts[kind], starts[kind + 1])
                self._prop_models[kind].place(self._prepared.prop_rows[copies][seen[copies]])
            self._props_seen = seen
        return [model for model in self._prop_models if model.copies]

    def flames_in(self, sight: Sight) -> Floats:
        """The sprites of the flames and halos that show."""
        return self._prepared.flames[sight.sees(self._prepared.flame_bounds)]
