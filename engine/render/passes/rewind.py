"""Warps the finished picture while time runs backward."""

from OpenGL import GL

from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import COVERING
from engine.render.shaders import Constants, Program
from engine.render.targets import Picture, Target


class RewindPass:
    """Runs only on the frames that need it."""

    def __init__(self, owner: Owner, constants: Constants) -> None:
        self._program = Program(owner, constants, "screen.vert", "rewind.frag")
        self._screen = Quads(owner)

    def draw(self, target: Target, picture: Picture, strength: float) -> None:
        """Cover `target`."""
        target.bind()
        COVERING.apply()
        self._program.use()
        picture.texture.bind()
        GL.glUniform1f(self._program.at["strength"], strength)
        self._screen.draw()
