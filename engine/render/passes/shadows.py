"""Draws the depth of furniture and characters as the lights see them. Walls shade by horizons instead."""

import numpy as np
from OpenGL import GL

from engine.core.arrays import Floats
from engine.core.maths import look_at, perspective
from engine.render.device import Owner
from engine.render.key_lamps import NO_LAMP
from engine.render.level import GpuLevel
from engine.render.meshes import GpuModel
from engine.render.model_programs import ModelPrograms
from engine.render.pipeline import DEPTH_ONLY
from engine.render.quality import Quality
from engine.render.shaders import Constants, Program
from engine.render.targets import ShadowMap
from engine.render.textures import Unit
from engine.scene.scene import Scene
from engine.scene.scenery import Vector

# Metres. Nothing nearer than this casts a shadow, which spares a light from its own lantern or chandelier.
LIGHT_SHADOW_NEAR, LAMP_SHADOW_NEAR, SHADOW_FAR = 0.3, 0.7, 14.0

# Where each face of a cube map looks, and its up, in OpenGL's order.
_FACES = (
    ((1, 0, 0), (0, -1, 0)),
    ((-1, 0, 0), (0, -1, 0)),
    ((0, 1, 0), (0, 0, 1)),
    ((0, -1, 0), (0, 0, -1)),
    ((0, 0, 1), (0, -1, 0)),
    ((0, 0, -1), (0, -1, 0)),
)


class _ShadowCube(ShadowMap):
    def __init__(self, owner: Owner, unit: Unit, side: int, near: float) -> None:
        super().__init__(owner, unit, side, cube=True)
        lens = perspective(90, 1, near, SHADOW_FAR)
        self._faces = np.array([lens @ look_at((0, 0, 0), ahead, up) for ahead, up in _FACES])

    def cameras_at(self, position: Floats | Vector) -> Floats:
        cameras = self._faces.copy()
        cameras[:, :, 3] -= self._faces[:, :, :3] @ np.asarray(position, np.float32)
        return cameras


class ShadowPass:
    """Keeps the shadow maps, each bound to its unit for good."""

    def __init__(self, owner: Owner, constants: Constants, quality: Quality) -> None:
        self._quality = quality
        self._programs = ModelPrograms(owner, constants, "shadow.vert", "shadow.geom", "depth.frag")
        key_side = quality.shadow_size // 2 if quality.key_shadows else 1
        self.light_map = _ShadowCube(owner, Unit.LIGHT_SHADOW_MAP, quality.shadow_size, LIGHT_SHADOW_NEAR)
        key_units = (Unit.FIRST_KEY_SHADOW_MAP, Unit.SECOND_KEY_SHADOW_MAP)
        self._key_maps = [_ShadowCube(owner, unit, key_side, LAMP_SHADOW_NEAR) for unit in key_units]
        self._beam_maps = ShadowMap(owner, Unit.BEAM_SHADOW_MAPS, key_side, cube=False)

    def draw(self, scene: Scene, level: GpuLevel, casters: list[GpuModel]) -> None:
        """Redraw each map that the preset uses and that has a light."""
        DEPTH_ONLY.apply()
        if scene.lights:
            self._fill(self.light_map, self.light_map.cameras_at(scene.lights[0].position), casters)
        if self._quality.key_shadows:
            for cube, lamp in zip(self._key_maps, level.key_lamps.slots, strict=True):
                if lamp != NO_LAMP:
                    self._fill(cube, cube.cameras_at(level.scenery.lamps[lamp].position), casters)
            if len(cameras := level.beams.from_world):
                self._fill(self._beam_maps, cameras, casters)

    def _fill(self, shadow_map: ShadowMap, cameras: Floats, casters: list[GpuModel]) -> None:
        shadow_map.bind()
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)

        def set_up(program: Program) -> None:
            GL.glUniform1i(program.at["layer_count"], len(cameras))
            program.set_matrices("world_to_layer", cameras)

        self._programs.draw(casters, set_up=set_up)
