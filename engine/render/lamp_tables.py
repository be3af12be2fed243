"""Works out, once a level, which lamps reach which tiles: the tables of `shaders/lib/lamps.glsl`."""

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel
from engine.scene.horizon import scan_horizons, within_horizon
from engine.scene.scenery import Scenery

LAMP_DIRECTIONS = 256
_TILE_RADIUS = 0.7072 + 0.45  # to a tile's corner, and the slack that the shader allows behind a wall's face


class LampTables:
    """Each lamp's sphere, colour and horizon, and each tile's brightest lamps."""

    def __init__(self, scenery: Scenery, lamps_per_tile: int) -> None:
        rows = [(*lamp.position, lamp.reach, *lamp.colour, 0) for lamp in scenery.lamps]
        self.lamps = np.array(rows, np.float32).reshape(-1, 8)
        self.horizons = np.empty((len(rows), LAMP_DIRECTIONS), np.float32)
        scan_horizons(scenery.walls, self.lamps[:, :4].copy(), self.horizons)
        self.by_tile = np.full((*scenery.walls.shape, lamps_per_tile), -1, np.int32)
        _list_by_tile(self.lamps, self.horizons, self.by_tile, np.zeros(self.by_tile.shape, np.float32))


@kernel
def _list_by_tile(lamps: Floats, horizons: Floats, by_tile: Ints, brightnesses: Floats) -> None:
    for number, lamp in enumerate(lamps):
        x, y, reach, power = lamp[0], lamp[2], lamp[3], lamp[4] + lamp[5] + lamp[6]
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, by_tile.shape[0])):
            for column in range(max(int(x - reach), 0), min(int(x + reach) + 1, by_tile.shape[1])):
                east, south = column + 0.5 - x, row + 0.5 - y
                share = (max(abs(east) - 0.5, 0) ** 2 + max(abs(south) - 0.5, 0) ** 2) / reach**2
                if share < 1 and within_horizon(horizons[number], east, south, _TILE_RADIUS):
                    brightness = power * (1 - share) / (1 + share * reach**2)
                    _rank(by_tile[row, column], brightnesses[row, column], number, brightness)


@kernel
def _rank(listed: Ints, brightnesses: Floats, lamp: int, brightness: float) -> None:
    """Insert a lamp into a tile's list, brightest first. A full list loses its dimmest."""
    for slot in range(len(listed)):
        if brightness > brightnesses[slot]:
            listed[slot], lamp = lamp, listed[slot]
            brightnesses[slot], brightness = brightness, brightnesses[slot]
