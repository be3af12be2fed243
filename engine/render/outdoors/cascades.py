"""Shadows of the sun or moon: depth maps of ever wider squares round the camera (cascades).

Houses stand still and the sun is slow, so a map need not be drawn each frame. They take turns to be drawn, a share
a frame, into a spare layer that then takes the old one's place. Only where the preset can afford it is the
nearest drawn whole each frame, with everything that moves.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from OpenGL import GL

from engine.core.arrays import Floats
from engine.render.device import Owner
from engine.render.draw_list import DrawList
from engine.render.meshes import GpuModel
from engine.render.model_programs import ModelPrograms
from engine.render.outdoors.cell_table import Draw, draws_of, shares_of
from engine.render.outdoors.chunks import ChunkStore
from engine.render.pipeline import DEPTH_ONLY
from engine.render.quality import Quality
from engine.render.shaders import Constants, Program
from engine.render.targets import DepthLayers
from engine.render.textures import Unit
from engine.render.uniforms import FrameUniforms
from engine.scene.outdoors.chunk import FAR, MIDDLE
from engine.scene.scene import Camera

DEPTH = 500.0  # metres that a map reaches toward the light, and away from it
LEAD = 0.6  # a map that is drawn each frame is centred this share of its radius ahead of the camera
SHORTEST_TURN = 6  # frames, since clearing a map has a cost too


@dataclass
class _Cascade:
    radius: float  # metres
    level: int | None  # of the chunks' detail; None is as the camera sees them
    layer: int
    centre: Floats = field(default_factory=lambda: np.zeros(3))
    world_to_map: Floats = field(default_factory=lambda: np.eye(4, dtype=np.float32))


class Cascades:
    """Keeps the maps, bound to their unit for good."""

    def __init__(self, owner: Owner, constants: Constants, quality: Quality, store: ChunkStore) -> None:
        self._quality, self._store = quality, store
        self._solid, self._dappling = (
            Program(owner, constants, "outdoors/chunk_depth.vert", fragment)
            for fragment in ("depth.frag", "outdoors/chunk_dappling.frag")
        )
        self._model_programs = ModelPrograms(owner, constants, "outdoors/model_depth.vert", "depth.frag")
        levels = (None, MIDDLE, FAR)[-len(quality.cascade_radii) :]
        self._cascades = [
            _Cascade(radius, level, layer)
            for layer, (radius, level) in enumerate(zip(quality.cascade_radii, levels, strict=True))
        ]
        self._spare = len(self._cascades)
        self._maps = DepthLayers(owner, Unit.CASCADES, quality.cascade_size, self._spare + 1)
        self._kept = [cascade for cascade in self._cascades if cascade.level is not None]
        self._turns = self._take_turns()
        self._is_blank = True

    def draw(self, camera: Camera, to_light: Floats, draw_list: DrawList, patient: bool) -> None:
        """Do a frame's share of the work, or if `patient`, bring every map up to date."""
        self._eye, self._to_light, self._settled = camera.eye, to_light, draw_list.settled
        DEPTH_ONLY.apply()
        for cascade in self._cascades:
            if cascade.level is None:
                ahead = camera.eye + camera.forward * (cascade.radius * LEAD)
                self._redraw(cascade, ahead, draw_list.casters)
            elif patient or self._is_blank:
                self._redraw(cascade, camera.eye, self._settled)
        if patient or self._is_blank:
            self._turns, self._is_blank = self._take_turns(), False
        else:
            next(self._turns)

    def describe(self, uniforms: FrameUniforms) -> None:
        """Say where each map now is."""
        for number, cascade in enumerate(self._cascades):
            uniforms["world_to_cascade"][number] = cascade.world_to_map
            uniforms["cascade_texel_and_layer"][number] = self._texel(cascade), cascade.layer

    def _take_turns(self) -> Iterator[None]:
        """Each step is a frame's share. The nearer map has two turns in three."""
        while True:
            for cascade in (self._kept[0], *self._kept):
                world_to_map = self._aim(cascade, self._eye)
                runs = self._store.table.casters(world_to_map, cascade.level)
                shares = shares_of(runs, self._quality.cascade_share)
                self._clear(self._spare)
                for share in shares:
                    yield
                    self._draw_chunks(self._solid, self._spare, world_to_map, draws_of(share))
                self._draw_models(self._spare, world_to_map, self._settled)
                cascade.layer, self._spare, cascade.world_to_map = self._spare, cascade.layer, world_to_map
                yield from [None] * max(SHORTEST_TURN - len(shares), 1)

    def _redraw(self, cascade: _Cascade, centre: Floats, models: list[GpuModel]) -> None:
        cascade.world_to_map = self._aim(cascade, centre)
        self._clear(cascade.layer)
        runs = self._store.table.casters(cascade.world_to_map, cascade.level)
        program = self._dappling if cascade.level is None else self._solid
        self._draw_chunks(program, cascade.layer, cascade.world_to_map, draws_of(runs))
        self._draw_models(cascade.layer, cascade.world_to_map, models)

    def _aim(self, cascade: _Cascade, centre: Floats) -> Floats:
        """A parallel projection along the light. It moves by whole texels, so that shadows' edges do not crawl."""
        x, y, z = self._to_light.tolist()
        level = math.hypot(x, z)
        east, south = (x / level, z / level) if level else (1.0, 0.0)
        axes = np.array(((south, 0, -east), (-east * y, level, -south * y), (-x, -y, -z)))
        texel = self._texel(cascade)
        cascade.centre = cascade.centre + (np.rint(axes @ (centre - cascade.centre) / texel) * texel) @ axes
        axes /= ((cascade.radius,), (cascade.radius,), (DEPTH,))
        world_to_map = np.eye(4, dtype=np.float32)
        world_to_map[:3, :3], world_to_map[:3, 3] = axes, -axes @ cascade.centre
        return world_to_map

    def _texel(self, cascade: _Cascade) -> float:
        return 2 * cascade.radius / self._quality.cascade_size

    def _clear(self, layer: int) -> None:
        self._maps.layers[layer].bind()
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)

    def _draw_chunks(self, program: Program, layer: int, world_to_map: Floats, draws: list[Draw]) -> None:
        if draws:
            self._maps.layers[layer].bind()
            program.use()
            program.set_matrices("world_to_map", world_to_map[None])
            for draw in draws:
                self._store.draw(draw)

    def _draw_models(self, layer: int, world_to_map: Floats, models: list[GpuModel]) -> None:
        if models:
            self._maps.layers[layer].bind()
            matrices = world_to_map[None]
            self._model_programs.draw(
                models, set_up=lambda program: program.set_matrices("world_to_map", matrices)
            )
