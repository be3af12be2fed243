"""Draws a flat picture wherever no surface is."""

from functools import cache, partial

from OpenGL import GL

from engine.assets.model import Material
from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.materials import Materials
from engine.render.pipeline import BEHIND
from engine.render.shaders import Constants, Program
from engine.scene.backdrop import Backdrop


class BackdropPass:
    """It comes after the surfaces, so that only the pixels they leave are shaded. It compiles when first needed."""

    def __init__(self, owner: Owner, constants: Constants, materials: Materials) -> None:
        self._program = cache(partial(Program, owner, constants, "backdrop.vert", "backdrop.frag"))
        self._screen, self._materials = Quads(owner), materials
        self._uploaded: Material | None = None

    def draw(self, backdrop: Backdrop) -> None:
        """Fill the rest of the bound target."""
        if backdrop.material is not self._uploaded:
            self._materials.prefetch([backdrop.material])
            self._materials.upload_prefetched()
            self._materials.forget_binding()
            self._uploaded = backdrop.material
        BEHIND.apply()
        (program := self._program()).use()
        self._materials.bind(program, backdrop.material)
        GL.glUniform3f(program.at["backdrop_light"], *backdrop.light)
        GL.glUniform4f(program.at["shown_part"], *backdrop.middle, *backdrop.span)
        GL.glUniform1f(program.at["falloff"], backdrop.falloff)
        self._screen.draw()
