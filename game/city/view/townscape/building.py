"""The way in: a draft of a whole chunk from a sector, and a silhouette from an outline. Any thread may make them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats
from engine.core.errand import resting_by_itself
from engine.scene.outdoors.chunk import FAR, MIDDLE, NEAR, Chunk
from game.city.plan.kinds import Feature, Quarter, Solid, Use
from game.city.plan.sector import SIDE, Outline, Sector
from game.city.view.townscape import (
    bays,
    columns,
    fixtures,
    frontage,
    houses,
    roofs,
    terrain,
    trimmings,
    vaults,
    walls,
)
from game.city.view.townscape.frontage import HOLES, Fitting, line_of
from game.city.view.townscape.houses import House
from game.city.view.townscape.layers import materials
from game.city.view.townscape.lettering import put_up_signs
from game.city.view.townscape.looks import GROUNDS, HILLS
from game.city.view.townscape.site import Site, middle_of, size_of
from game.city.view.townscape.stamping import Lie
from game.city.view.townscape.stamps import DISTANT, Spot, Stamps, meshed

__all__ = ["Draft", "draft_of", "materials", "silhouette_of"]

SIGNS = (Feature.SIGN, Feature.SIGNPOST)
PATCH = 16  # metres along the side of a piece of distant land


def _fittings(features: Array) -> list[Fitting]:
    return [
        Fitting(kind, Spot(*position.tolist(), *facing.tolist()), *rest)
        for kind, position, facing, *rest in features.tolist()
    ]


def _blurred(grid: Floats, reach: int) -> Floats:
    """At each corner of the tiles, the mean of those within so many."""
    for axis in (0, 1):
        sums = np.cumsum(np.pad(grid.swapaxes(0, axis), ((reach + 1, reach), (0, 0)), "edge"), 0, np.float64)
        grid = ((sums[2 * reach :] - sums[: -2 * reach]) / (2 * reach)).swapaxes(0, axis)
    return np.ascontiguousarray(grid, np.float32)


def _lowest_corners(heights: Floats) -> Floats:
    return np.minimum.reduce((heights[1:, 1:], heights[1:, :-1], heights[:-1, 1:], heights[:-1, :-1]))


class Draft(NamedTuple):
    """What goes where in a sector. That is the part that takes Python's time, so one draft serves all its chunks."""

    site: Site
    letters: Stamps
    lie: Lie
    detail: float

    def chunk(self, near: bool = True) -> Chunk:
        """Every level of detail. Without `near`, the middle one stands in for it, in a tenth of the size."""
        site, levels = self.site, (NEAR, MIDDLE, FAR) if near else (MIDDLE, FAR)
        mesh = meshed((site, self.letters), self.lie, levels, self.detail)
        return Chunk((site.x, site.z), *mesh, site.tops, site.ceilings, site.lamp_rows())


@resting_by_itself()
def draft_of(sector: Sector, detail: float) -> Draft:
    """`detail`, from 0 to 1, is how much geometry the machine can afford."""
    street = sector.solid < Solid.PARAPET
    tops = np.where(street, _lowest_corners(sector.heights), sector.tops).astype(np.float32)
    site, fittings = Site(sector.key, sector.quarter, tops, street, detail), _fittings(sector.features)
    boards = _clear_of_portals(fittings)
    on_walls = defaultdict(list)
    for fitting in [each for each in fittings if each.kind not in SIGNS] + boards:
        site.work_at(fitting.spot.x, fitting.spot.z)
        if fitting.kind in (*HOLES, Feature.SIGN, Feature.LAMP):
            on_walls[line_of(fitting.spot)].append(fitting)
        if fitting.kind == Feature.ARCH:
            vaults.span_lane(site, fitting)
        elif fitting.kind == Feature.GATE:
            vaults.gatehouse(site, fitting)
        elif fitting.kind not in (*HOLES, *SIGNS):
            fixtures.fit(site, fitting)
    for house in map(House._make, sector.buildings.tolist()):
        _distant_house(site, house)
        roofs.mouldings(site, house)
        for face in site.faces(house.box, house.top):
            holes = frontage.open_up(site, face, house.look(site), on_walls[line_of(face.left)])
            holes = bays.near_wall(site, house, face, holes)
            roofs.edge(site, house, face)
            trimmings.dress(site, house, face, terrain.ground_along(site, sector, face), holes)
    columns.raise_columns(site, sector)
    terrain.lay_ground(site, sector)  # last, since it is the most often hidden
    letters = put_up_signs(site, boards, sector.signs)
    lie = Lie(
        float(site.x),
        float(site.z),
        1.0,
        np.array(sector.heights, np.float32),
        _blurred(tops, 4),
        _blurred(np.where(street, 0.6 * (sector.solid == Solid.PROP), 1.0), 1),
        _blurred(np.where(np.isfinite(site.vaults), 1.0, 0.5 * np.isfinite(site.ceilings)), 2),
    )
    return Draft(site, letters, lie, detail)


