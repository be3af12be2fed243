"""Draws text, menus and the HUD, last and always at the window's full resolution."""

import numpy as np
from OpenGL import GL

from engine.core.arrays import Floats
from engine.render.buffers import Quads
from engine.render.counters import counters
from engine.render.device import Owner
from engine.render.pipeline import LAYERED
from engine.render.shaders import Program
from engine.render.targets import Target
from engine.render.textures import Texture, Unit
from engine.scene.overlay import ATLAS_WIDTH, SHAPE, Atlas, Overlay, Shape


class OverlayPass:
    """One draw for each overlay, and more only between washes. Only new shelves of the glyph atlas are uploaded."""

    def __init__(self, owner: Owner) -> None:
        shapes = {shape.name: shape.value for shape in Shape}
        self._program = Program(owner, shapes, "overlay.vert", "overlay.frag")
        self._wash_program = Program(owner, shapes, "overlay.vert", "overlay_wash.frag")
        self._quads = Quads(owner, (4, 4, 4, 4, 4))
        self._texture = Texture(owner, Unit.ATLAS)
        self._texture.smooth_and_clamp()
        self._atlas: Atlas | None = None
        self._rows = self._glyphs = self._settled_rows = 0

    def draw(self, target: Target, overlay: Overlay) -> None:
        """Blend it over `target`."""
        target.bind()
        LAYERED.apply()
        self._draw_layers(target, overlay)

    def _draw_layers(self, target: Target, overlay: Overlay) -> None:
        if overlay.beneath:
            self._draw_layers(target, overlay.beneath)
        if overlay.atlas is not self._atlas or overlay.atlas.count != self._glyphs:
            self._upload(overlay.atlas)
        quads, drawn = overlay.quads, 0
        for wash in np.flatnonzero(quads[:, SHAPE] == Shape.WASH.value):
            self._draw_rows(target, self._program, quads[drawn:wash])
            self._draw_rows(target, self._wash_program, quads[wash : wash + 1])
            drawn = int(wash) + 1
        self._draw_rows(target, self._program, quads[drawn:])

    def _draw_rows(self, target: Target, program: Program, quads: Floats) -> None:
        if len(quads):
            program.use()
            GL.glUniform2f(program.at["pixel_size"], *target.pixel_size)
            self._quads.draw_rows(quads)

    def _upload(self, atlas: Atlas) -> None:
        # Read in this order, since a loading thread may be adding glyphs.
        self._glyphs, settled, bottom, pixels = atlas.count, atlas.shelf_top, atlas.shelf_bottom, atlas.pixels
        if atlas is self._atlas and len(pixels) == self._rows:
            fresh = pixels[self._settled_rows : bottom]
            self._texture.bind()
            place = (0, self._settled_rows, ATLAS_WIDTH, len(fresh))
            GL.glTexSubImage2D(GL.GL_TEXTURE_2D, 0, *place, GL.GL_RED, GL.GL_UNSIGNED_BYTE, fresh)
            counters.uploaded_bytes += fresh.nbytes
        else:
            self._texture.fill(pixels)
        self._atlas, self._rows, self._settled_rows = atlas, len(pixels), settled
