"""What is set into walls. The origin is on the floor, in the wall's face, and +z is into the room."""

from functools import partial

import numpy as np

from game.forge.furniture import atlas, parts, trinkets
from game.forge.furniture.atlas import (
    DARK_MARBLE,
    DARK_OAK,
    IRON,
    MAHOGANY,
    OAK,
    OLD_PLANKS,
    STONE,
    WALNUT,
    Finish,
)
from game.forge.furniture.doorways import LINING, surround, threshold
from game.forge.furniture.gallery import mourner
from game.forge.furniture.hangings import framed
from game.forge.furniture.workshop import Recipe, Workshop, by_name
from game.forge.surfaces.motifs import leaf
from game.house.view.scenery.measures import (
    LINTEL,
    SILL,
)

NICHE_SHELVES = (1.1, 1.66, 2.24)
SHELVED_DEPTH = parts.SHELF_DEPTH + 0.02
FIREBOX, FIREBOX_DEPTH = (1.2, 1.1), 0.45
MANTEL = 1.44


def fireplace(shop: Workshop, finish: Finish, picture: str) -> None:
    """Two tiles wide and the whole height of its gap, with a fire burning and a picture above."""
    hearth, frieze, jamb = (2.1, 0.025, 0.3), (2.14, 0.24, 0.1), (0.42, 1.13, 0.1)
    shop.box(finish, hearth, at=(0, 0, 0.15))
    shop.box(finish, frieze, at=(0, FIREBOX[1], 0.04))
    shop.moulded(finish, (2.1, 0.2), parts.CROWN, at=(0, MANTEL - 0.14, 0.01), lid=True)
    for _ in shop.both_sides():
        shop.box(finish, jamb, at=(0.84, 0, 0.03))
        parts.baluster(shop, finish, radius=0.08, height=1.28, at=(0.86, 0.02, 0.08))
        if shop.detailed:
            trinkets.candle(shop, 0.17, at=(0.86, MANTEL + 0.03, 0.12))

    breast = (2.06, LINTEL - MANTEL + 0.06, 0.075)
    shop.box(finish, breast, at=(0, MANTEL - 0.02, 0.03))
    shop.moulded(finish, (2.06, 0.14), parts.CROWN, at=(0, LINTEL, 0))
    framed(shop, picture, (1.2, 0.86), at=(0, 1.65, 0.06))
    _firebox(shop)
    _fire(shop)


def _firebox(shop: Workshop) -> None:
    splay = ((0.06, 0.03), (0, 0.03), (-0.18, -FIREBOX_DEPTH - 0.01))
    shop.frame(atlas.SOOT, FIREBOX, splay, sill=False)
    shop.picture(atlas.SOOT, FIREBOX, at=(0, 0, -FIREBOX_DEPTH))
    threshold(shop, Finish("stone", "#484440"), FIREBOX[0] + 0.1, FIREBOX_DEPTH + 0.01)
    if shop.detailed:
        railing = ((0.012, 0), (0.012, 0.24), (0.022, 0.27), (0, 0.33))
        for x in np.linspace(-0.45, 0.45, 7):
            shop.turned(IRON, railing, at=(x, 0, -0.02))


def _fire(shop: Workshop) -> None:
    """Logs, and tongues of flame that are tallest in the middle."""
    for place, yaw in (((-0.1, 0.09, -0.15), 12), ((0.12, 0.06, -0.28), -15), ((0, 0.15, -0.2), 50)):
        with shop.moved(place, yaw):
            shop.tube(Finish("wood", "#281c16"), ((-0.32, 0, 0), (0.32, 0, 0)), radius=0.055)
    for z in np.linspace(-0.34, -0.14, 11 if shop.detailed else 4):
        x, lean, curl, yaw = shop.random.uniform(-1, 1, 4) * (0.28, 12, 35, 35)
        with shop.moved((x, 0.05, z), yaw):
            shop.flame(leaf((0, 0), lean, length=0.66 - abs(x) * 1.2, width=0.16, curl=curl))


def book_alcove(shop: Workshop) -> None:
    """Shelves from the floor to the lintel."""
    surround(shop, WALNUT, 0, SHELVED_DEPTH)
    kickboard = (parts.SHELF_WIDTH + 0.01, 0.17, 0.04)
    shop.box(WALNUT, kickboard, at=(0, 0, 0.02))
    parts.book_shelves(shop, levels=(0.2, 0.6, 1.0, 1.4, 1.8, 2.24))


def larder_alcove(shop: Workshop) -> None:
    """Three shelves of jars and bottles."""
    surround(shop, DARK_OAK, SILL, SHELVED_DEPTH)
    parts.shelving(shop, OAK, NICHE_SHELVES)
    for level in NICHE_SHELVES:
        trinkets.crockery(shop, parts.SHELF_WIDTH, at=(0, level, -0.13))


def ossuary_alcove(shop: Workshop) -> None:
    """Three shelves of skulls."""
    surround(shop, STONE, SILL, SHELVED_DEPTH)
    parts.shelving(shop, STONE, NICHE_SHELVES)
    for level, places in zip(NICHE_SHELVES, ((-0.26, -0.05, 0.26), (0.2, -0.22), (0.05,)), strict=True):
        for x in places if shop.detailed else places[:1]:
            trinkets.skull(shop, at=(x, level, -0.12), yaw=shop.random.uniform(-30, 30))


def wine_alcove(shop: Workshop) -> None:
    """Three tiers of bottles, from the floor to the lintel."""
    surround(shop, OLD_PLANKS, 0, depth=0.12)
    side = 0.88
    for tier in range(3):
        shop.picture(Finish("bottle_ends"), (side, side), at=(0, tier * side, -0.1))
        shop.box(OLD_PLANKS, (side - 0.01, 0.05, 0.15), at=(0, tier * (side - 0.01), -0.03))


def statue_alcove(shop: Workshop) -> None:
    """A small mourner in a niche."""
    surround(shop, DARK_MARBLE, SILL, depth=0.42)
    shop.picture(Finish("marble", "#56606a"), (0.9, LINTEL - SILL), at=(0, SILL, -0.41))
    with shop.moved((0, SILL + LINING, -0.2), scale=0.8):
        mourner(shop)


RECIPES: dict[str, Recipe] = {
    "marble_fireplace": partial(fireplace, finish=Finish("marble", "#908c84"), picture="shipwreck"),
    "wooden_fireplace": partial(fireplace, finish=MAHOGANY, picture="manor"),
    **by_name(book_alcove, larder_alcove, ossuary_alcove, wine_alcove, statue_alcove),
}