def _clear_of_portals(fittings: Sequence[Fitting]) -> list[Fitting]:
    """The signs, with those over arches raised clear of their stones."""
    arches = {
        each.spot[::2]: each.spot.y + HOLES[each.kind][1] + 0.5 for each in fittings if each.kind in HOLES
    }
    return [
        each._replace(
            spot=each.spot._replace(y=max(each.spot.y, arches.get(each.spot[::2], -np.inf))).moved(out=0.05)
        )
        for each in fittings
        if each.kind in SIGNS
    ]


def _distant_house(site: Site, house: House) -> None:
    """All of a building that shows from afar, which is the same in a whole chunk as in a silhouette."""
    roofs.crown(site, house)
    for face in site.faces(house.box, house.top):
        houses.distant_wall(site, house, face)
        if house.use == Use.LANDMARK:
            roofs.dials(site, house, face)


@resting_by_itself()
def silhouette_of(outline: Outline) -> Chunk:
    """The far level alone, in four cells for a town and in one for the country."""
    is_country = outline.quarter == Quarter.COUNTRY
    land = np.array(outline.land[:: PATCH // 8, :: PATCH // 8], np.float32)
    tops = np.kron(_lowest_corners(land), np.ones((PATCH, PATCH), np.float32))
    x, z = outline.key[0] * SIDE, outline.key[1] * SIDE
    buildings = list(map(House._make, outline.buildings.tolist()))
    for house in buildings:
        tops[house.north - z : house.south - z, house.west - x : house.east - x] = house.top
    site = Site(
        outline.key, outline.quarter, tops, np.zeros(tops.shape, bool), 0.0, SIDE if is_country else SIDE // 2
    )
    for _, _, box in site.rectangles(np.ones(tops.shape, int), PATCH):
        site.put("ground", middle_of(box, 0), HILLS if is_country else GROUNDS[0], size_of(box), DISTANT)
    for house in buildings:
        _distant_house(site, house)
    for west, low, north, east, top, south in outline.walls.tolist():
        box, is_garden = (west, north, east, south), top - low < 10 and min(east - west, south - north) >= 4
        look = columns.column_look(site, Solid.BED if is_garden else Solid.RAMPART)
        site.work_at(west, north)
        site.put("bed" if is_garden else "coping", middle_of(box, top), look, size_of(box), DISTANT)
        for face in site.faces(box, top):
            walls.panel(site, face, look, (0, face.length), low, top, DISTANT)
    for tree in _fittings(outline.trees):
        site.work_at(tree.spot.x, tree.spot.z)
        fixtures.grow(site, tree)
    skyline = _blurred(tops, 4)[::PATCH, ::PATCH].copy() if buildings else land
    lie = Lie(float(x), float(z), float(PATCH), land, skyline, np.zeros_like(land), np.zeros_like(land))
    return Chunk((x, z), *meshed((site,), lie, (FAR,), 1.0), tops, lamps=site.lamp_rows())
