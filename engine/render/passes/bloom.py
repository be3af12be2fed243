"""Spreads light over its neighbourhood, as a lens does."""

from OpenGL import GL

from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import COVERING, LAYERED
from engine.render.shaders import Constants, Program
from engine.render.targets import Picture

WIDER_SHARE = 0.6  # of each size's blur that comes from the smaller, wider one


class BloomPass:
    """Blurs down a chain of halved pictures, then blends each back into the one above."""

    def __init__(self, owner: Owner, constants: Constants) -> None:
        self._program = Program(owner, constants, "screen.vert", "bloom.frag")
        self._screen = Quads(owner)

    def draw(self, scene: Picture, chain: list[Picture]) -> None:
        """Leave the bloom of `scene` in the first and largest of `chain`."""
        self._program.use()
        COVERING.apply()
        for source, smaller in zip([scene, *chain], chain, strict=False):
            self._blur(source, smaller)
        LAYERED.apply()
        GL.glBlendColor(0, 0, 0, WIDER_SHARE)
        GL.glBlendFunc(GL.GL_CONSTANT_ALPHA, GL.GL_ONE_MINUS_CONSTANT_ALPHA)
        for source, larger in zip(chain[::-1], chain[-2::-1], strict=False):
            self._blur(source, larger)

    def _blur(self, source: Picture, target: Picture) -> None:
        target.bind()
        source.texture.bind()
        self._screen.draw()
