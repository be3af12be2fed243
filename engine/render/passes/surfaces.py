"""Draws every plain, solid surface, lit."""

from OpenGL import GL

from engine.render.device import Owner
from engine.render.draw_list import DrawList
from engine.render.materials import Materials
from engine.render.model_programs import ModelPrograms
from engine.render.pipeline import SOLID
from engine.render.shaders import Constants
from engine.render.targets import Target
from engine.scene.scenery import Scenery, Vector


class SurfacePass:
    """Characters first, then furniture, then the rooms: roughly near to far, so few pixels are shaded twice."""

    def __init__(
        self, owner: Owner, constants: Constants, files: tuple[str, str], materials: Materials
    ) -> None:
        self.programs = ModelPrograms(owner, {**constants, "SPECIAL": False}, *files)
        self._materials = materials

    def draw(self, target: Target, scenery: Scenery, draw_list: DrawList, background: Vector) -> None:
        """Clear `target` and draw into it."""
        target.bind()
        SOLID.apply()
        GL.glClearColor(*background, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        rows, columns = scenery.walls.shape
        self.programs.draw(
            draw_list.solids,
            self._materials,
            lambda program: GL.glUniform2i(program.at["grid_size"], columns, rows),
        )
        GL.glFlush()  # a software rasteriser can start on those while the rooms' vertices are shaded
        for part, index_counts, byte_offsets in draw_list.surfaces:
            self._materials.bind(self.programs.rigid, part.material)
            part.draw_runs(index_counts, byte_offsets)
