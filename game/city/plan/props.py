"""The furniture of streets and countryside, each piece with the places and objects that go with it."""

from game.city.plan.kinds import Feature, Place, Trade, Tree
from game.city.plan.rect import SOUTH, WAYS, Rect, Way, opposite
from game.city.plan.sector import Point, Sign
from game.city.plan.site import Site

TREE_SIZES = {
    Tree.OLIVE: (4.4, 4.4),
    Tree.CYPRESS: (1.9, 9.0),
    Tree.PALM: (4.6, 8.0),
    Tree.CITRUS: (3.2, 3.8),
}
WARES = {Trade.FRUIT: "fruit", Trade.BREAD: "bread", Trade.POTTERY: "jar", Trade.SPICES: "basket"}
SMALL_PROPS = {  # the length and height of each
    Feature.BENCH: (2, 0.5),
    Feature.PLANTER: (1, 0.7),
    Feature.TROUGH: (2, 0.6),
    Feature.STACK: (1, 1.1),
    Feature.LAMP_POST: (1, 3.2),
    Feature.COLUMN: (1, 4.6),
}


def grow(site: Site, species: Tree, point: Point, y: float) -> None:
    """A tree that is in nobody's way."""
    scale = site.chance.uniform(0.8, 1.2)
    crown, height = (scale * metres for metres in TREE_SIZES[species])
    site.feature(Feature.TREE, point, y, site.chance.choice(WAYS), (crown, height, crown), species)


def plant(site: Site, species: Tree, tile: Rect) -> None:
    """A tree on a tile of its own."""
    site.occupy(tile, 2.5)
    grow(site, species, tile.middle, site.height_at(*tile.middle))


def facing_rect(column: int, row: int, facing: Way, width: int, depth: int = 1) -> Rect:
    """The tiles of something `width` across its facing."""
    return Rect.sized(column, row, *((width, depth) if facing[1] else (depth, width)))


def try_prop(
    site: Site, kind: Feature, column: int, row: int, facing: Way = SOUTH, variant: int | None = None
) -> None:
    """One of `SMALL_PROPS`, if there is room."""
    width, height = SMALL_PROPS[kind]
    if site.is_free(rect := facing_rect(column, row, facing, width)):
        site.stand(kind, rect, height, facing, variant)


def well(site: Site, rect: Rect) -> None:
    """A well, with room to draw from each side, and a bucket."""
    site.stand(Feature.WELL, rect, 0.9)
    for way in WAYS:
        site.place(Place.WATER, rect.before(way, 0.5), opposite(way))
    site.put("bucket", (rect.east - 0.2, rect.south - 0.2), y=site.height_at(*rect.middle) + 0.9)


def stall(site: Site, counter: Rect, facing: Way, trade: Trade) -> None:
    """A stall with its keeper behind it."""
    site.stand(Feature.STALL, counter, 0.9, facing, trade)
    site.kept_clear[counter.beside(facing).tiles] = site.kept_clear[
        counter.beside(opposite(facing)).tiles
    ] = True
    keep = counter.before(opposite(facing), 0.4)
    site.place(Place.KEEP, keep, facing)
    x, z = counter.before(facing, 0.4)
    for aside in (-0.45, 0.45):
        point = x + facing[1] * aside, z - facing[0] * aside
        site.place(Place.COUNTER, point, opposite(facing), WARES.get(trade, "basket"))
    site.house("trader", keep, facing)
    if ware := WARES.get(trade):
        site.put(ware, (x + facing[1] * 1.2, z - facing[0] * 1.2))


def signpost(site: Site, tile: Rect, facing: Way, sign: Sign) -> None:
    """A sign on a post."""
    site.occupy(tile, 0.3)
    y = site.height_at(*tile.middle)
    site.feature(Feature.SIGNPOST, tile.middle, y, facing, (1.3, 2.5, 0.1), site.sign(sign))


def strew(site: Site, rect: Rect, *names: str) -> None:
    """Objects on open tiles, one to a tile; those that land elsewhere are left out."""
    for name in names:
        column, row = (
            site.chance.randrange(rect.west, rect.east),
            site.chance.randrange(rect.north, rect.south),
        )
        if not (site.solid[row, column] or site.kept_clear[row, column] or site.stairs[row, column]):
            site.put(name, (column + site.chance.uniform(0.3, 0.7), row + site.chance.uniform(0.3, 0.7)))
