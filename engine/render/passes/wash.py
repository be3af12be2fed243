"""Floods the finished picture with a colour, from the edges in."""

from OpenGL import GL

from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import LAYERED
from engine.render.shaders import Program
from engine.render.targets import Target


class WashPass:
    """Runs only on the frames that need it."""

    def __init__(self, owner: Owner) -> None:
        self._program = Program(owner, {}, "screen.vert", "wash.frag")
        self._screen = Quads(owner)

    def draw(self, target: Target, wash: tuple[float, float, float, float]) -> None:
        """Blend it over `target`."""
        target.bind()
        LAYERED.apply()
        self._program.use()
        GL.glUniform4f(self._program.at["wash_display"], *wash)
        self._screen.draw()
