"""Draws what plain surfaces leave out: two-sided faces, emission, cut-outs, lines and glass."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from OpenGL import GL

from engine.render.depth_order import DepthOrder
from engine.render.device import Owner
from engine.render.materials import Materials
from engine.render.meshes import GpuModel, GpuPart
from engine.render.model_programs import ModelPrograms
from engine.render.pipeline import GLOWING, SOLID
from engine.render.shaders import Constants
from engine.scene.scene import Scene

NEARLY_SOLID = 0.98  # from this opacity up, a pixel hides what is behind it whatever the order of drawing
LINE_DEPTH = 1 - 2e-5  # brings a line just in front of the face that it lies on


class SpecialSurfacePass:
    """First whatever is solid, then the rest from far to near. Its shaders compile when first needed."""

    def __init__(
        self, owner: Owner, constants: Constants, files: tuple[str, str], materials: Materials
    ) -> None:
        self._programs = cache(partial(ModelPrograms, owner, {**constants, "SPECIAL": True}, *files))
        self._depth_order = cache(DepthOrder)
        self._materials = materials

    def draw(self, models: list[GpuModel], scene: Scene) -> None:
        """Add the models' special parts to the bound target, which holds the plain surfaces."""
        SOLID.apply()
        for model in models:
            solid = [
                (part, None)
                for part in model.special
                if part.material.opacity_map or part.material.opacity >= _solid_from(part)
            ]
            self._draw(model, solid, scene, blending=False)
            GL.glDepthRange(0, LINE_DEPTH)
            self._draw(model, [(part, None) for part in model.lines], scene, blending=False)
            GL.glDepthRange(0, 1)
        GLOWING.apply()
        eye = scene.camera.eye
        for model in sorted(models, key=lambda model: -np.linalg.norm(model.instances[0, 3:12:4] - eye)):
            self._draw(model, self._depth_order(model).runs(eye), scene, blending=True)

    def _draw(
        self, model: GpuModel, runs: Sequence[tuple[GpuPart, range | None]], scene: Scene, blending: bool
    ) -> None:
        if not runs:
            return
        program = self._programs().skinned if model.joint_count else self._programs().rigid
        program.use()
        self._materials.forget_binding()
        GL.glUniform2i(program.at["grid_size"], *scene.scenery.walls.shape[::-1])
        GL.glUniform1i(program.at["blending"], blending)
        for part, triangles in runs:
            material = part.material
            at_black = material.opacity_at_black if material.opacity_map else material.opacity
            GL.glUniform3f(program.at["material_emission"], *material.emission)
            GL.glUniform2f(program.at["material_opacity"], at_black, material.opacity)
            GL.glUniform1f(program.at["solid_from"], _solid_from(part))
            model.draw(program, self._materials, [part], triangles)


def _solid_from(part: GpuPart) -> float:
    return NEARLY_SOLID if part.material.cutoff is None else part.material.cutoff
