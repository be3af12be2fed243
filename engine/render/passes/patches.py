"""Brightens the floor where beams land, for the preset whose surfaces are not lit by them."""

from OpenGL import GL

from engine.core.arrays import Floats
from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import GLOWING
from engine.render.shaders import Program

COATS = 2  # an 8-bit target lets each at most double what is under it


class PatchPass:
    """Each coat adds a share of the colour that is already there."""

    def __init__(self, owner: Owner) -> None:
        self._program = Program(owner, {"PATCH_COATS": COATS}, "patch.vert", "patch.frag")
        self._quads = Quads(owner)

    def draw(self, beams_to_world: Floats) -> None:
        """Blend them into the bound target."""
        if count := len(beams_to_world):
            GLOWING.apply()
            GL.glBlendFunc(GL.GL_DST_COLOR, GL.GL_ONE)
            self._program.use()
            self._program.set_matrices("beam_to_world", beams_to_world)
            self._quads.draw(count * COATS)
