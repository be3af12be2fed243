"""All the work on a level's scenery that needs no GL, so that it can be done on another thread."""

import numpy as np

from engine.core.arrays import Floats
from engine.render.beams import Beams
from engine.render.cells import Cells
from engine.render.key_lamps import KeyLamps
from engine.render.lamp_tables import LampTables
from engine.render.meshes import instance_rows
from engine.render.quality import Quality
from engine.render.tangents import tangents_of
from engine.scene.scenery import Lamp, Props, Scenery
from engine.scene.sight import cylinders_around
from engine.scene.sprites import Shape, sprites

_FLAME_BRIGHTNESS, _HALO_BRIGHTNESS = 9.0, 0.3
_HALO_PER_FLAME = 4.0  # the halo's radius, in flame heights


class PreparedLevel:
    """A scenery as the tables that culling and the shaders read."""

    def __init__(self, scenery: Scenery, quality: Quality) -> None:
        self.scenery = scenery
        self.cells = Cells(scenery.surfaces)
        self.tangents = [tangents_of(part.mesh) for part in self.cells.parts]
        self.lamp_tables = LampTables(scenery, quality.lamps_per_tile)
        self.beams, self.key_lamps = Beams(scenery.beams), KeyLamps(scenery.lamps)
        self.flames, self.flame_bounds = _flames_of(scenery.lamps)

        # In order of material, so that props which share one are drawn with no binding between them.
        props = sorted(scenery.props, key=lambda kind: kind.model.parts[0].material.name)
        self.prop_models = [kind.model for kind in props]
        self.prop_rows = instance_rows(
            np.concatenate([np.empty((0, 3, 4)), *(kind.transforms for kind in props)])
        )
        self.prop_bounds = np.concatenate([np.empty((0, 5), np.float32), *map(_bounds_of, props)])
        self.prop_starts = np.cumsum([0, *(len(kind.transforms) for kind in props)])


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
