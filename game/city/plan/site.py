"""`Site`: a sector while it is being built. Everything here counts from the sector's own corner."""

import math
import random
from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Array, Bools, Floats
from engine.core.errand import rest_if_due
from game.city.plan.ground import STEP, slope_height
from game.city.plan.kinds import OBJECTS, Feature, Ground, Place, Quarter, Solid
from game.city.plan.rect import SOUTH, WAYS, Rect, Way
from game.city.plan.sector import (
    BUILDING,
    FEATURE,
    OBJECT,
    PLACE,
    SIDE,
    Inhabitant,
    Key,
    Outline,
    Point,
    Portal,
    Sector,
    Sign,
    Structure,
)

UNBUILT = 255  # in `solid`, until the houses fill what is left
WHOLE = Rect(0, 0, SIDE, SIDE)
ABOVE_THE_WALK = {Solid.PARAPET: 0.9, Solid.GARDEN_WALL: 2.8, Solid.RAMPART: 0.9}


class Site:
    """Streets are cut out of a solid block, and then furnished."""

    def __init__(self, key: Key, quarter: Quarter, land: Floats, chance: random.Random) -> None:
        """`land` is the height of each corner before any building. An area's covers several sectors, from `key`."""
        self.key, self.quarter, self.land, self.chance = key, quarter, land, chance
        self.origin = key[0] * SIDE, key[1] * SIDE
        shape = land.shape[0] - 1, land.shape[1] - 1
        self.heights = land.astype(np.float32, order="C")
        self.solid = np.full(shape, UNBUILT, np.uint8)
        self.ground = np.full(shape, Ground.PAVING, np.uint8)
        self.tops = np.full(shape, np.nan, np.float32)  # where left so, `finish` works it out
        self.stairs = np.zeros(shape, bool)
        self.kept_clear = np.zeros(shape, bool)  # of props
        self.busy = np.zeros(shape, bool)  # shops open onto these tiles
        self.kept_low = np.zeros(shape, bool)  # houses here spare a view
        self.private = np.zeros(shape, bool)  # nobody starts or lingers here
        self.spanned: list[
            tuple[Rect, int]
        ] = []  # stretches of lane, with their axes, that an arch might cross
        self.notices: list[tuple[Point, Sign]] = []  # to be hung on the nearest house
        self.buildings: list[tuple] = []
        self.walls: list[tuple[float, ...]] = []  # boxes for the outline
        self.signs: list[Sign] = []
        self.masonry: list[Structure] = []
        self.inhabitants: list[Inhabitant] = []
        self._features: list[tuple] = []
        self._places: list[tuple] = []
        self._objects: list[tuple] = []

    def level(self, rect: Rect, level: int, ground: Ground) -> None:
        """Open level ground, at a height in steps."""
        rest_if_due()
        self.solid[rect.tiles], self.ground[rect.tiles] = Solid.OPEN, ground
        self.heights[rect.corners] = level * STEP

    def climb(self, rect: Rect, axis: int, levels: Sequence[int], ground: Ground) -> None:
        """Open a lane whose tiles' edges along an axis are at those levels."""
        self.solid[rect.tiles], self.ground[rect.tiles] = Solid.OPEN, ground
        profile = np.array(levels).reshape((-1, 1) if axis else (1, -1))
        self.heights[rect.corners] = profile * STEP
        self.stairs[rect.tiles] = np.diff(profile, axis=1 - axis) != 0

    def is_unbuilt(self, rect: Rect) -> bool:
        """Whether it lies in the sector, and nothing has been made of any of it."""
        return self._holds(rect) and self.solid[rect.tiles].min() == UNBUILT

    def fill(self, rect: Rect, solid: Solid) -> None:
        """Make whatever is still unbuilt there into `solid`."""
        tiles = self.solid[rect.tiles]
        tiles[tiles == UNBUILT] = solid

    def is_free(self, rect: Rect) -> bool:
        """Whether a prop there would be on open ground, in nobody's way, and cut nothing off."""
        if (
            not self._holds(rect.grown(1))
            or self.solid[rect.tiles].any()
            or self.kept_clear[rect.tiles].any()
        ):
            return False
        rows = self.solid[rect.grown(1).tiles].tolist()
        ring = [
            *rows[0],
            *(row[-1] for row in rows[1:-1]),
            *rows[-1][::-1],
            *(row[0] for row in rows[-2:0:-1]),
        ]
        ends = sum((ring[index - 1] == 0) != (solid == 0) for index, solid in enumerate(ring))
        return ends <= 2 and not self.stairs[rect.tiles].any()

    def height_at(self, x: float, z: float) -> float:
        """Of the ground."""
        return slope_height(self.heights, float(x), float(z))

    def stand(
        self, kind: Feature, rect: Rect, height: float, facing: Way = SOUTH, variant: int | None = None
    ) -> None:
        """Put a prop on some tiles, which it fills."""
        self.occupy(rect, height)
        axis = abs(facing[1])
        size = rect.length(1 - axis), height, rect.length(axis)
        self.feature(kind, rect.middle, self.height_at(*rect.middle), facing, size, variant)

    def occupy(self, rect: Rect, height: float) -> None:
        """Close some tiles to walkers, and up to a height to what is thrown."""
        self.solid[rect.tiles], self.tops[rect.tiles] = Solid.PROP, self.height_at(*rect.middle) + height

    def feature(
        self,
        kind: Feature,
        point: Point,
        y: float,
        facing: Point,
        size: tuple[float, float, float],
        variant: int | None = None,
        top: float | None = None,
    ) -> None:
        """Add a feature whose `size` is its width, height and depth."""
        variant = self.chance.getrandbits(8) if variant is None else variant
        top = y + size[1] if top is None else top
        self._features.append((kind, self.in_world(point, y), facing, *size, top, variant))

    def sign(self, sign: Sign) -> int:
        """The variant of a feature that shows it."""
        self.signs.append(sign)
        return len(self.signs) - 1

    def place(self, kind: Place, point: Point, facing: Point, ware: str = "jar") -> None:
        """Mark somewhere to stand, if it is open ground, and keep it so."""
        if self._claim(point):
            self._places.append(
                (kind, self.in_world(point, self.height_at(*point)), facing, OBJECTS.index(ware))
            )

    def put(self, name: str, point: Point, facing: Point = SOUTH, y: float | None = None) -> None:
        """Add an object, on the ground unless `y` says otherwise."""
        self.kept_clear[int(point[1]), int(point[0])] = True
        self._objects.append((name, self.in_world(point, self.height_at(*point) if y is None else y), facing))

    def house(self, description: str, point: Point, facing: Point = SOUTH) -> None:
        """Add an inhabitant, if it is open ground."""
        if self._claim(point):
            self.inhabitants.append(Inhabitant(description, self.in_world(point, 0)[::2], facing))

    def building(self, rect: Rect, base: float, floor: float, top: float, *looks: int) -> None:
        """Add a building, whose `looks` are its use, its roof and its variant."""
        rest_if_due()
        self.solid[rect.tiles], self.tops[rect.tiles] = Solid.BUILDING, top
        x, z = self.origin
        edges = rect.west + x, rect.north + z, rect.east + x, rect.south + z
        self.buildings.append((*edges, base, floor, top, *looks))

    def wall(self, rect: Rect, base: float, top: float) -> None:
        """Add a box to the outline."""
        self.walls.append((*self.in_world(rect[:2], base), *self.in_world(rect[2:], top)))

    def in_world(self, point: Sequence[float], y: float) -> tuple[float, float, float]:
        """A point of the site, at a height."""
        rest_if_due()
        return point[0] + self.origin[0], y, point[1] + self.origin[1]

    def walked_heights(self) -> Floats:
        """For each tile, the highest of its corners that belongs to open ground; -inf if none does."""
        is_open = np.pad(self.solid <= Solid.PROP, 1)
        return of_blocks(np.where(of_blocks(is_open, np.maximum), self.heights, -np.inf), np.maximum)

    def outline(self, land: Floats) -> Outline:
        """What shows from afar, on `land`."""
        features = np.array([row for row in self._features if row[0] == Feature.TREE], FEATURE)
        walls = np.array(self.walls, np.float32).reshape(-1, 6)
        buildings = np.array(self.buildings, BUILDING)
        return Outline(self.key, self.quarter, land.astype(np.float32), buildings, walls, features)

    def finish(self) -> Sector:
        """The finished sector. Walls that were given no top follow the ground beside them."""
        walkable, walked = self.solid == Solid.OPEN, self.walked_heights()
        tops = of_blocks(self.heights, np.minimum)
        walked = np.where(np.isfinite(walked), walked, of_blocks(self.heights, np.maximum))
        for solid, above in ABOVE_THE_WALK.items():
            tops = np.where(self.solid == solid, walked + above, tops)
        return Sector(
            self.key,
            self.quarter,
            walkable,
            self.heights,
            self.stairs,
            self.ground,
            self.solid,
            np.where(np.isnan(self.tops), tops, self.tops).astype(np.float32),
            np.array(self.buildings, BUILDING),
            np.array(self._features, FEATURE),
            tuple(self.signs),
            np.array(self._places, PLACE),
            np.array(self._objects, OBJECT),
            tuple(self.inhabitants),
            find_portals(self.key, np.pad(walkable[:SIDE, :SIDE], 1, constant_values=True)),
            tuple(self.masonry),
        )

    def _holds(self, rect: Rect) -> bool:
        rest_if_due()
        return min(rect) >= 0 and rect.south <= self.solid.shape[0] and rect.east <= self.solid.shape[1]

    def _claim(self, point: Point) -> bool:
        tile = Rect.sized(math.floor(point[0]), math.floor(point[1]))
        if is_open := self._holds(tile) and self.solid[tile.north, tile.west] == Solid.OPEN:
            self.kept_clear[tile.north, tile.west] = True
        return is_open


def find_portals(key: Key, surroundings: Bools) -> tuple[Portal, ...]:
    """A sector's openings. `surroundings` are its walkable tiles, with a further ring of its neighbours'."""
    portals = []
    for way in WAYS:
        axis = abs(way[1])
        line = SIDE if way[axis] > 0 else 0
        both_sides = (surroundings if axis else surroundings.T)[line : line + 2, 1:-1].all(axis=0)
        ends = np.flatnonzero(np.diff(both_sides, prepend=False, append=False)).tolist()
        local = [(end, line) if axis else (line, end) for end in ends]
        points = [(key[0] * SIDE + x, key[1] * SIDE + z) for x, z in local]
        to = key[0] + way[0], key[1] + way[1]
        portals += [Portal(to, start, end) for start, end in zip(points[::2], points[1::2], strict=True)]
    return tuple(portals)


def of_blocks(grid: Array, choose: np.ufunc) -> Array:
    """One of each two by two block of neighbours."""
    return choose(choose(grid[:-1, :-1], grid[:-1, 1:]), choose(grid[1:, :-1], grid[1:, 1:]))
