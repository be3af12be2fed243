"""Furniture for libraries. Each stands in the middle of its footprint."""

from game.common import shapes
from game.forge.furniture import atlas, parts, trinkets
from game.forge.furniture.atlas import GILT, WALNUT, Finish
from game.forge.furniture.parts import TABLE_HEIGHT
from game.forge.furniture.workshop import Workshop, by_name


def bookcase(shop: Workshop) -> None:
    """Double-sided and a whole tile wide, so that a row of them makes a stack."""
    height, depth = 2.2, 0.86
    shop.moulded(WALNUT, (0.93, depth), parts.PLINTH, lid=True)
    shop.moulded(WALNUT, (0.9, depth), ((-0.4, 0), *parts.CROWN[1:]), at=(0, height, 0), lid=True)
    for _ in shop.around(2):
        shop.box(WALNUT, (0.05, height - 0.1, depth), at=(0.45, 0.11, 0))
        with shop.moved(yaw=90):
            parts.fronts(shop, WALNUT, (0.8, 2.0), (1, 2), at=(0, 0.16, 0.475))
        with shop.moved((0, 0, 0.41)):
            parts.book_shelves(shop, levels=(0.16, 0.57, 0.98, 1.39, 1.8))


def desk(shop: Workshop) -> None:
    """On two pedestals of drawers, and covered in work."""
    for _ in shop.both_sides():
        with shop.moved((0.62, 0, 0)):
            shop.moulded(WALNUT, (0.56, 0.8), (*parts.PLINTH, (0, TABLE_HEIGHT - 0.04)))
            parts.fronts(shop, WALNUT, (0.52, 0.58), (1, 3), at=(0, 0.14, 0.4), knobs=True)
    modesty_board, blotter = (0.7, 0.62, 0.04), (1.2, 0.006, 0.62)
    shop.box(WALNUT, modesty_board, at=(0, 0.12, -0.36))
    with shop.moved((0, TABLE_HEIGHT, 0)):
        shop.moulded(WALNUT, (1.94, 0.94), parts.TOP_EDGE, lid=True)
        shop.box(atlas.BAIZE, blotter, at=(0, 0, 0.04), bevel=0)
        trinkets.book_pile(shop, 5, at=(-0.72, 0, -0.2))
        trinkets.skull(shop, at=(-0.4, 0, -0.25), yaw=15)
        for x in (-0.2, 0.14):
            trinkets.page(shop, at=(x, 0.008, 0.12))


def map_table(shop: Workshop) -> None:
    """A broad plan chest, heaped with books."""
    height = 0.86
    parts.cabinet(shop, WALNUT, (1.92, height, 1.92), (2, 3))
    shop.box(atlas.BAIZE, (1.6, 0.006, 1.6), at=(0, height, 0), bevel=0)
    for turn in shop.around(3):
        trinkets.book_pile(shop, 2 + 2 * turn, at=(0.55, height + 0.006, 0.35))
        trinkets.page(shop, at=(0, height + 0.008, 0.55))


def globe(shop: Workshop) -> None:
    """In a turned stand, with a brass meridian."""
    base = ((0.48, 0), (0.48, 0.05), (0.44, 0.08), (0, 0.08))
    horizon_ring = ((0.45, 0.74), (0.48, 0.77), (0.47, 0.8), (0.38, 0.8))
    shop.turned(WALNUT, base)
    shop.turned(WALNUT, horizon_ring)
    for _ in shop.around(4, start=45):
        parts.baluster(shop, WALNUT, radius=0.05, height=0.7, at=(0.41, 0.06, 0))
    with shop.moved((0, 0.8, 0), roll=23):
        rusty_seas = Finish("iron", "#7a9c88")
        shop.cushion(rusty_seas, (0.72, 0.72, 0.72), at=(0, -0.36, 0), roundness=1)
        shop.tube(GILT, shapes.hoop(0.39, points=10), radius=0.014)


RECIPES = by_name(bookcase, desk, map_table, globe)
