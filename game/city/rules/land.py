"""The ground of the loaded sectors, as kernels read it. Server and client each have their own."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Bytes, Floats, Ints
from engine.core.kernels import kernel
from game.city.plan import ground
from game.city.plan.sector import SIDE

NO_SLOT = -1
DIRECTORY_SIDE = 128  # sectors: no world is wider


class Land(NamedTuple):
    """Each loaded sector has a slot, and its grids are `[slot, row, column]`."""

    directory: Ints  # the slot of each key, or `NO_SLOT`, by row and column modulo `DIRECTORY_SIDE`
    keys: Ints  # [slot, 2]
    heights: Floats  # of the tiles' corners
    stairs: Bools
    walkable: Bools  # just now: not where a door is shut or masonry stands
    tops: Floats
    paving: Bytes  # of `kinds.Ground`

    @staticmethod
    def with_room_for(slots: int) -> "Land":
        """With nothing loaded."""
        tiles = slots, SIDE, SIDE
        return Land(
            np.full((DIRECTORY_SIDE, DIRECTORY_SIDE), NO_SLOT, np.int16),
            np.zeros((slots, 2), np.int32),
            np.zeros((slots, SIDE + 1, SIDE + 1), np.float32),
            np.zeros(tiles, np.bool_),
            np.zeros(tiles, np.bool_),
            np.zeros(tiles, np.float32),
            np.zeros(tiles, np.uint8),
        )


@kernel(_nrt=False, forceinline=True)
def slot_at(land: Land, x: float, z: float) -> int:
    """The slot of the sector that holds a point, or `NO_SLOT`."""
    return int(land.directory[math.floor(z / SIDE) % DIRECTORY_SIDE, math.floor(x / SIDE) % DIRECTORY_SIDE])


@kernel(_nrt=False, forceinline=True)
def tile_at(land: Land, x: float, z: float) -> tuple[int, int, int]:
    """The slot, row and column of a point. The slot may be `NO_SLOT`."""
    return slot_at(land, x, z), math.floor(z) % SIDE, math.floor(x) % SIDE


@kernel(_nrt=False)
def is_walkable(land: Land, x: float, z: float) -> bool:
    """Whether a point is on an open tile of a loaded sector."""
    tile = tile_at(land, x, z)
    return tile[0] != NO_SLOT and land.walkable[tile]


@kernel(_nrt=False)
def ground_height(land: Land, x: float, z: float) -> float:
    """The height of the ground, treads included; 0 where nothing is loaded."""
    slot = slot_at(land, x, z)
    if slot == NO_SLOT:
        return 0.0
    return ground.ground_height(land.heights[slot], land.stairs[slot], _within(x), _within(z))


@kernel(_nrt=False)
def slope_height(land: Land, x: float, z: float) -> float:
    """The same with stairs smoothed into ramps."""
    slot = slot_at(land, x, z)
    return 0.0 if slot == NO_SLOT else ground.slope_height(land.heights[slot], _within(x), _within(z))


@kernel(_nrt=False)
def top_height(land: Land, x: float, z: float) -> float:
    """What a thing dropped at a point would land on: the ground, or the top of a wall or prop.

    Where nothing is loaded it is infinite, so nothing leaves the loaded sectors.
    """
    tile = tile_at(land, x, z)
    if tile[0] == NO_SLOT:
        return math.inf
    height = ground_height(land, x, z)
    return height if land.walkable[tile] else max(height, land.tops[tile])


@kernel(_nrt=False, forceinline=True)
def _within(coordinate: float) -> float:
    """From the sector's corner. `%` on floats would be a slow call."""
    return coordinate - SIDE * math.floor(coordinate / SIDE)
