"""A level's scenery on the GPU, and the part of it that the camera sees."""

import numpy as np
from OpenGL import GL

from engine.assets.model import Material, Model
from engine.core.arrays import Floats, Ints
from engine.render.beams import Beams
from engine.render.buffers import upload
from engine.render.cells import Cells
from engine.render.device import Owner
from engine.render.key_lamps import KeyLamps
from engine.render.lamp_tables import LampTables
from engine.render.meshes import GpuModel, GpuPart, instance_rows
from engine.render.quality import Quality
from engine.render.textures import BufferTexture, Unit
from engine.scene.scenery import Lamp, Props, Scenery
from engine.scene.sight import Sight, cylinders_around
from engine.scene.sprites import Shape, sprites

_FLAME_BRIGHTNESS, _HALO_BRIGHTNESS = 9.0, 0.3
_HALO_PER_FLAME = 4.0  # the halo's radius, in flame heights


def materials_of(scenery: Scenery) -> list[Material]:
    """Every material that the level shows."""
    models = [Model(scenery.surfaces), *(props.model for props in scenery.props)]
    return [part.material for model in models for part in model.parts]


class GpuLevel:
    """Uploads a scenery, and after `cull` lists what of it to draw."""

    def __init__(self, owner: Owner, scenery: Scenery, quality: Quality) -> None:
        self.scenery = scenery
        self.beams, self.key_lamps = Beams(scenery.beams), KeyLamps(scenery.lamps)
        self._flames, self._flame_bounds = _flames_of(scenery.lamps)

        self._cells = Cells(scenery.surfaces)
        unmoved = owner.buffer()
        upload(unmoved, instance_rows(np.eye(3, 4)[None]), GL.GL_STATIC_DRAW)
        self._surfaces = [GpuPart(owner, part, unmoved) for part in self._cells.parts]

        props = sorted(scenery.props, key=lambda kind: kind.model.parts[0].material.name)
        self._prop_models = [GpuModel(owner, kind.model) for kind in props]
        self._prop_rows = instance_rows(
            np.concatenate([np.empty((0, 3, 4)), *(kind.transforms for kind in props)])
        )
        self._prop_bounds = np.concatenate([np.empty((0, 5), np.float32), *map(_bounds_of, props)])
        self._prop_ends = np.cumsum([len(kind.transforms) for kind in props], dtype=np.intp)

        tables = LampTables(scenery, quality.lamps_per_tile)
        BufferTexture(owner, Unit.TILE_LAMPS, GL.GL_R32I).store(tables.by_tile)
        BufferTexture(owner, Unit.LAMP_TABLE, GL.GL_RGBA32F).store(tables.lamps)
        BufferTexture(owner, Unit.LAMP_HORIZONS, GL.GL_R32F).store(tables.horizons)

    def surfaces_in(self, sight: Sight) -> list[tuple[GpuPart, Ints, Ints]]:
        """The surfaces that show, each with the arguments of its `draw_runs`."""
        return [(self._surfaces[number], *runs) for number, *runs in self._cells.runs_in(sight)]

    def props_in(self, sight: Sight, shadows: bool) -> list[GpuModel]:
        """The models of the props that show, with those copies placed."""
        seen = np.flatnonzero(sight.sees(self._prop_bounds, or_their_shadows=shadows))
        rows, first, shown = self._prop_rows[seen], 0, []
        for model, end in zip(
            self._prop_models, np.searchsorted(seen, self._prop_ends).tolist(), strict=True
        ):
            if end > first:
                model.place(rows[first:end])
                shown.append(model)
            first = end
        return shown

    def flames_in(self, sight: Sight) -> Floats:
        """The sprites of the flames and halos that show."""
        return self._flames[sight.sees(self._flame_bounds)]


def _bounds_of(props: Props) -> Floats:
    positions = np.concatenate([part.mesh.positions for part in props.model.parts])
    low, high = positions.min(axis=0), positions.max(axis=0)
    middles = props.transforms @ np.append((low + high) / 2, 1)
    extents = np.abs(props.transforms[:, :, :3]) @ ((high - low) / 2)
    return cylinders_around(middles - extents, middles + extents)


def _flames_of(lamps: tuple[Lamp, ...]) -> tuple[Floats, Floats]:
    rows = np.reshape([(*lamp.position, *lamp.colour, lamp.flame) for lamp in lamps if lamp.flame], (-1, 7))
    positions, heights = rows[:, :3], rows[:, 6]
    hues = rows[:, 3:6] / rows[:, 3:6].max(axis=1, keepdims=True, initial=1e-6)
    flames = np.concatenate((
        sprites(Shape.HALO, positions, heights * _HALO_PER_FLAME, hues * _HALO_BRIGHTNESS, 0),
        sprites(Shape.FLAME, positions, heights * 0.6, hues * _FLAME_BRIGHTNESS, 0),
    ))  # fmt: skip
    return flames, np.ascontiguousarray(flames[:, [0, 1, 2, 3, 3]])
