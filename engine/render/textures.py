"""Textures, and the unit that each of the shaders' samplers reads from."""

from enum import IntEnum

from OpenGL import GL

from engine.assets.model import Wrap
from engine.core.arrays import Array, Bytes
from engine.render import labels
from engine.render.buffers import StreamBuffer
from engine.render.counters import counters
from engine.render.device import Owner

_MAX_ANISOTROPY = 0x84FE  # GL_TEXTURE_MAX_ANISOTROPY_EXT
_WRAPS = {"repeat": GL.GL_REPEAT, "mirror": GL.GL_MIRRORED_REPEAT, "clamp": GL.GL_CLAMP_TO_EDGE}


class Unit(IntEnum):
    """Each is named after its sampler. OpenGL 3.3 promises 48, of which a shader may use sixteen."""

    COLOUR_MAP = 0
    SURFACE_MAP = 1
    PALETTES = 2
    LIGHT_HORIZONS = 3
    TILE_LAMPS = 4
    LAMP_TABLE = 5
    LAMP_HORIZONS = 6
    LIGHT_SHADOW_MAP = 7
    FIRST_KEY_SHADOW_MAP = 8
    SECOND_KEY_SHADOW_MAP = 9
    BEAM_SHADOW_MAPS = 10
    SOURCE = 11
    BLOOM = 12
    ATLAS = 13
    SPECIAL_MAP = 14
    JOINT_PAINTS = 15
    DYE_MAP = 16
    LAYER_COLOURS = 17
    LAYER_SURFACES = 18
    CASCADES = 19
    LAMPLIGHT_MAP = 20
    CLOUD_MAP = 21


class Texture:
    """A texture of any kind that always binds to the same unit, unless told another."""

    def __init__(self, owner: Owner, unit: Unit, kind: int = GL.GL_TEXTURE_2D) -> None:
        self.name, self.unit, self.kind = owner.texture(), unit, kind
        self.bind()
        labels.name_texture(self.name, unit.name.lower())

    def bind(self, unit: Unit | None = None) -> None:
        """Let shaders read it."""
        GL.glActiveTexture(GL.GL_TEXTURE0 + (self.unit if unit is None else unit))
        GL.glBindTexture(self.kind, self.name)

    def smooth_and_clamp(self) -> None:
        """Filter the bound texture linearly, with no mipmaps and no wrapping."""
        for setting in (GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER):
            GL.glTexParameteri(self.kind, setting, GL.GL_LINEAR)
        self.wrap("clamp", "clamp")

    def wrap(self, along_u: Wrap, along_v: Wrap) -> None:
        """Say what the bound texture shows past its edges."""
        GL.glTexParameteri(self.kind, GL.GL_TEXTURE_WRAP_S, _WRAPS[along_u])
        GL.glTexParameteri(self.kind, GL.GL_TEXTURE_WRAP_T, _WRAPS[along_v])

    def fill(self, *mipmaps: Bytes) -> None:
        """Replace the picture with `[y, x, 4]` colours or `[y, x]` greys. Rows must be multiples of 4 bytes."""
        self.bind()
        for level, pixels in enumerate(mipmaps):
            stored, given = (GL.GL_RGBA8, GL.GL_RGBA) if pixels.ndim == 3 else (GL.GL_R8, GL.GL_RED)
            height, width = pixels.shape[:2]
            GL.glTexImage2D(self.kind, level, stored, width, height, 0, given, GL.GL_UNSIGNED_BYTE, pixels)
            counters.uploaded_bytes += pixels.nbytes

    def use_mipmaps(self, blend_levels: bool, anisotropy: int) -> None:
        """Sample the bound texture's ever smaller copies, which keep it from sparkling in the distance."""
        shrinking = GL.GL_LINEAR_MIPMAP_LINEAR if blend_levels else GL.GL_LINEAR_MIPMAP_NEAREST
        GL.glTexParameteri(self.kind, GL.GL_TEXTURE_MIN_FILTER, shrinking)
        if anisotropy > 1:
            GL.glTexParameteri(self.kind, _MAX_ANISOTROPY, anisotropy)


class BufferTexture(Texture):
    """A flat table of numbers that shaders index with `texelFetch`."""

    def __init__(self, owner: Owner, unit: Unit, texel_format: int) -> None:
        super().__init__(owner, unit, GL.GL_TEXTURE_BUFFER)
        self._buffer = StreamBuffer(owner)
        GL.glTexBuffer(self.kind, texel_format, self._buffer.name)

    def store(self, *pieces: Array) -> None:
        """Replace the table with those rows, end to end, and bind it."""
        self._buffer.fill(*pieces)
        self.bind()
