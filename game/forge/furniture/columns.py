"""What holds up the ceiling."""

from game.forge.furniture import atlas, parts
from game.forge.furniture.atlas import ASHLAR, DARK_MARBLE, GILT, MARBLE, STONE, WALNUT
from game.forge.furniture.workshop import Workshop, by_name
from game.house.view.scenery.measures import CEILING, JOIST_BOTTOM


def marble_column(shop: Workshop) -> None:
    """Fluted, with a gilded capital."""
    plinth = ((0.03, 0), (0.03, 0.24), (0, 0.28))
    base = ((0.42, 0.28), (0.45, 0.33), (0.42, 0.39), (0.38, 0.41), (0.39, 0.46), (0.34, 0.5))
    shaft = ((0.35, 0.48), (0.35, 1.25), (0.33, 2.0), (0.3, 2.76))
    capital = ((0.3, 2.72), (0.34, 2.76), (0.31, 2.8), (0.35, 2.92), (0.44, 3.02))
    abacus = ((-0.3, 3.0), (0, 3.0), (0, 3.1), (0.04, 3.14), (0.04, CEILING))
    shop.moulded(DARK_MARBLE, (0.9, 0.9), plinth, lid=True)
    shop.turned(MARBLE, base)
    shop.turned(MARBLE, shaft, flutes=14)
    shop.turned(GILT, capital, flutes=8)
    shop.moulded(MARBLE, (0.88, 0.88), abacus)


def wooden_column(shop: Workshop) -> None:
    """A reeded shaft on a panelled pedestal."""
    base = ((0.36, 1.0), (0.38, 1.05), (0.33, 1.1), (0.34, 1.14), (0.28, 1.2))
    shaft = ((0.29, 1.18), (0.28, 2.0), (0.25, 2.8))
    capital = ((0.25, 2.76), (0.29, 2.8), (0.26, 2.84), (0.36, 2.98))
    abacus = ((-0.2, 2.96), (0, 2.96), (0, 3.06), (0.07, 3.15), (0.07, CEILING))
    parts.cabinet(shop, WALNUT, (0.92, 1.0, 0.92), (1, 1), knobs=False)
    shop.turned(WALNUT, base)
    shop.turned(WALNUT, shaft, flutes=10)
    shop.turned(GILT, capital, flutes=8)
    shop.moulded(WALNUT, (0.74, 0.74), abacus)


def brick_pier(shop: Workshop) -> None:
    """Brick between courses of stone."""
    side, (swatch_width, lift) = 0.84, atlas.SWATCHES["brick"].metres
    footing = ((0.06, 0), (0.06, 0.3), (0, 0.4))
    impost = ((0, 2.8), (0.04, 2.82), (0.04, 2.9), (0.14, 3.02), (0.14, CEILING))
    for profile in (footing, impost):
        shop.moulded(ASHLAR, (side, side), profile)
    for _ in shop.around(4):
        for level in (0.4, 0.4 + lift):
            shop.picture(atlas.BRICK, (side, lift), at=(0, level, side / 2), span=(0, side / swatch_width))


def post(shop: Workshop) -> None:
    """Stands where two kinds of wall meet, and covers the ends of their trim."""
    shaft = ((0.02, 0), (0.02, 0.2), (0, 0.23), (0, 2.85), (0.03, 2.95), (0.08, 3.02), (0.08, CEILING))
    shop.moulded(WALNUT, (0.14, 0.14), shaft)


def corbel(shop: Workshop) -> None:
    """A carved bracket on a wall, under the end of a joist."""
    nose = ((0, 0), (-0.34, 0), (-0.34, -0.06), (-0.3, -0.13))
    scroll = ((-0.19, -0.17), (-0.12, -0.26), (-0.11, -0.35), (-0.05, -0.41), (0, -0.42))
    with shop.moved((-0.08, JOIST_BOTTOM, 0), yaw=90):
        shop.plate(WALNUT, nose + scroll, thickness=0.16)


def knee_brace(shop: Workshop) -> None:
    """A post and a strut, from a stone in a wall up to a joist."""
    foot = 2.51
    shop.box(STONE, (0.26, 0.16, 0.2), at=(0, foot - 0.15, 0.08), bevel=0.02)
    shop.box(WALNUT, (0.16, JOIST_BOTTOM - foot + 0.01, 0.1), at=(0, foot, 0.06))
    with shop.moved((0, foot + 0.02, 0.07), pitch=48):
        shop.box(WALNUT, (0.12, 0.76, 0.1))


RECIPES = by_name(marble_column, wooden_column, brick_pier, post)
BRACKETS = by_name(corbel, knee_brace)
