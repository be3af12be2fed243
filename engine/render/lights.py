"""The scene's moving lights, as `shaders/lib/lights.glsl` reads them."""

import math
from collections.abc import Sequence

import numpy as np
from OpenGL import GL

from engine.core.arrays import Bools
from engine.render.device import Owner
from engine.render.textures import BufferTexture, Unit
from engine.render.uniforms import FrameUniforms
from engine.scene.horizon import scan_horizons
from engine.scene.scene import Light

LIGHT_DIRECTIONS = 512
_UNLIT = Light((0, -1, 0), (0, 0, 0))


class MovingLights:
    """Puts lights into the frame's uniforms, and finds their horizons anew each frame."""

    def __init__(self, owner: Owner, uniforms: FrameUniforms) -> None:
        self._uniforms = uniforms
        self._horizons = np.empty((len(uniforms["light_sphere"]), LIGHT_DIRECTIONS), np.float32)
        self._table = BufferTexture(owner, Unit.LIGHT_HORIZONS, GL.GL_R32F)

    def update(self, lights: Sequence[Light], walls: Bools) -> None:
        """Raises `ValueError` if there are more lights than the shaders have room for."""
        uniforms = self._uniforms
        if len(lights) > len(self._horizons):
            raise ValueError(
                f"a scene holds at most {len(self._horizons)} moving lights; make the rest lamps"
            )
        uniforms.set(light_count=len(lights))
        # The low preset shades with the first light whether or not there is one.
        for number, light in enumerate(lights or [_UNLIT]):
            inner, outer = (math.cos(math.radians(angle)) for angle in light.cone)
            uniforms["light_sphere"][number] = (*light.position, light.reach)
            uniforms["light_colour"][number] = light.colour
            uniforms["light_aim_world"][number] = light.aim
            uniforms["light_cone"][number] = (outer, inner, light.spill, 1 / light.throw)
        scan_horizons(walls, uniforms["light_sphere"][: len(lights)], self._horizons)
        self._table.store(self._horizons[: len(lights)])
