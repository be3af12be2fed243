"""Draws the shafts of light that windows throw through dusty air."""

from engine.core.arrays import Floats
from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import GLOWING
from engine.render.shaders import Constants, Program


class ShaftPass:
    """A stack of glowing sheets for each beam."""

    def __init__(self, owner: Owner, constants: Constants, sheets: int) -> None:
        self._program = Program(owner, constants, "shaft.vert", "shaft.frag")
        self._quads, self._sheets = Quads(owner), sheets

    def draw(self, beams_to_world: Floats) -> None:
        """Add them to the bound target."""
        if count := len(beams_to_world):
            GLOWING.apply()
            self._program.use()
            self._program.set_matrices("beam_to_world", beams_to_world)
            self._quads.draw(count * self._sheets)
