"""Draws see-through figures that glow at their outlines."""

from engine.render.device import Owner
from engine.render.materials import Materials
from engine.render.meshes import GpuModel
from engine.render.model_programs import ModelPrograms
from engine.render.pipeline import DEPTH_ONLY, GLOWING
from engine.render.shaders import Constants


class GhostPass:
    """Depth first and then glow, so that only a ghost's nearest skin shows and not the limbs behind it."""

    def __init__(self, owner: Owner, constants: Constants, materials: Materials) -> None:
        self._programs = ModelPrograms(owner, constants, "surface.vert", "ghost.frag")
        self._materials = materials

    def draw(self, ghosts: list[GpuModel]) -> None:
        """Add them to the bound target."""
        if ghosts:
            for pipeline in (DEPTH_ONLY, GLOWING):
                pipeline.apply()
                self._programs.draw(ghosts, self._materials)
