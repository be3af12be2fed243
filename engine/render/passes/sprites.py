"""Draws flames, halos, particles and dust."""

from engine.core.arrays import Floats
from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import GLOWING
from engine.render.shaders import Constants, Program


class SpritePass:
    """One draw for all sprites, and one for the dust."""

    def __init__(self, owner: Owner, constants: Constants) -> None:
        self._sprite_program = Program(owner, constants, "sprite.vert", "sprite.frag")
        self._dust_program = Program(owner, constants, "dust.vert", "sprite.frag")
        self._sprites, self._dust = Quads(owner, (4, 4, 1)), Quads(owner)

    def draw(self, sprites: Floats, dust_motes: int) -> None:
        """Blend them into the bound target, in the order given."""
        GLOWING.apply()
        self._sprite_program.use()
        self._sprites.draw_rows(sprites)
        self._dust_program.use()
        self._dust.draw(dust_motes)
