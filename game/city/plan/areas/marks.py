"""Builds what the letters of an area's map stand for."""

import numpy as np

from engine.core.arrays import Bytes
from game.city.plan import props
from game.city.plan.areas.area import Mark, rectangles
from game.city.plan.areas.reading import DRAWN_AS_RECTANGLES
from game.city.plan.houses import PARAPET, STOREY
from game.city.plan.kinds import Feature, Place, Roof, Solid, Trade, Tree, Use
from game.city.plan.rect import EAST, NORTH, SOUTH, WEST, Rect, Way
from game.city.plan.sector import Sign
from game.city.plan.site import Site

ORDER = (
    "building",
    "tree",
    "sign",
    "prop",
    "stall",
    "object",
    "place",
    "person",
)  # what blocks a tile comes first
STANDING = {  # the feature, its height and its variant
    "bench": (Feature.BENCH, 0.5, None),
    "planter": (Feature.PLANTER, 0.7, None),
    "trough": (Feature.TROUGH, 0.6, None),
    "fence": (Feature.FENCE, 1.1, None),
    "cart": (Feature.CART, 1.2, None),
    "column": (Feature.COLUMN, 4.6, None),
    "sacks": (Feature.STACK, 1.1, 0),
    "barrels": (Feature.STACK, 1.1, 1),
    "lamp": (Feature.LAMP_POST, 3.2, None),
}


def build_marks(site: Site, cells: Bytes, legend: dict[str, Mark], turns: int) -> None:
    """`cells` are the map as it lies on the site, after that many turns anticlockwise."""
    walked = site.walked_heights()
    for letter, mark in sorted(legend.items(), key=lambda entry: (ORDER.index(entry[1].kind), entry[0])):
        tiles = cells == ord(letter)
        single = (Rect.sized(column, row) for row, column in np.argwhere(tiles).tolist())
        for rect in rectangles(tiles) if mark.kind in DRAWN_AS_RECTANGLES else single:
            if mark.kind == "building":
                _building(site, rect, mark, float(walked[rect.tiles].max()))
            else:
                _build(site, rect, mark, _facing(site, rect, mark, turns))


def _building(site: Site, rect: Rect, mark: Mark, beside: float) -> None:
    corners = site.heights[rect.corners]
    floor = beside if beside > -np.inf else float(corners.max())
    use = Use.TOWER if mark.storeys > 3 else Use.HOUSE
    looks = use, Roof[mark.name.upper()], site.chance.getrandbits(8)
    site.building(rect, float(corners.min()) - 0.5, floor, floor + mark.storeys * STOREY + PARAPET, *looks)


def _facing(site: Site, rect: Rect, mark: Mark, turns: int) -> Way:
    """As the legend says; or else from a long side to open ground, and toward the gate if it can."""
    ways = [mark.facing] if mark.facing else [NORTH, SOUTH, EAST, WEST]
    for _ in range(turns):
        ways = [(south, -east) for east, south in ways]

    def merit(way: Way) -> tuple[int, bool]:
        breadth = rect.length(abs(way[0])) * (-1 if mark.name == "cart" else 1)
        return breadth, bool((site.solid[rect.beside(way).tiles] == Solid.OPEN).all())

    return max(ways, key=merit)


def _build(site: Site, rect: Rect, mark: Mark, facing: Way) -> None:
    match mark.kind, mark.name:
        case "tree", species if site.solid[rect.north, rect.west] == Solid.OPEN:
            props.plant(site, Tree[species.upper()], rect)
        case "tree", species:
            props.grow(site, Tree[species.upper()], rect.middle, site.height_at(*rect.middle) - 0.2)
        case "sign", _:
            props.signpost(site, rect, facing, Sign(mark.lines))
        case "prop", "well":
            props.well(site, rect)
        case "prop", name:
            kind, height, variant = STANDING[name]
            site.stand(kind, rect, height, facing, variant)
        case "stall", trade:
            props.stall(site, rect, facing, Trade[trade.upper()])
        case "object", name:
            site.put(name, rect.middle, facing)
        case "place", kind:
            site.place(Place[kind.upper()], rect.middle, facing)
        case "person", description:
            site.house(description, rect.middle, facing)
