"""`Landscape`: an area turned to face its gate, settled into the hills, built, and cut into sectors."""

import dataclasses
import itertools
from typing import Any

import numpy as np

from engine.core.arrays import Array, Bools, Floats
from engine.core.chance import stream
from game.city.plan.areas.area import FIELD, GATE, LETTERS, WALLS, Area
from game.city.plan.areas.marks import build_marks
from game.city.plan.fronts import Fronts
from game.city.plan.ground import STEP
from game.city.plan.kinds import Feature, Ground, Quarter, Solid, Trade
from game.city.plan.rect import EAST, NORTH, SOUTH, WEST, Rect
from game.city.plan.sector import SIDE, Key, Outline, Sector
from game.city.plan.site import Site, find_portals, of_blocks
from game.city.plan.survey import GATE_WAYS, STREET, Survey

TURNS = {SOUTH: 0, EAST: 1, NORTH: 2, WEST: 3}  # anticlockwise, to bring the bottom of a map that way
APRON = 14  # tiles round a map, over which the hills rise or fall to meet it
SMOOTHINGS = 150
GRIDS, TABLES = ("walkable", "stairs", "ground", "solid", "tops"), ("features", "places", "objects")
ROCK_HEIGHT = 1.6


class Landscape:
    """It is built whole and at once, being small. `keys` are its sectors."""

    def __init__(self, area: Area, survey: Survey) -> None:
        way = GATE_WAYS[area.gate]
        self._turns = TURNS[way]
        rows, columns = area.cells.shape
        left = STREET[0] - int(
            np.argmax(area.cells[0] == ord(GATE))
        )  # of the map, in the gate's column of sectors
        before, after = -((left - APRON) // SIDE), (left + columns + APRON - 1) // SIDE
        deep = -(-(rows + APRON) // SIDE)
        left += before * SIDE
        self._margins = (0, deep * SIDE - rows), (left, (before + after + 1) * SIDE - left - columns)
        column, row = survey.gate_key(way)
        self.keys = [
            (column + way[0] * out + way[1] * aside, row + way[1] * out - way[0] * aside)
            for out, aside in itertools.product(range(1, deep + 1), range(-before, after + 1))
        ]
        site = self._build(area, survey, survey.gate_level(way) * STEP)
        self._whole = site.finish()

    def sector(self, key: Key) -> Sector:
        """One of its own."""
        whole = self._whole
        part = Rect.sized((key[0] - whole.key[0]) * SIDE, (key[1] - whole.key[1]) * SIDE, SIDE, SIDE)
        surroundings = np.pad(whole.walkable, 1, constant_values=True)[part.north :, part.west :]
        parts: dict[str, Any] = {name: getattr(whole, name)[part.tiles].copy() for name in GRIDS}
        parts |= {name: _within(getattr(whole, name), key) for name in TABLES}
        return dataclasses.replace(
            whole,
            key=key,
            heights=whole.heights[part.corners].copy(),
            **parts,
            buildings=_cut(whole.buildings, key),
            inhabitants=tuple(
                each for each in whole.inhabitants if tuple(np.floor_divide(each.position, SIDE)) == key
            ),
            portals=find_portals(key, surroundings[: SIDE + 2, : SIDE + 2]),
        )

    def outline(self, key: Key) -> Outline:
        """The same, from afar."""
        sector = self.sector(key)
        trees = sector.features[sector.features["kind"] == Feature.TREE]
        walls = np.empty((0, 6), np.float32)
        return Outline(key, sector.quarter, sector.heights[::8, ::8].copy(), sector.buildings, walls, trees)

    def _placed(self, grid: Array, beyond: float) -> Array:
        return np.rot90(np.pad(grid, self._margins, constant_values=beyond), self._turns)

    def _build(self, area: Area, survey: Survey, gate_height: float) -> Site:
        cells, drawn = self._placed(area.cells, ord(FIELD)), self._placed(area.heights, np.nan) + gate_height
        first = min(self.keys)
        x, z = (
            np.arange(count) + index * SIDE for count, index in zip(drawn.shape[::-1], first, strict=True)
        )
        hills = survey.land(x[np.newaxis], z[:, np.newaxis])
        site = Site(first, Quarter.COUNTRY, _settled(drawn, hills), stream(0, "area", area.title))
        site.ground[:], site.stairs[:] = (
            self._placed(area.ground, Ground.GRASS),
            self._placed(area.stairs, False),
        )
        site.solid[:] = Solid.OPEN
        site.solid[(cells == ord(FIELD)) | _is_in_a_field(cells, drawn)] = Solid.FIELD
        for symbol, solid in WALLS.items():
            site.solid[cells == ord(symbol)] = solid
        beside_open = np.isfinite(site.walked_heights())
        site.solid[(site.solid == Solid.FIELD) & beside_open] = Solid.PARAPET  # so that no wall is invisible
        rock = site.solid == Solid.ROCK
        rugged = np.add.outer(z // 2 * 7, x // 3 * 5)[:-1, :-1] % 4 * 0.3
        site.tops[rock] = (of_blocks(site.heights, np.maximum) + ROCK_HEIGHT + rugged)[rock]
        build_marks(site, cells, area.legend, self._turns)
        Fronts(site).dress(tuple(Trade))
        return site


def _is_in_a_field(cells: Array, drawn: Floats) -> Bools:
    """Letters that touch no ground."""
    return np.isin(cells, list(LETTERS.encode())) & np.isnan(of_blocks(drawn, np.add))


def _settled(drawn: Floats, hills: Floats) -> Floats:
    """The drawn heights where there are any, easing into the hills, which are untouched at the edges."""
    is_drawn = np.isfinite(drawn)
    lift = np.where(is_drawn, drawn - hills, 0).astype(np.float32)
    is_free = ~is_drawn[1:-1, 1:-1]
    for _ in range(SMOOTHINGS):
        mean = (lift[:-2, 1:-1] + lift[2:, 1:-1] + lift[1:-1, :-2] + lift[1:-1, 2:]) / 4
        np.copyto(lift[1:-1, 1:-1], mean, where=is_free)
    return np.where(is_drawn, drawn, hills + lift)


def _within(table: Array, key: Key) -> Array:
    # A little way out from its wall, so that what hangs on a border belongs with the street before it.
    points = table["position"][:, ::2] + table["facing"] * 0.01
    return table[(points // SIDE == key).all(axis=1)]


def _cut(buildings: Array, key: Key) -> Array:
    cut = buildings.copy()
    for edges, index in zip((("west", "east"), ("north", "south")), key, strict=True):
        for edge in edges:
            cut[edge] = cut[edge].clip(index * SIDE, (index + 1) * SIDE)
    return cut[(cut["west"] < cut["east"]) & (cut["north"] < cut["south"])]
