"""Gathers a house's lamps and beams, and refuses those that would crowd a tile or pass through a wall."""

import math

import numpy as np

from engine.scene.scenery import Beam, Lamp
from game.house.view.scenery.lights import Shaft, Source
from game.house.view.scenery.props import Pose
from game.house.view.scenery.site import Site, Space

MOST_LAMPS_ON_A_TILE = 6  # from its own space
PAST_THE_FLOOR = 0.05  # metres, for the top edge of a beam


class LampList:
    """The `lamps` and `beams` so far."""

    def __init__(self, site: Site) -> None:
        self.lamps: list[Lamp] = []
        self.beams: list[Beam] = []
        self._walls = site.walls
        self._by_space: list[list[Lamp]] = [[] for _ in site.spaces]
        self._on_tile = np.zeros(site.walls.shape, np.uint8)
        self._tile_middles = np.arange(max(site.walls.shape)) + 0.5

    def darkness(self, space: Space, pose: Pose) -> float:
        """How far a place is from the nearest lamp of its room, or of this length of hallway and the last."""
        lamps = self._by_space[space.number]
        if space.is_hallway:
            lamps = lamps + self._by_space[space.number - 1]
        return min((pose.distance_to(lamp.position[::2]) for lamp in lamps), default=space.length)

    def add(self, space: Space, source: Source, pose: Pose, height: float = 0.0) -> bool:
        """Add the light of a prop that stands there, and say whether there was room. A space has one key light."""
        x, y, z = pose.point(*source.offset)
        rows, columns = space.rect.slices
        reached = np.hypot(self._tile_middles[rows, None] - z, self._tile_middles[columns] - x) < source.reach
        counts, neighbours = self._on_tile[rows, columns], self._by_space[space.number]
        if self._walls[int(z), int(x)] or (counts[reached] >= MOST_LAMPS_ON_A_TILE).any():
            return False
        counts += reached
        key = source.key and not any(lamp.key for lamp in neighbours)
        neighbours.append(Lamp((x, y + height, z), source.colour, source.reach, key, source.flame))
        self.lamps.append(neighbours[-1])
        if source.shaft:
            self._add_beam(space, source.shaft, pose)
        return True

    def _add_beam(self, space: Space, shaft: Shaft, pose: Pose) -> None:
        """Send light along the first of a shaft's slants that is clear, if any is."""
        centre = pose.point(*shaft.centre)
        sides = pose.turn(*shaft.half_width), pose.turn(*shaft.half_height)
        fall = shaft.centre[1] + shaft.half_height[1] + PAST_THE_FLOOR
        for aside, ahead in shaft.slants:
            beam = Beam(centre, *sides, pose.turn(aside, -fall, ahead), shaft.colour, shaft.panes)
            columns, rows = _tiles_under(beam, axis=0), _tiles_under(beam, axis=2)
            inside = all(map(_is_within, (rows, columns), space.rect.slices))
            if inside and not self._walls[rows, columns].any():
                self.beams.append(beam)
                return


def _tiles_under(beam: Beam, axis: int) -> slice:
    spread = abs(beam.half_width[axis]) + abs(beam.half_height[axis])
    low, high = sorted((beam.centre[axis], beam.centre[axis] + beam.travel[axis]))
    return slice(math.floor(low - spread), math.ceil(high + spread))


def _is_within(inner: slice, outer: slice) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop
