"""Draws text and the HUD, last and always at the window's full resolution."""

from OpenGL import GL

from engine.render.buffers import Quads
from engine.render.device import Owner
from engine.render.pipeline import LAYERED
from engine.render.shaders import Program
from engine.render.targets import Target
from engine.render.textures import Texture, Unit
from engine.scene.overlay import Overlay


class OverlayPass:
    """One draw for all quads. The glyph atlas is uploaded again only when it has changed."""

    def __init__(self, owner: Owner) -> None:
        self._program = Program(owner, {}, "overlay.vert", "overlay.frag")
        self._quads = Quads(owner, (4, 4, 4, 1))
        self._atlas = Texture(owner, Unit.ATLAS)
        self._atlas.smooth_and_clamp()
        self._atlas_version: int | None = None

    def draw(self, target: Target, overlay: Overlay) -> None:
        """Blend it over `target`."""
        if overlay.atlas_version != self._atlas_version:
            self._atlas.fill(overlay.atlas)
            self._atlas_version = overlay.atlas_version
        target.bind()
        LAYERED.apply()
        self._program.use()
        GL.glUniform2f(self._program.at["pixel_size"], *target.pixel_size)
        self._quads.draw_rows(overlay.quads)
