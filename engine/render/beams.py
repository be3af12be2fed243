"""Chooses which windows shine this frame."""

import math

import numpy as np

from engine.core.arrays import Floats
from engine.render.uniforms import FrameUniforms
from engine.scene.scenery import Beam
from engine.scene.sight import Sight, cylinders_around

_FADE_DISTANCE = 3.0  # metres


class Beams:
    """A level's beams as arrays. `to_world` and `from_world` are the chosen ones' matrices, float32 `[n, 4, 4]`.

    Beam space is also the clip space of a beam's shadow map.
    """

    def __init__(self, beams: tuple[Beam, ...]) -> None:
        rows = [(beam.half_width, beam.half_height, beam.travel, beam.centre, beam.colour) for beam in beams]
        across, up, travel, centre, self._colours = np.reshape(rows, (-1, 5, 3)).transpose(1, 0, 2)
        self._to_world = np.tile(np.eye(4, dtype=np.float32), (len(beams), 1, 1))
        self._to_world[:, :3] = np.stack((across, up, travel / 2, centre + travel / 2), axis=2)
        self._from_world = np.linalg.inv(self._to_world)
        self._to_light = -travel / np.linalg.norm(travel, axis=1, keepdims=True)
        self._panes = np.reshape([beam.panes for beam in beams], (-1, 2))
        middle, extent = self._to_world[:, :3, 3], np.abs(self._to_world[:, :3, :3]).sum(axis=2)
        self._bounds = cylinders_around(middle - extent, middle + extent)
        self._places = self._bounds[:, 0:3:2].tolist()
        self.to_world = self.from_world = np.empty((0, 4, 4), np.float32)

    def choose(self, sight: Sight, eye: Floats, uniforms: FrameUniforms) -> None:
        """Put the nearest into `uniforms`. One fades as it nears the first that is left out, so none pops."""
        x, _, z = eye.tolist()
        seen = np.flatnonzero(sight.sees(self._bounds)).tolist()
        ranked = sorted((math.dist(self._places[beam], (x, z)), beam) for beam in seen)
        room = len(uniforms["beam_colour"])
        first_left_out = ranked[room][0] if len(ranked) > room else math.inf
        strengths = [[min((first_left_out - distance) / _FADE_DISTANCE, 1)] for distance, _ in ranked[:room]]
        chosen = np.array([beam for _, beam in ranked[:room]], np.intp)
        self.to_world, self.from_world = self._to_world[chosen], self._from_world[chosen]
        uniforms.set(beam_count=len(chosen))
        if strengths:
            uniforms["world_to_beam"][: len(chosen)] = self.from_world
            uniforms["beam_to_light_world"][: len(chosen)] = self._to_light[chosen]
            uniforms["beam_colour"][: len(chosen)] = self._colours[chosen] * strengths
            uniforms["beam_panes"][: len(chosen)] = self._panes[chosen]
