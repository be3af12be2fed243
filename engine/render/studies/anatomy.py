"""Draws a model's skin weights, edges and normals over it."""

from OpenGL import GL

from engine.render.device import Owner
from engine.render.meshes import GpuModel
from engine.render.model_programs import ModelPrograms
from engine.render.pipeline import GLOWING, SOLID
from engine.render.shaders import Constants
from engine.render.textures import BufferTexture, Unit
from engine.scene.study import Anatomy


class AnatomyPass:
    """It poses and places vertices with the same code as the surfaces do."""

    def __init__(self, owner: Owner, constants: Constants) -> None:
        def programs(*files: str) -> ModelPrograms:
            return ModelPrograms(owner, constants, *(f"anatomy/{file}" for file in files))

        self._weights = programs("weights.vert", "weights.frag")
        self._wireframe = programs("placed.vert", "wireframe.geom", "wireframe.frag")
        self._normals = programs("placed.vert", "normals.geom", "normals.frag")
        self._paints = BufferTexture(owner, Unit.JOINT_PAINTS, GL.GL_RGBA32F)

    def draw(self, models: list[GpuModel], anatomy: Anatomy) -> None:
        """Add it to the bound target, which holds the models' depth."""
        GL.glEnable(GL.GL_POLYGON_OFFSET_FILL)  # each layer wins the depth test against the one beneath
        if anatomy.joint_paints is not None:
            SOLID.apply()
            GL.glPolygonOffset(-0.5, -2)
            self._paints.store(anatomy.joint_paints)
            _draw_whole(self._weights, [model for model in models if model.joint_count])
        GLOWING.apply()
        if anatomy.wireframe:
            GL.glPolygonOffset(-1, -4)
            _draw_whole(self._wireframe, models)
        GL.glDisable(GL.GL_POLYGON_OFFSET_FILL)
        if anatomy.normal_length:
            for program in (self._normals.skinned, self._normals.rigid):
                program.use()
                GL.glUniform1f(program.at["normal_length"], anatomy.normal_length)
            _draw_whole(self._normals, models)


def _draw_whole(programs: ModelPrograms, models: list[GpuModel]) -> None:
    for model in models:
        program = programs.skinned if model.joint_count else programs.rigid
        program.use()
        model.draw(program, None, model.parts)
