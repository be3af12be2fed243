"""Draws a sky dome wherever no surface is."""

from functools import cache, partial

from engine.assets.model import Material
from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.materials import Materials
from engine.render.pipeline import BEHIND
from engine.render.shaders import Constants, Program


class SkyPass:
    """It comes after the surfaces, so that only the pixels they leave are shaded. It compiles when first needed."""

    def __init__(self, owner: Owner, constants: Constants, materials: Materials) -> None:
        self._program = cache(partial(Program, owner, constants, "sky.vert", "sky.frag"))
        self._screen, self._materials = Quads(owner), materials

    def draw(self, sky: Material) -> None:
        """Fill the rest of the bound target."""
        BEHIND.apply()
        self._program().use()
        self._materials.bind(self._program(), sky)
        self._screen.draw()
