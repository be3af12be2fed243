"""Turns linear light into the picture: bloom, exposure, tone mapping and vignette."""

from OpenGL import GL

from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import COVERING
from engine.render.shaders import Constants, Program
from engine.render.targets import Picture, Target
from engine.render.textures import Unit


class FinishPass:
    """Also stretches from the render scale to the target's size."""

    def __init__(self, owner: Owner, constants: Constants) -> None:
        self._program = Program(owner, constants, "screen.vert", "finish.frag")
        self._screen = Quads(owner)

    def draw(self, target: Target, scene: Picture, bloom: Picture, bloom_share: float) -> None:
        """Cover `target`."""
        target.bind()
        COVERING.apply()
        self._program.use()
        scene.texture.bind()
        bloom.texture.bind(Unit.BLOOM)
        GL.glUniform1f(self._program.at["bloom_share"], bloom_share)
        self._screen.draw()
