"""The target that a probed frame is drawn into."""

from OpenGL import GL
from OpenGL.raw.GL.VERSION.GL_1_0 import glTexImage2D  # the wrapped call knows no packed depth and stencil

from engine.render.device import Owner
from engine.render.targets import Picture, Size, Target
from engine.render.textures import Texture, Unit

_EVERY_BIT = 0xFF


class Plate(Target):
    """Unlike a game's targets, its depth can be read, and it has a stencil in which to count overdraw."""

    def __init__(self, owner: Owner, size: Size, samples: int) -> None:
        super().__init__(size, owner.framebuffer())
        self.bind()
        self.label("probed light")
        samples = samples if samples > 1 else 0  # a driver may round 1 up to 4
        self._add_storage(owner, GL.GL_COLOR_ATTACHMENT0, GL.GL_RGBA16F, samples)
        self._add_storage(owner, GL.GL_DEPTH_STENCIL_ATTACHMENT, GL.GL_DEPTH24_STENCIL8, samples)
        self.resolved = Picture(owner, size, GL.GL_RGBA16F)
        self.resolved.label("probed light, resolved")
        self.depth = Texture(owner, Unit.SOURCE)
        self.depth.smooth_and_clamp()
        empty = (0, GL.GL_DEPTH_STENCIL, GL.GL_UNSIGNED_INT_24_8, None)
        glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_DEPTH24_STENCIL8, *size, *empty)
        GL.glFramebufferTexture(GL.GL_FRAMEBUFFER, GL.GL_DEPTH_STENCIL_ATTACHMENT, self.depth.name, 0)

    def resolve(self) -> None:
        """Fill `resolved` and `depth` from the samples."""
        self.copy_to(self.resolved)
        GL.glBlitFramebuffer(0, 0, *self.size, 0, 0, *self.size, GL.GL_DEPTH_BUFFER_BIT, GL.GL_NEAREST)

    def start_counting(self) -> None:
        """From now on, each fragment that passes the depth test adds one to its pixel's stencil."""
        self.bind()
        GL.glClear(GL.GL_STENCIL_BUFFER_BIT)
        GL.glEnable(GL.GL_STENCIL_TEST)
        GL.glStencilFunc(GL.GL_ALWAYS, 0, _EVERY_BIT)
        GL.glStencilOp(GL.GL_KEEP, GL.GL_KEEP, GL.GL_INCR)

    def draw_only_where_counted(self, least: int) -> None:
        """Keep draws to the pixels that were counted at least that often, and count no more."""
        GL.glStencilFunc(GL.GL_LEQUAL, least, _EVERY_BIT)
        GL.glStencilOp(GL.GL_KEEP, GL.GL_KEEP, GL.GL_KEEP)

    def stop_counting(self) -> None:
        """Leave the stencil out of every draw."""
        GL.glDisable(GL.GL_STENCIL_TEST)
