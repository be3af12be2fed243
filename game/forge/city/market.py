"""Stalls, awnings and wares. Goods are heaped, nested or tied, so that none looks as if it could be taken."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.city.view.townscape.kit import STALL
from game.common import shapes
from game.forge.city import plants
from game.forge.city.yard import (
    BRASS,
    CLAY,
    COPPER,
    PALE_TIMBER,
    ROPE,
    SACKING,
    TIMBER,
    Recipe,
    Yard,
    named,
)
from game.forge.furniture.atlas import Finish
from game.forge.furniture.workshop import Triple
from game.forge.surfaces.canvas import Pair

AWNING = Finish("awning")
FRUITS = {
    "oranges": "#f08c20",
    "pomegranates": "#b8302c",
    "lemons": "#ecd040",
    "figs": "#603858",
    "melons": "#6c9440",
}
SPICES = ("#c85c38", "#e8b840", "#949858", "#a46844", "#e08c40", "#944850", "#d8c088")
DYES = ("#b85050", "#5078a8", "#e0b058", "#e8dcc0", "#60988c", "#906488", "#cc8058")
POT = np.array(((0.07, 0), (0.15, 0.12), (0.14, 0.24), (0.06, 0.33), (0.08, 0.38), (0, 0.36)))
BALL = np.array(((0.8, -0.5), (1, 0.1), (0.62, 0.78), (0, 1)))


def canopy(shop: Yard, width: float, back: Pair, front: Pair) -> None:
    """Cloth that sags from a back edge to a front one, each (height, z), and hangs over that in scallops."""
    across, down = np.meshgrid(
        np.linspace(-0.5, 0.5, shop.by_level(9 - 6 * shop.lean, 2)),
        np.linspace(1, 0, shop.by_level(5 - shop.lean, 2)),
    )
    sag = (
        0.13 * np.sin(np.pi * down) * (1.15 - 2 * across**2)
        + 0.015 * np.cos(across * 25) * down * shop.detailed
    )
    heights, depths = (start + (end - start) * down for start, end in zip(back, front, strict=True))
    shop.cloth(AWNING, np.stack((across * width, heights - sag, depths), -1))
    x = np.linspace(-0.5, 0.5, shop.by_level(round(width / 0.375) * (4 - 2 * shop.lean) + 1, 2))
    hem = front[0] - 0.16 - 0.08 * abs(np.sin(np.arange(len(x)) * np.pi / (4 - 2 * shop.lean))) ** 0.7
    rows = [np.stack((x * width, y + 0 * x, front[1] + 0 * x), 1) for y in (hem, front[0])]
    shop.cloth(Finish("valance"), np.array(rows))
    if shop.detailed:
        shop.rod(
            TIMBER, [(side * (width / 2 + 0.06), front[0] - 0.03, front[1] - 0.03) for side in (-1, 1)], 0.025
        )


def awning(shop: Yard) -> None:
    """On struts from a wall, to which it is fixed at the origin."""
    canopy(shop, 3.0, (0, 0.03), (-0.5, 1.35))
    for x in shop.by_level((-1.47, 1.47), ()):
        shop.rod(TIMBER, ((x, -0.95, 0), (x, -0.53, 1.32)), 0.022)


def stall(shop: Yard) -> None:
    """A boarded counter with a cloth over it, and four poles."""
    width, depth = STALL
    shop.box(PALE_TIMBER, (width - 0.14, 1.05, depth - 0.14), (0, -0.3, 0), bevel=0)
    canopy(shop, width + 0.4, (2.8, -depth / 2 - 0.5), (2.38, depth / 2 + 0.55))
    for _ in shop.both_sides():
        for z, top in ((-depth / 2 + 0.04, 2.72), (depth / 2 - 0.04, 2.46)):
            shop.rod(TIMBER, ((width / 2 - 0.04, -0.3, z), (width / 2, top, z)), 0.04, shop.by_level(6, 3))
    x = np.linspace(-0.42, 0.42, shop.by_level(17, 2)) * width
    rows = [
        np.stack((x, y + 0 * x, depth / 2 + fold * np.sin(x * 14)), 1)
        for y, fold in ((0.22, 0.03), (0.76, 0))
    ]
    for _ in shop.around(2):
        shop.sheet(Finish("dyed"), np.array(rows))
    if shop.detailed:
        shop.box(TIMBER, (width, 0.05, depth), (0, 0.72, 0))
        shop.rod(TIMBER, ((-width / 2, 2.5, -depth / 2), (width / 2, 2.5, -depth / 2)), 0.02)


def _mound(shop: Yard, picture: str, size: Pair, at: Triple, colour: str, ball: float) -> None:
    """A heap in a tray, with a few things half sunk in it to break its outline."""
    x, z = np.meshgrid(*(np.linspace(-0.5, 0.5, shop.by_level(5, 3)),) * 2)
    points = np.stack((x * size[0], 0.1 + 0.17 * (1 - 4 * x * x) * (1 - 4 * z * z), -z * size[1]), -1)
    with shop.moved(at, pitch=12):
        shop.sheet(Finish(picture), points)
        if shop.detailed:
            shop.moulded(PALE_TIMBER, size, ((0.015, -0.15), (0.015, 0.12), (-0.01, 0.12), (-0.01, 0.05)))
            for across, back in shop.random.uniform(-0.36, 0.36, (7 * shop.fine, 2)):
                height = 0.1 + 0.17 * (1 - 4 * across**2) * (1 - 4 * back**2)
                shop.lathe(
                    Finish("plain", colour), BALL * ball, 6, (across * size[0], height, back * size[1])
                )


def fruit(shop: Yard) -> None:
    """Trays of it."""
    for x, (name, colour) in zip(np.linspace(-0.84, 0.84, 4), FRUITS.items(), strict=False):
        _mound(shop, name, (0.52, 0.7), (x, 0.05, 0), colour, 0.04)


def spices(shop: Yard) -> None:
    """Cones of powder, in two tiers of bowls."""
    shop.box(TIMBER, (2.2, 0.16, 0.36), (0, 0, -0.2), bevel=0)
    for index, x in enumerate(np.linspace(-0.92, 0.92, 9)):
        at, sides = (x, 0.16 * (index % 2), 0.2 - 0.4 * (index % 2)), shop.by_level(10, 4)
        if shop.detailed:
            shop.lathe(
                BRASS if index % 2 else SACKING,
                ((0.15, 0), (0.2, 0.1), (0.21, 0.13), (0.18, 0.12)),
                sides,
                at,
            )
        shop.lathe(
            Finish("plain", SPICES[index % 7]),
            shop.by_level(((0.19, 0.11), (0.08, 0.27), (0, 0.41)), ((0.24, 0), (0, 0.4))),
            sides,
            at,
        )


def bread(shop: Yard) -> None:
    """Trays of loaves, and rings on a spike."""
    for x in (-0.75, 0.75):
        _mound(shop, "loaves", (0.7, 0.7), (x, 0.05, 0), "#c88c48", 0.075)
    for x in shop.by_level((-0.17, 0.17), ()):
        shop.rod(TIMBER, ((x, 0, x), (x, 0.65, x)), 0.012)
        rings = [(0.13 - 0.04 * (row % 2 == 0), row * 0.04) for row in range(13)]
        shop.lathe(Finish("plain", "#c88840"), (*rings, (0, 0.5)), 8, (x, 0, x))


def _vessels(shop: Yard, finishes: tuple[Finish, ...], profile: np.ndarray) -> None:
    """Pots packed in a rack, and roped in."""
    shop.moulded(
        PALE_TIMBER,
        (2.15, 0.68),
        shop.by_level(((0.02, 0), (0.02, 0.14), (0, 0.14), (0, 0)), ((0, 0), (0, 0.14))),
    )
    for index, x in list(enumerate(np.linspace(-0.92, 0.92, 13)))[:: shop.by_level(1 + 2 * shop.lean, 5)]:
        size = 0.9 + 0.55 * (index % 2) + shop.random.uniform(-0.1, 0.1)
        shape = shop.by_level(profile, profile[[0, 1, 3, 5]]) * (min(size, 1.15), size)
        shop.lathe(
            finishes[index % len(finishes)], shape, shop.by_level(8, 4), (x, 0, 0.17 - 0.33 * (index % 2))
        )
    if shop.detailed:
        shop.rod(
            ROPE, [(x, 0.28 - 0.03 * np.cos(x * 20), 0.26) for x in np.linspace(-1.05, 1.05, 14)], 0.01, 3
        )


def pottery(shop: Yard) -> None:
    """Glazed and plain."""
    _vessels(
        shop,
        (Finish("metal", "#3870a8"), CLAY, Finish("metal", "#e0d8c0"), Finish("metal", "#389490"), CLAY),
        POT,
    )


def copper(shop: Yard) -> None:
    """Coffee pots."""
    _vessels(
        shop,
        (COPPER, BRASS, COPPER),
        np.array(((0.13, 0), (0.13, 0.08), (0.06, 0.22), (0.09, 0.3), (0.02, 0.37), (0, 0.44))),
    )


def cloth(shop: Yard) -> None:
    """Bolts, stacked."""
    for pile, x in enumerate(np.linspace(-0.85, 0.85, 5)):
        for layer in range(shop.by_level(3 + pile * 2 % 3, 1)):
            with shop.moved((x, 0.085 * layer, 0), yaw=shop.random.uniform(-5, 5)):
                shop.box(
                    Finish("plain", DYES[(pile * 2 + layer * 3) % 7]),
                    (0.38, shop.by_level(0.085, 0.3), 0.66),
                    bevel=0.022,
                )


def rug(shop: Yard, pattern: int) -> None:
    """Hung by its top from the origin. Its picture is a quarter of it."""
    x, y = np.meshgrid(np.linspace(0, 0.6, shop.by_level(4, 2)), np.linspace(0, 0.9, 2))
    for _ in shop.both_sides():
        for up in (1, -1):
            quarter = shapes.surface(np.stack((x, y, 0.012 * np.cos(x * 15) * (1 - up * y)), -1))
            with shop.moved((0, -0.9, 0.07), scale=(1, up, 1)):
                for side in (quarter, shapes.reversed_mesh(quarter)):
                    shop.add(Finish(f"rug_{pattern}"), replace(side, uvs=quarter.positions[:, :2]))
    if shop.detailed:
        shop.rod(TIMBER, ((-0.7, 0, 0.07), (0.7, 0, 0.07)), 0.025)


def strings(shop: Yard) -> None:
    """Peppers and herbs, hung in a row from the origin."""
    for index, x in enumerate(np.linspace(-0.95, 0.95, 4 * shop.detailed + 2 * shop.fine)):
        finish, drop = (
            Finish("narrow", ("#d84030", "#a8b470", "#e89438")[index % 3]),
            0.4 + 0.1 * (index * 2 % 3),
        )
        shop.rod(
            Finish("plain", finish.tint), ((x, 0, 0), (x, -0.1, 0), (x, -drop, 0)), (0.004, 0.02, 0.012), 3
        )
        count = 20 if shop.fine else 9
        turns = np.arange(count) * 2.4
        outward = np.stack((np.cos(turns), 0 * turns, np.sin(turns)), 1)
        middles = np.linspace((x, -0.16, 0), (x, -drop, 0), count) + outward * 0.025
        plants.sprigs(shop, finish, middles, outward, 0.24, -2.5 * plants.UP)


def plates(shop: Yard) -> None:
    """Trays and dishes, hung in a row from the origin."""
    for index, x in enumerate(np.linspace(-0.85, 0.85, 5 * shop.detailed)):
        radius, finish = 0.16 + 0.05 * (index % 2), (BRASS, Finish("faience"), COPPER)[index % 3]
        shop.rod(ROPE, ((x, 0, 0), (x, -0.15, 0)), 0.006, 3)
        with shop.moved((x, -0.12 - radius, 0), yaw=shop.random.uniform(-15, 15)):
            disc = shapes.polygon(shapes.hoop(radius, 12)[:-1, :2], 0)
            shop.add(finish, disc)
            shop.add(COPPER, shapes.reversed_mesh(disc))
            if shop.fine:
                shop.rod(BRASS, shapes.hoop(radius, 12), 0.012, 3)


def dishes(shop: Yard) -> None:
    """A few set in a wall, out of reach."""
    with shop.moved((0, 0.25, 0.03), scale=0.7):
        plates(shop)


def drying(shop: Yard) -> None:
    """Strings under a wall's peg rail."""
    with shop.moved((0, 0.15, 0.08), scale=(0.5, 1, 1)):
        strings(shop)
        if shop.detailed:
            shop.box(TIMBER, (2.2, 0.06, 0.14), (0, -0.02, -0.02))


RUGS: dict[str, Recipe] = {f"rug_{pattern}": partial(rug, pattern=pattern) for pattern in range(3)}
RECIPES = RUGS | named(
    awning, stall, fruit, spices, bread, pottery, copper, cloth, strings, plates, dishes, drying
)
