"""Lanterns, whose panes glow when the lamps are lit."""

from game.forge.city.yard import (
    IRON,
    TRIM,
    Yard,
    named,
)
from game.forge.furniture.atlas import Finish
from game.forge.furniture.workshop import Triple

POINT = 0.0002  # the radius at which a rod ends with half the triangles, and still has a normal there


def _lantern(shop: Yard, at: Triple, size: float = 1.0) -> None:
    """Panes under a pierced cap, about its flame. It hangs from 0.33 m above that."""
    with shop.moved(at, scale=size):
        sides = shop.by_level(6, 4)
        shop.lathe(Finish("flame", "#c8a058"), ((0.085, -0.15), (0.135, 0.13)), sides)
        shop.lathe(
            IRON,
            shop.by_level(
                ((0, 0.12), (0.17, 0.12), (0.1, 0.22), (0.03, 0.27), (0.04, 0.31), (0, 0.36)),
                ((0.165, 0.11), (0, 0.36)),
            ),
            sides,
        )
        if shop.fine:
            shop.lathe(IRON, ((0, -0.25), (0.03, -0.19), (0.1, -0.16), (0.09, -0.14)), 6)
            for _ in shop.around(6):
                shop.rod(IRON, ((0, -0.15, 0.088), (0, 0.13, 0.138)), 0.009, 3)


def lantern(shop: Yard) -> None:
    """On a chain, with its flame at the origin."""
    _lantern(shop, (0, 0, 0), 0.85)
    shop.rod(IRON, ((0, 0.24, 0), (0, 0.7, 0)), shop.by_level((0.008, 0.008), (0.014, POINT)), 3)


def wall_lamp(shop: Yard) -> None:
    """On a scrolled bracket. Its flame is 0.5 m out from the origin."""
    _lantern(shop, (0, 0, 0.5))
    shop.rod(
        IRON,
        ((0, 0.34, 0), (0, 0.34, shop.by_level(0.6, 0.72))),
        shop.by_level((0.016, 0.016), (0.045, POINT)),
        3,
    )
    if shop.fine:
        shop.tube(
            IRON,
            ((0, -0.05, 0.01), (0, 0.18, 0.08), (0, 0.31, 0.28), (0, 0.21, 0.28), (0, 0.23, 0.19)),
            0.011,
        )
        shop.box(IRON, (0.07, 0.6, 0.02), (0, -0.12, 0.01), bevel=0)


def lamp_post(shop: Yard) -> None:
    """On a stone that fills most of its tile. Its flame is 3.1 m up."""
    shop.lathe(
        TRIM,
        shop.by_level(
            ((0.42, -0.3), (0.42, 0.3), (0.34, 0.38), (0.3, 0.6), (0, 0.66)),
            ((0.42, -0.3), (0.36, 0.6), (0, 0.66)),
        ),
        shop.by_level(8, 4),
    )
    post = ((0.1, 0.6), (0.09, 1.0), (0.05, 1.1), (0.04, 2.6), (0.07, 2.66), (0.03, 2.85))
    shop.lathe(IRON, shop.by_level(post, post[::5]), shop.by_level(7, 3))
    _lantern(shop, (0, 3.1, 0), 1.3)


RECIPES = named(lantern, wall_lamp, lamp_post)
