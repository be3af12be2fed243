"""The chunks' lamps: the map of their light round the camera, and their halos."""

from collections.abc import Iterator

import numpy as np
from OpenGL import GL

from engine.core.arrays import Floats
from engine.core.errand import Errand
from engine.render.counters import counters
from engine.render.device import Owner
from engine.render.textures import Texture, Unit
from engine.scene.outdoors.chunk import Chunk
from engine.scene.outdoors.lamplight import TEXELS_A_METRE, lamplight_map
from engine.scene.outdoors.relief import SIDE, STEP, relief_around
from engine.scene.outdoors.sky import LAMPLIGHT
from engine.scene.sight import Sight
from engine.scene.sprites import Shape, sprites

MAP_SIDE, ROWS_A_FRAME = SIDE * TEXELS_A_METRE, 32
HALO_RADIUS, HALO_LIGHT = 0.8, 0.075  # metres; a share of the lamp's light
_GIVEN = GL.GL_RGBA, GL.GL_FLOAT


def lamps_of(chunks: tuple[Chunk, ...]) -> Floats:
    """The rows of every `Chunk.lamps`."""
    return np.concatenate(
        [np.empty((0, 5), np.float32), *(chunk.lamps for chunk in chunks if len(chunk.lamps))]
    )


class Lamps:
    """A new map is worked out on another thread, and uploaded a strip a frame into a spare texture."""

    def __init__(self, owner: Owner) -> None:
        self._textures = [Texture(owner, Unit.LAMPLIGHT_MAP) for _ in range(2)]  # the one in use comes last
        for texture in self._textures:
            texture.bind()
            texture.smooth_and_clamp()
            dark = np.zeros((MAP_SIDE, MAP_SIDE, 4), np.float32)
            GL.glTexImage2D(texture.kind, 0, GL.GL_RGBA32F, MAP_SIDE, MAP_SIDE, 0, *_GIVEN, dark)
        self.corner = 0, 0  # the world x and z of the map in use
        self._chunks: tuple[Chunk, ...] = ()
        self._lamps = self._bounds = lamps_of(())
        self._mapped: set[Chunk] = set()  # those under the map in use, when it was made
        self._checked: tuple[Chunk, ...] | None = None  # the chunks that it was last found true of
        self._renewal: Iterator[bool] = iter(())

    def update(self, chunks: tuple[Chunk, ...], eye: Floats, patient: bool) -> None:
        """Do a frame's share of keeping the map up to date, or if `patient`, all of it."""
        if chunks is not self._chunks:
            self._chunks, self._lamps = chunks, lamps_of(chunks)
            self._bounds = self._lamps.copy()
            self._bounds[:, 3:] = HALO_RADIUS / 2
        if patient or not next(self._renewal, False):
            strayed = max(abs(eye[0] - self.corner[0] - SIDE / 2), abs(eye[2] - self.corner[1] - SIDE / 2))
            if chunks is not self._checked and _under_map(chunks, *self.corner) == self._mapped:
                self._checked = chunks  # what came or went is too far off to matter
            is_stale = strayed > STEP * 0.75 or chunks is not self._checked
            self._renewal = self._renew(eye, patient) if is_stale else iter(())
            while patient and next(self._renewal, False):
                pass

    def halos_in(self, sight: Sight, level: float) -> Floats:
        """Sprites for the lamps that show, when they burn at that `level`."""
        lamps = self._lamps[sight.sees(self._bounds)]
        light = lamps[:, 3:4] * (LAMPLIGHT * (HALO_LIGHT * level))
        return sprites(Shape.HALO, lamps[:, :3], HALO_RADIUS, light, 0.0)

    def _renew(self, eye: Floats, patient: bool) -> Iterator[bool]:
        relief, lamps, chunks = relief_around(self._chunks, eye), self._lamps, self._chunks
        errand = Errand(lambda: lamplight_map(relief, lamps))
        while not (patient or errand.is_done()):
            yield True
        texels, (spare, shown) = errand.result(), self._textures
        for row in range(0, MAP_SIDE, ROWS_A_FRAME):
            strip = texels[row : row + ROWS_A_FRAME]
            spare.bind()
            GL.glTexSubImage2D(spare.kind, 0, 0, row, MAP_SIDE, ROWS_A_FRAME, *_GIVEN, strip)
            counters.uploaded_bytes += strip.nbytes
            shown.bind()
            yield True
        spare.bind()
        self._textures, self.corner = [shown, spare], (relief.x, relief.z)
        self._mapped, self._checked = _under_map(chunks, *self.corner), chunks


def _under_map(chunks: tuple[Chunk, ...], x: int, z: int) -> set[Chunk]:
    """Those with heights that meet the map at that corner."""
    return {
        chunk
        for chunk in chunks
        if chunk.tops is not None
        and -chunk.tops.shape[1] < chunk.corner[0] - x < SIDE
        and -chunk.tops.shape[0] < chunk.corner[1] - z < SIDE
    }
