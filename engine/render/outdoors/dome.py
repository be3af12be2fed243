"""Draws the sky wherever no surface is: the dome with its clouds, then the stars, the sun and the moon."""

from OpenGL import GL

from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import BEHIND, GLOWING
from engine.render.shaders import Constants, Program
from engine.render.textures import Texture, Unit
from engine.scene.outdoors.firmament import cloud_map, stars


class DomePass:
    """It comes after the surfaces, so that only the pixels they leave are shaded."""

    def __init__(self, owner: Owner, constants: Constants) -> None:
        self._dome_program = Program(owner, constants, "sky.vert", "outdoors/dome.frag")
        self._star_program = Program(owner, constants, "outdoors/star.vert", "outdoors/star.frag")
        self._orb_program = Program(owner, constants, "outdoors/orb.vert", "outdoors/orb.frag")
        self._screen, self._star_quads, self._stars = Quads(owner), Quads(owner, (3, 3)), stars()
        clouds = Texture(owner, Unit.CLOUD_MAP)
        clouds.fill(cloud_map())
        clouds.smooth_and_clamp()
        clouds.wrap("repeat", "repeat")

    def draw(self, starry: bool, pixel_size: tuple[float, float]) -> None:
        """Fill the rest of the bound target."""
        BEHIND.apply()
        self._dome_program.use()
        self._screen.draw()
        GLOWING.apply()
        if starry:
            self._star_program.use()
            GL.glUniform2f(self._star_program.at["pixel_size"], *pixel_size)
            self._star_quads.draw_rows(self._stars)
        self._orb_program.use()
        self._screen.draw(2)
