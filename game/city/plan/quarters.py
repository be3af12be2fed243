"""What gives each quarter its character."""

from dataclasses import dataclass
from enum import Enum, auto

from game.city.plan.kinds import Ground, Quarter, Roof, Trade, Tree


class Square(Enum):
    """What is made of the open ground in the middle of a cell."""

    JUNCTION = auto()
    MARKET = auto()
    WELL = auto()
    GROVE = auto()
    PEN = auto()
    YARD = auto()
    PLAZA = auto()
    QUARRY = auto()


@dataclass(frozen=True)
class Character:
    """Each tuple is drawn from evenly, so what is listed twice comes twice as often."""

    lanes: Ground
    widths: tuple[int, ...]  # of lanes
    squares: tuple[Square, ...]
    storeys: tuple[int, ...]
    roofs: tuple[Roof, ...]
    trees: tuple[Tree, ...]
    trades: tuple[Trade, ...]
    lots: tuple[int, int]  # the least and greatest side of a house
    gardens: float  # the share of lots that are raised gardens
    arches: float  # the chance of one over a stretch of lane
    bazaars: float  # and that shops line it
    courts: int
    people: int


CHARACTERS = {
    Quarter.MERCHANTS: Character(
        Ground.PAVING,
        widths=(3, 4, 4),
        squares=(Square.MARKET, Square.MARKET, Square.WELL),
        storeys=(2, 2, 2, 3, 3),
        roofs=(Roof.FLAT, Roof.FLAT, Roof.FLAT, Roof.DOME, Roof.TILED),
        trees=(Tree.PALM, Tree.PALM, Tree.CITRUS),
        trades=(Trade.SPICES, Trade.CLOTH, Trade.COPPER, Trade.FRUIT, Trade.BREAD),
        lots=(5, 9),
        gardens=0.02,
        arches=0.75,
        bazaars=0.6,
        courts=1,
        people=15,
    ),
    Quarter.SCHOLARS: Character(
        Ground.PAVING,
        widths=(3, 3, 4),
        squares=(Square.WELL, Square.WELL, Square.GROVE),
        storeys=(1, 2, 2, 2, 3),
        roofs=(Roof.DOME, Roof.DOME, Roof.FLAT),
        trees=(Tree.CYPRESS, Tree.CYPRESS, Tree.CITRUS),
        trades=(Trade.BREAD, Trade.CLOTH, Trade.FRUIT),
        lots=(6, 11),
        gardens=0.08,
        arches=0.55,
        bazaars=0.08,
        courts=3,
        people=13,
    ),
    Quarter.POTTERS: Character(
        Ground.COBBLES,
        widths=(3,),
        squares=(Square.YARD, Square.YARD, Square.WELL, Square.MARKET, Square.PEN),
        storeys=(1, 1, 2, 2),
        roofs=(Roof.FLAT, Roof.FLAT, Roof.FLAT, Roof.DOME),
        trees=(Tree.OLIVE, Tree.PALM),
        trades=(Trade.POTTERY, Trade.POTTERY, Trade.COPPER, Trade.BREAD),
        lots=(5, 8),
        gardens=0.04,
        arches=0.4,
        bazaars=0.25,
        courts=2,
        people=14,
    ),
    Quarter.GARDENS: Character(
        Ground.COBBLES,
        widths=(3, 4),
        squares=(Square.GROVE, Square.GROVE, Square.PEN, Square.PEN, Square.WELL),
        storeys=(1, 1, 2, 2),
        roofs=(Roof.TILED, Roof.TILED, Roof.TILED, Roof.FLAT),
        trees=(Tree.OLIVE, Tree.CITRUS, Tree.CITRUS, Tree.CYPRESS),
        trades=(Trade.FRUIT, Trade.FRUIT, Trade.BREAD),
        lots=(6, 10),
        gardens=0.24,
        arches=0.2,
        bazaars=0.08,
        courts=3,
        people=11,
    ),
}
