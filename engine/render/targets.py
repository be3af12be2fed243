"""Framebuffers to draw into."""

import numpy as np
from OpenGL import GL

from engine.core.arrays import Bytes
from engine.render import labels
from engine.render.device import Owner
from engine.render.textures import Texture, Unit
from engine.scene.study import Area

Size = tuple[int, int]

_NO_DEPTHS = 0, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT, None  # the last arguments of a call that only makes room


class Target:
    """A framebuffer and its size in pixels. With no name, the window's own."""

    def __init__(self, size: Size, name: int = 0) -> None:
        self.size, self.name = size, name

    @property
    def pixel_size(self) -> tuple[float, float]:
        """A pixel's width and height in clip space."""
        return 2 / self.size[0], 2 / self.size[1]

    def bind(self) -> None:
        """Send draws here."""
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.name)
        GL.glViewport(0, 0, *self.size)

    def narrow_to(self, area: Area) -> None:
        """Send draws to a part of it, until it is bound again."""
        left, top, width, height = area
        shares = (left, 1 - top - height, width, height)
        GL.glViewport(*(round(share * side) for share, side in zip(shares, self.size * 2, strict=True)))

    def label(self, text: str) -> None:
        """Name it for debuggers."""
        labels.name_framebuffer(self.name, text)

    def copy_to(self, other: "Target") -> None:
        """Copy the colours, averaging samples or stretching as needed."""
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, self.name)
        GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, other.name)
        stretch = GL.GL_NEAREST if other.size == self.size else GL.GL_LINEAR
        GL.glBlitFramebuffer(0, 0, *self.size, 0, 0, *other.size, GL.GL_COLOR_BUFFER_BIT, stretch)

    def read(self) -> Bytes:
        """The picture as `[y, x, 3]`, top row first. This waits for the GPU."""
        pixels = np.empty((*self.size[::-1], 4), np.uint8)
        self.bind()
        GL.glReadPixels(0, 0, *self.size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)
        return pixels[::-1, :, :3]

    def _add_storage(self, owner: Owner, attachment: int, stored: int, samples: int) -> None:
        storage = owner.renderbuffer()
        GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, storage)
        GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, samples, stored, *self.size)
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, storage)


class Picture(Target):
    """A target whose colours a later pass can read as a texture."""

    def __init__(self, owner: Owner, size: Size, stored: int = GL.GL_RGBA8, depth: bool = False) -> None:
        super().__init__(size, owner.framebuffer())
        self.bind()
        self.texture = Texture(owner, Unit.SOURCE)
        self.texture.smooth_and_clamp()
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, stored, *size, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, None)
        GL.glFramebufferTexture(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, self.texture.name, 0)
        if depth:
            self._add_storage(owner, GL.GL_DEPTH_ATTACHMENT, GL.GL_DEPTH_COMPONENT24, 0)

    def label(self, text: str) -> None:
        """Name it, and its texture, for debuggers."""
        super().label(text)
        labels.name_texture(self.texture.name, text)


class Multisampled(Target):
    """A target that keeps several depths and colours a pixel, so that edges are smooth once it is copied."""

    def __init__(self, owner: Owner, size: Size, stored: int, samples: int) -> None:
        super().__init__(size, owner.framebuffer())
        self.bind()
        self._add_storage(owner, GL.GL_COLOR_ATTACHMENT0, stored, samples)
        self._add_storage(owner, GL.GL_DEPTH_ATTACHMENT, GL.GL_DEPTH_COMPONENT24, samples)


class ShadowMap(Target):
    """Six layers of depth: the faces of a cube, or an array of flat maps."""

    LAYERS = 6

    def __init__(self, owner: Owner, unit: Unit, side: int, cube: bool) -> None:
        super().__init__((side, side), owner.framebuffer())
        self.texture = _compared_depths(
            owner, unit, GL.GL_TEXTURE_CUBE_MAP if cube else GL.GL_TEXTURE_2D_ARRAY
        )
        stored, empty = GL.GL_DEPTH_COMPONENT24, _NO_DEPTHS
        if cube:
            GL.glEnable(GL.GL_TEXTURE_CUBE_MAP_SEAMLESS)
            for face in range(self.LAYERS):
                GL.glTexImage2D(GL.GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, stored, side, side, *empty)
        else:
            GL.glTexImage3D(self.texture.kind, 0, stored, side, side, self.LAYERS, *empty)
        self.bind()
        GL.glFramebufferTexture(GL.GL_FRAMEBUFFER, GL.GL_DEPTH_ATTACHMENT, self.texture.name, 0)
        _without_colour(self, unit.name.lower())


class DepthLayers:
    """An array of flat shadow maps, each a target of its own."""

    def __init__(self, owner: Owner, unit: Unit, side: int, count: int) -> None:
        texture = _compared_depths(owner, unit, GL.GL_TEXTURE_2D_ARRAY)
        GL.glTexImage3D(texture.kind, 0, GL.GL_DEPTH_COMPONENT32F, side, side, count, *_NO_DEPTHS)
        self.layers = [Target((side, side), owner.framebuffer()) for _ in range(count)]
        for number, layer in enumerate(self.layers):
            layer.bind()
            GL.glFramebufferTextureLayer(GL.GL_FRAMEBUFFER, GL.GL_DEPTH_ATTACHMENT, texture.name, 0, number)
            _without_colour(layer, f"{unit.name.lower()} {number}")


def _compared_depths(owner: Owner, unit: Unit, kind: int) -> Texture:
    texture = Texture(owner, unit, kind)
    texture.smooth_and_clamp()
    GL.glTexParameteri(kind, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
    return texture


def _without_colour(bound: Target, label: str) -> None:
    GL.glDrawBuffer(GL.GL_NONE)
    GL.glReadBuffer(GL.GL_NONE)
    bound.label(label)
