"""Furnishes the open ground in the middle of each cell."""

import itertools
from collections.abc import Callable

from game.city.plan import props
from game.city.plan.ground import STEP
from game.city.plan.kinds import Feature, Ground, Place, Roof, Solid, Tree, Use
from game.city.plan.nodes import Node
from game.city.plan.quarry import dig_quarry
from game.city.plan.quarters import CHARACTERS, Square
from game.city.plan.rect import EAST, NORTH, SOUTH, WAYS, WEST, Rect, Way, opposite
from game.city.plan.signs import sign
from game.city.plan.site import WHOLE, Site

TOWER = Rect(28, 28, 36, 36)
TOWER_HEIGHT = 22.0
START = (33.5, 40.5)  # in the great market, looking north up the street to the tower


def furnish(site: Site, node: Node) -> None:
    """Fill a square according to its use."""
    _FURNISHERS[node.use](site, node)
    if node.use != Square.QUARRY:
        area = node.rect.length(0) * node.rect.length(1)
        for _ in range(1 + area // (40 if node.use == Square.MARKET else 90)):
            _meeting(site, node.rect.grown(-1))


def welcome(site: Site, market: Node) -> None:
    """What a newcomer finds at hand: things to throw, and the way to the quarry. It comes before the stalls."""
    x, z = START
    site.kept_clear[Rect(29, market.rect.north, 35, market.rect.south).tiles] = True
    site.private[Rect.sized(int(x) - 1, int(z) - 2, 4, 7).tiles] = True  # before the player's camera
    for name, east, south in (
        ("jar", 1.7, -2.2),
        ("jar", 2.3, -1.8),
        ("jar", -3.4, 2.6),
        ("stick", 3.6, 2.7),
    ):
        site.put(name, (x + east, z + south))
    for east, south in ((1.0, -0.9), (1.5, -0.5), (2.6, 1.6), (-2.7, -1.4)):
        site.put("stone", (x + east, z + south))
    props.signpost(site, Rect.sized(35, 35), SOUTH, sign("quarry", 1))
    props.signpost(site, Rect.sized(28, 22), SOUTH, sign("tower"))
    site.notices += [(market.rect.before(way, 3), sign("market")) for way in (EAST, WEST)]
    site.house("woman, 40y", (x - 2.5, z - 3.0), EAST)
    site.house("man, 80y", (x - 1.3, z - 3.2), WEST)


def _meeting(site: Site, within: Rect) -> None:
    """Somewhere for two to stand and talk."""
    if min(within.length(0), within.length(1)) >= 2:
        column = site.chance.randrange(within.west, within.east - 1)
        row = site.chance.randrange(within.north, within.south - 1)
        tiles = Rect.sized(column, row, 2, 2).tiles
        if not (site.solid[tiles].any() or site.private[tiles].any()):
            site.kept_clear[tiles] = True
            site.place(Place.MEETING, (column + 1, row + 1), site.chance.choice(WAYS))


def _corner_tiles(rect: Rect) -> list[tuple[int, int]]:
    return list(itertools.product((rect.west, rect.east - 1), (rect.north, rect.south - 1)))


def _try_tree(site: Site, column: int, row: int, species: Tree | None = None) -> None:
    if site.is_free(tile := Rect.sized(column, row)):
        props.plant(
            site, site.chance.choice(CHARACTERS[site.quarter].trees) if species is None else species, tile
        )


def _along_walls(site: Site, rect: Rect, *kinds: Feature) -> None:
    """Props with their backs to the sides of a square, where there is room."""
    for kind in kinds:
        way = site.chance.choice(WAYS)
        edge = rect.grown(-1).beside(way)
        column, row = (
            site.chance.randrange(edge.west, edge.east),
            site.chance.randrange(edge.north, edge.south),
        )
        variant = site.chance.randrange(2) if kind == Feature.STACK else None
        props.try_prop(site, kind, column, row, opposite(way), variant)


def _central_well(site: Site, rect: Rect) -> None:
    x, z = rect.middle
    if site.is_free(basin := Rect.sized(int(x) - 1, int(z) - 1, 2, 2)):
        props.well(site, basin)


def _junction(site: Site, node: Node) -> None:
    site.busy[node.rect.tiles] = site.busy[node.rect.grown(1).tiles].any()
    if site.chance.random() < 0.5:
        column, row = site.chance.choice(_corner_tiles(node.rect))
        site.place(Place.POST, (column + 0.5, row + 0.5), EAST if column == node.rect.west else WEST)
    if min(node.rect.length(0), node.rect.length(1)) >= 6:
        _try_tree(site, *site.chance.choice(_corner_tiles(node.rect.grown(-1))))


def _market(site: Site, node: Node) -> None:
    """Rows of stalls face each other over aisles that run north and south."""
    rect, trades = node.rect, CHARACTERS[site.quarter].trades
    site.busy[rect.tiles] = True
    middle = int(rect.middle[0])
    aisle = 3 if rect.length(0) > 20 else 2
    # Two tiles behind each, so that others can pass its keeper. A narrow market has only one row.
    west, east = max(middle - aisle - 2, rect.west + 2), min(middle + aisle + 1, rect.east - 3)
    columns: list[tuple[int, Way]] = [(west, EAST), (east, WEST)] if east - west > 4 else [(west, EAST)]
    if rect.length(0) > 20:
        columns += [(middle - aisle - 6, WEST), (middle + aisle + 5, EAST)]
    for (column, facing), row in itertools.product(columns, range(rect.north + 2, rect.south - 4, 4)):
        counter = Rect.sized(column, row, 1, 3)
        is_clear = not site.solid[counter.grown(1).tiles].any() and site.is_free(counter)
        if is_clear and site.chance.random() < (0.9 if abs(column - middle) <= aisle + 2 else 0.5):
            props.stall(site, counter, facing, site.chance.choice(trades))
            site.kept_clear[Rect.sized(column - 2, row, 5, 3).tiles] = True
    for column, row in _corner_tiles(rect.grown(-1)):
        _try_tree(site, column, row)
    for column, row in _corner_tiles(
        Rect.sized(middle - aisle - 1, rect.north + 5, 2 * aisle + 2, rect.length(1) - 9)
    ):
        props.try_prop(site, Feature.LAMP_POST, column, row)
    if site.is_free(cart := Rect.sized(rect.east - 2, rect.north + 3, 2, 3)):
        site.stand(Feature.CART, cart, 1.2)
    _along_walls(site, rect, *[Feature.STACK] * 4)
    props.strew(site, rect, "crate", "crate", "basket", "basket", "jar")


def _well(site: Site, node: Node) -> None:
    _central_well(site, node.rect)
    for column, row in site.chance.sample(_corner_tiles(node.rect.grown(-2)), 2):
        _try_tree(site, column, row)
    _along_walls(
        site, node.rect, Feature.BENCH, Feature.BENCH, Feature.PLANTER, Feature.PLANTER, Feature.PLANTER
    )
    props.strew(site, node.rect, "jar", "jar", "stone")


def _grove(site: Site, node: Node) -> None:
    rect = node.rect
    x, z = (int(middle) for middle in rect.middle)
    for way, across in node.exits.items():  # a path from each lane to the middle
        axis = abs(way[1])
        along = ((x, z)[axis] - 1, rect[axis + 2]) if way[axis] > 0 else (rect[axis], (x, z)[axis] + 1)
        path = Rect.of(axis, along, across)
        site.ground[path.tiles], site.kept_clear[path.tiles] = Ground.EARTH, True
    for column, row in itertools.product(
        range(rect.west + 1, rect.east - 2, 4), range(rect.north + 1, rect.south - 2, 4)
    ):
        _try_tree(site, column + site.chance.randrange(2), row + site.chance.randrange(2))
    site.place(Place.PASTURE, (x + 0.5, z + 0.5), SOUTH)
    _along_walls(site, rect, Feature.BENCH, Feature.BENCH, Feature.LAMP_POST)
    props.strew(site, rect, "fruit", "fruit", "stick", "stone", "basket")


def _pen(site: Site, node: Node) -> None:
    """A fold that is open to the south, with a herder and a flock."""
    x, z = (int(middle) for middle in node.rect.middle)
    fold = Rect(x - 2, z - 2, x + 2, z + 2)
    site.ground[fold.grown(1).tiles] = Ground.GRASS
    for way in (NORTH, WEST, EAST):
        if site.is_free(fence := fold.beside(way)):
            site.stand(Feature.FENCE, fence, 1.1, way)
    site.place(Place.PASTURE, fold.middle, SOUTH)
    site.house("herder", fold.before(SOUTH, 0.5), NORTH)
    for column, row in site.chance.sample([*_corner_tiles(fold), (x, z)], site.chance.randint(3, 5)):
        site.house("goat", (column + 0.5, row + 0.5), site.chance.choice(WAYS))
    _try_tree(site, *site.chance.choice(_corner_tiles(node.rect)), Tree.OLIVE)
    _along_walls(site, node.rect, Feature.TROUGH, Feature.STACK)
    props.strew(site, node.rect, "stick", "bucket", "stone")


def _yard(site: Site, node: Node) -> None:
    """A potter's, with the day's jars set out to dry."""
    rect = node.rect
    site.busy[rect.tiles] = True
    x, z = (int(middle) for middle in rect.middle)
    if site.is_free(cart := Rect.sized(x - 1, z - 2, 2, 3)):
        site.stand(Feature.CART, cart, 1.2)
        site.place(Place.WORK, cart.before(WEST, 0.5), EAST)
    _along_walls(site, rect, Feature.TROUGH, Feature.STACK, Feature.STACK, Feature.BENCH)
    _try_tree(site, *site.chance.choice(_corner_tiles(rect.grown(-1))))
    props.strew(site, Rect(rect.west, rect.north, rect.west + 3, rect.south), *["jar"] * 6, "crate", "stone")


def _plaza(site: Site, node: Node) -> None:
    """A terrace above the roofs, with the Tower of Hours in a ring of columns."""
    rect, floor = node.rect, node.level * STEP
    site.building(TOWER, floor, floor, floor + TOWER_HEIGHT, Use.LANDMARK, Roof.DOME, 0)
    site.kept_low[WHOLE.tiles] = True
    site.wall(rect.grown(1), floor - 8, floor)
    for way, across in node.exits.items():
        flight = Rect.of(abs(way[1]), rect.beside(way, 7).span(abs(way[1])), across)
        site.fill(flight.grown(1), Solid.PARAPET)
        for along in (-9.0, 9.0):
            x, z = rect.before(way, -0.5)
            site.place(Place.VIEW, (x + way[1] * along, z + way[0] * along), way)
        for along in (-4.5, 4.5):
            x, z = rect.before(way, -0.5)
            props.try_prop(site, Feature.LAMP_POST, int(x + way[1] * along), int(z + way[0] * along))
    site.fill(rect.grown(1), Solid.PARAPET)
    for column, row in itertools.product((24, 27, 36, 39), repeat=2):
        if {column, row} & {24, 39}:
            props.try_prop(site, Feature.COLUMN, column, row)
    for column, row in _corner_tiles(rect.grown(-2)):
        _try_tree(site, column, row, Tree.CYPRESS)
    site.feature(
        Feature.SIGN, TOWER.before(SOUTH, 0), floor + 3.6, SOUTH, (2.0, 1.0, 0.05), site.sign(sign("tower"))
    )
    for way in (SOUTH, NORTH):
        site.place(Place.POST, TOWER.before(way, 1.5), way)
        site.house("guard", TOWER.before(way, 1.5), way)
        site.house("official", TOWER.before((way[1], 0), 2.5), way)
    props.strew(site, rect, "stone", "stone", "jar")


_FURNISHERS: dict[Square, Callable[[Site, Node], None]] = {
    Square.JUNCTION: _junction,
    Square.MARKET: _market,
    Square.WELL: _well,
    Square.GROVE: _grove,
    Square.PEN: _pen,
    Square.YARD: _yard,
    Square.PLAZA: _plaza,
    Square.QUARRY: dig_quarry,
}
