"""What is strung across lanes, and what is fixed to their walls."""

import numpy as np

from engine.core.arrays import Floats
from game.city.view.townscape.kit import LINE
from game.common import shapes
from game.forge.city import market, plants
from game.forge.city.yard import (
    BRASS,
    CLAY,
    TRIM,
    Yard,
    named,
)
from game.forge.furniture.atlas import Finish


def _sag(x: Floats | float) -> Floats:
    return 0.35 * ((np.asarray(x) * 2 / LINE) ** 2 - 1)


def _line(shop: Yard) -> None:
    x = np.linspace(-LINE / 2, LINE / 2, shop.by_level(9, 4))
    shop.rod(Finish("plain", "#584c3c"), np.stack((x, _sag(x), 0 * x), 1), 0.011, 3)


def washing(shop: Yard) -> None:
    """Sheets and shirts on a line."""
    _line(shop)
    for left, width, drop, colour in (
        (-1.6, 0.85, 1.1, "#f4f0e4"),
        (-0.62, 0.45, 0.65, ""),
        (-0.08, 0.5, 0.9, "#d8b878"),
        (0.55, 0.62, 0.75, "#f0ece4"),
        (1.26, 0.34, 0.55, "#b85848"),
    ):
        x, down = np.meshgrid(
            np.linspace(left, left + width, shop.by_level(7, 2)), np.linspace(1, 0, shop.by_level(3, 2))
        )
        points = np.stack((x, _sag(x) - drop * down, 0.05 * down * np.sin(x * 17)), -1)
        shop.cloth(Finish("cloth", colour) if colour else Finish("dyed"), points)


def bunting(shop: Yard) -> None:
    """Pennants on a line."""
    _line(shop)
    for index, x in enumerate(np.linspace(-1.8, 1.6, 13)):
        corners = np.array(((x, _sag(x), 0), (x + 0.1, _sag(x) - 0.3, 0.02), (x + 0.2, _sag(x + 0.2), 0)))
        for side in (1, -1):
            shop.face(Finish("cloth", market.DYES[index % 5]), corners[::side])


def festoon(shop: Yard) -> None:
    """Small lanterns on a line."""
    _line(shop)
    for x in np.linspace(-1.4, 1.4, 5):
        at = (x, float(_sag(x)) - 0.2, 0)
        shop.lathe(Finish("flame", "#c08050"), ((0, -0.1), (0.07, 0), (0.04, 0.09)), shop.by_level(6, 3), at)
        if shop.detailed:
            shop.lathe(BRASS, ((0.055, 0.08), (0.012, 0.14), (0.005, 0.2)), 6, at)


def sail(shop: Yard) -> None:
    """A cloth slung over a lane, 2 m wide."""
    z, x = np.meshgrid(
        np.linspace(-1, 1, shop.by_level(5, 2)), np.linspace(-LINE / 2, LINE / 2, shop.by_level(9, 4))
    )
    shop.cloth(
        market.AWNING,
        np.stack((x, _sag(x) * (1.5 - 0.4 * z * z), z * (0.85 + 0.15 * (x * 2 / LINE) ** 2)), -1),
    )


def banner(shop: Yard) -> None:
    """A swallow-tailed one, hung down a wall from the origin."""
    x, down = np.meshgrid(
        np.linspace(-0.45, 0.45, shop.by_level(7, 3)), np.linspace(1, 0, shop.by_level(5, 2))
    )
    shop.sheet(Finish("dyed"), np.stack((x, -down * (2.3 + abs(x)), 0.16 + 0.03 * down * np.cos(x * 14)), -1))
    shop.rod(BRASS, ((-0.55, 0, 0.16), (0.55, 0, 0.16)), 0.025, 3)
    star = [
        (radius * np.sin(turn), radius * np.cos(turn))
        for turn, radius in zip(np.arange(16) * -np.pi / 8, (0.3, 0.17) * 8, strict=True)
    ]
    shop.add(Finish("plain", "#f0c860"), shapes.polygon(np.array(star), 0.22), (0, -0.75, 0))


def wall_pot(shop: Yard) -> None:
    """A trailing plant, in a pot fixed high on a wall."""
    if shop.detailed:
        shop.lathe(CLAY, ((0, 0), (0.08, 0), (0.14, 0.2), (0.15, 0.24)), 7, (0, 0, 0.13))
        plants.clump(shop, (0, 0.3, 0.16), (0.25, 0.2, 0.18), plants.GREEN, 0.26, plants.BLOSSOM)


def plaque(shop: Yard) -> None:
    """Tiles set in a wall."""
    if shop.detailed:
        shop.picture(Finish("faience"), (0.5, 0.5), (0, 0, 0.02))
        shop.frame(TRIM, (0.5, 0.5), ((0.07, 0), (0.06, 0.035), (0, 0.03)))


def drain(shop: Yard) -> None:
    """Clay pipes, 3 m up a wall, that turn into it at the top."""
    if shop.detailed:
        joints = [(radius, y + up) for y in np.arange(0, 3, 0.6) for radius, up in ((0.05, 0), (0.075, 0.58))]
        shop.lathe(CLAY, ((0.05, -0.3), *joints, (0.13, 3.1), (0.14, 3.25), (0, 3.25)), 6, (0, 0, 0.06))


RECIPES = named(washing, bunting, festoon, sail, banner, wall_pot, plaque, drain)
