"""Chooses which windows shine this frame."""

import numpy as np

from engine.core.arrays import Floats
from engine.render.uniforms import FrameUniforms
from engine.scene.scenery import Beam
from engine.scene.sight import Sight, cylinders_around

_FADE_DISTANCE = 3.0  # metres


class Beams:
    """A level's beams as arrays, and the nearest few in sight."""

    def __init__(self, beams: tuple[Beam, ...]) -> None:
        rows = [(beam.half_width, beam.half_height, beam.travel, beam.centre, beam.colour) for beam in beams]
        across, up, travel, centre, self._colours = np.reshape(rows, (-1, 5, 3)).transpose(1, 0, 2)
        self._to_world = np.tile(np.eye(4), (len(beams), 1, 1))
        self._to_world[:, :3] = np.stack((across, up, travel / 2, centre + travel / 2), axis=2)
        self._from_world = np.linalg.inv(self._to_world)
        self._to_light = -travel / np.linalg.norm(travel, axis=1, keepdims=True)
        self._panes = np.reshape([beam.panes for beam in beams], (-1, 2))
        middle, extent = self._to_world[:, :3, 3], np.abs(self._to_world[:, :3, :3]).sum(axis=2)
        self._bounds = cylinders_around(middle - extent, middle + extent)
        self._chosen = np.empty(0, np.intp)

    @property
    def to_world(self) -> Floats:
        """`[n, 4, 4]`: from beam space, for the chosen beams."""
        return self._to_world[self._chosen].astype(np.float32)

    @property
    def from_world(self) -> Floats:
        """`[n, 4, 4]`: into beam space, which is also the clip space of their shadow maps."""
        return self._from_world[self._chosen].astype(np.float32)

    def choose(self, sight: Sight, eye: Floats, uniforms: FrameUniforms) -> None:
        """Put the nearest into `uniforms`. One fades as it nears the first that is left out, so none pops."""
        seen = np.flatnonzero(sight.sees(self._bounds))
        distances = np.hypot(self._bounds[seen, 0] - eye[0], self._bounds[seen, 2] - eye[2])
        order, room = np.argsort(distances), len(uniforms["beam_colour"])
        first_left_out = distances[order[room]] if len(order) > room else np.inf
        strengths = np.minimum((first_left_out - distances[order[:room]]) / _FADE_DISTANCE, 1)
        self._chosen = chosen = seen[order[:room]]
        uniforms.set(beam_count=len(chosen))
        uniforms["world_to_beam"][: len(chosen)] = self._from_world[chosen]
        uniforms["beam_to_light_world"][: len(chosen)] = self._to_light[chosen]
        uniforms["beam_colour"][: len(chosen)] = self._colours[chosen] * strengths[:, None]
        uniforms["beam_panes"][: len(chosen)] = self._panes[chosen]
