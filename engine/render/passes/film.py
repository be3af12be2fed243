"""Draws a film's frame as large as it fits, between black bars."""

from OpenGL import GL

from engine.core.arrays import Bytes
from engine.render.device import Owner
from engine.render.pipeline import COVERING
from engine.render.targets import Picture, Size, Target


class FilmPass:
    """It needs no shader: one copy between framebuffers scales the frame and turns it upright."""

    def __init__(self, owner: Owner, size: Size) -> None:
        self._frame = Picture(owner, size)

    def draw(self, target: Target, pixels: Bytes) -> None:
        """`pixels` are contiguous RGBA `[y, x, 4]`, from the top."""
        frame, (width, height) = self._frame, target.size
        frame.texture.bind()
        GL.glTexSubImage2D(GL.GL_TEXTURE_2D, 0, 0, 0, *frame.size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)
        target.bind()
        COVERING.apply()
        GL.glClearColor(0, 0, 0, 0)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        scale = min(width / frame.size[0], height / frame.size[1])
        left, bottom = round((width - scale * frame.size[0]) / 2), round((height - scale * frame.size[1]) / 2)
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, frame.name)
        upright = left, height - bottom, width - left, bottom
        GL.glBlitFramebuffer(0, 0, *frame.size, *upright, GL.GL_COLOR_BUFFER_BIT, GL.GL_LINEAR)
