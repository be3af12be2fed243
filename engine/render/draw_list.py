"""What is left to draw once a scene has been culled and uploaded. The passes read it."""

from dataclasses import dataclass

from engine.core.arrays import Floats, Ints
from engine.render.meshes import GpuModel, GpuPart


@dataclass(frozen=True)
class DrawList:
    """Models have their copies placed. Surfaces come with the arguments of their `draw_runs`."""

    solids: list[GpuModel]
    ghosts: list[GpuModel]
    casters: list[GpuModel]  # the solids that cast shadows
    surfaces: list[tuple[GpuPart, Ints, Ints]]
    sprites: Floats
    settled: list[GpuModel]  # the casters that seldom move
