"""`Terrain`: the loaded sectors as something to walk on. Server and client each have one, and move people with it."""

import itertools
import math

import numpy as np

from engine.core.arrays import Array, Bools
from engine.nav import NavGrid
from engine.physics import DiscWorld
from engine.sectors.graph import Key
from engine.sim.tick import TICK
from game.city.plan.sector import SIDE, Sector
from game.city.rules.discs import APRON, PATCH, PATCHES_ACROSS, Discs, gather, scatter
from game.city.rules.land import DIRECTORY_SIDE, NO_SLOT, Land

_AROUND = tuple(itertools.product((-1, 0, 1), repeat=2))
# Of a patch, and of the neighbour that shows there, by the way to that neighbour along one axis.
_IN_PATCH = {-1: slice(0, APRON), 0: slice(APRON, -APRON), 1: slice(-APRON, None)}
_OF_NEIGHBOUR = {-1: slice(-APRON, None), 0: slice(None), 1: slice(0, APRON)}


def key_at(x: float, z: float) -> Key:
    """That of the sector which holds a point."""
    return math.floor(x / SIDE), math.floor(z / SIDE)


class Terrain:
    """Whatever is not loaded is solid."""

    def __init__(self, slot_count: int, most_people: int) -> None:
        self.land = Land.with_room_for(slot_count)
        self.sectors: dict[int, Sector] = {}  # by slot
        self.slots: dict[Key, int] = {}
        self.tiles_changed = np.zeros(slot_count, np.int64)  # counts, for whoever keeps routes
        self._mosaic = np.zeros(
            (math.ceil(slot_count / PATCHES_ACROSS) * PATCH, PATCHES_ACROSS * PATCH), bool
        )
        self._disc_world, self._discs = DiscWorld(self._mosaic[:1]), Discs.for_people(most_people)
        self._has_changed = True
        self._grids: dict[int, NavGrid] = {}

    def load(self, slot: int, sector: Sector) -> None:
        """Put a sector in an empty slot."""
        land, (column, row) = self.land, sector.key
        self.sectors[slot], self.slots[sector.key] = sector, slot
        land.directory[row % DIRECTORY_SIDE, column % DIRECTORY_SIDE], land.keys[slot] = slot, sector.key
        land.heights[slot], land.stairs[slot] = sector.heights, sector.stairs
        land.tops[slot], land.paving[slot] = sector.tops, sector.ground
        self._set_tiles(slot, sector.walkable)

    def unload(self, slot: int) -> None:
        """Empty a slot."""
        self._set_tiles(slot, np.zeros((SIDE, SIDE), bool))
        column, row = key = self.sectors.pop(slot).key
        del self.slots[key]
        self.land.directory[row % DIRECTORY_SIDE, column % DIRECTORY_SIDE] = NO_SLOT

    def shut(self, slot: int, tiles: Bools) -> None:
        """Have these tiles of a sector solid, besides those that its plan has."""
        walkable = self.sectors[slot].walkable & ~tiles
        if not np.array_equal(walkable, self.land.walkable[slot]):
            self._set_tiles(slot, walkable)

    def nav(self, slot: int) -> NavGrid:
        """Paths within one sector, in its own tiles as they are now. Ask again after they have changed."""
        if slot not in self._grids:
            self._grids[slot] = NavGrid(self.land.walkable[slot])
        return self._grids[slot]

    def move(self, people: Array) -> None:
        """Move everybody for a tick at the velocity that they wish for, as far as walls and others allow."""
        if self._has_changed:
            self._disc_world.update(self._mosaic)
            self._has_changed = False
        discs = self._discs
        count = gather(self.land, people, discs)
        self._disc_world.step(discs.places[:count], discs.velocities[:count], discs.radii[:count], TICK)
        scatter(self.land, people, discs, count)

    def _set_tiles(self, slot: int, walkable: Bools) -> None:
        self.land.walkable[slot] = walkable
        self.tiles_changed[slot] += 1
        self._grids.pop(slot, None)
        self._has_changed = True
        self._patch(slot)[:] = False
        column, row = self.sectors[slot].key
        for east, south in _AROUND:
            if (other := self.slots.get((column + east, row + south))) is not None:
                self._paste(other, slot, east, south)
                self._paste(slot, other, -east, -south)

    def _paste(self, neighbour: int, slot: int, east: int, south: int) -> None:
        tiles = self.land.walkable[neighbour, _OF_NEIGHBOUR[south], _OF_NEIGHBOUR[east]]
        self._patch(slot)[_IN_PATCH[south], _IN_PATCH[east]] = tiles

    def _patch(self, slot: int) -> Bools:
        down, along = divmod(slot, PATCHES_ACROSS)
        return self._mosaic[down * PATCH : (down + 1) * PATCH, along * PATCH : (along + 1) * PATCH]
