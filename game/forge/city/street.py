"""What stands in the streets."""

from dataclasses import replace

import numpy as np

from game.common import shapes
from game.forge.city import plants
from game.forge.city.yard import (
    BAND,
    CLAY,
    IRON,
    PAINTED,
    PALE_TIMBER,
    ROPE,
    SACKING,
    TIMBER,
    TRIM,
    Yard,
    named,
)
from game.forge.furniture.atlas import Finish
from game.forge.furniture.workshop import Triple

WATER = Finish("water", "#285458")


def board(shop: Yard) -> None:
    """A sign's, a metre each way: glazed white, in a painted frame."""
    shop.upright(Finish("plain", "#ece0c4"), (-0.5, 0.5), (0, 1), 0.06)
    shop.frame(PAINTED, (0.96, 0.92), ((0.035, -0.05), (0.03, 0.075), (0, 0.075), (0, 0.05)), (0, 0.04, 0))


def post(shop: Yard) -> None:
    """A signpost's, 2.9 m high, in a cairn."""
    shop.box(TIMBER, (0.13, 2.9, 0.13))
    shop.lathe(TRIM, ((0.44, -0.3), (0.42, 0.35), (0.3, 0.55), (0, 0.6)), shop.by_level(7, 4))


def well(shop: Yard) -> None:
    """Two metres across, with a windlass under a little roof."""
    kerb = (
        (1.0, -0.3),
        (1.0, 0.12),
        (0.9, 0.16),
        (0.88, 0.72),
        (0.98, 0.78),
        (0.98, 0.9),
        (0.68, 0.9),
        (0.68, 0.4),
    )
    shop.lathe(Finish("round_wall"), kerb[:4], shop.by_level(16, 8))
    shop.lathe(TRIM, kerb[3:], shop.by_level(16, 8))
    shop.lathe(WATER, ((0.7, 0.45), (0, 0.45)), 8)
    for _ in shop.around(2):
        shop.box(TIMBER, (0.13, 1.65, 0.13), (0.82, 0.85, 0))
        slope = np.array(((-1.15, 2.25, 0.75), (1.15, 2.25, 0.75), (1.15, 2.75, 0), (-1.15, 2.75, 0)))
        shop.face(Finish("tiles"), slope)
        shop.face(TIMBER, slope[::-1] - (0, 0.04, 0))
        if shop.detailed:
            shop.box(TIMBER, (2.3, 0.07, 0.06), (0, 2.19, 0.74))
            shop.box(TIMBER, (0.1, 0.1, 1.45), (0.82, 2.2, 0))
    shop.rod(PALE_TIMBER, ((-0.95, 1.7, 0), (0.95, 1.7, 0)), 0.07, 6)
    if shop.detailed:
        shop.rod(ROPE, ((-0.25, 1.7, 0), (0.25, 1.7, 0)), 0.1, 7)
        shop.rod(ROPE, ((0, 1.7, 0.1), (0, 0.45, 0.1)), 0.014, 3)
        shop.rod(IRON, ((0.95, 1.7, 0), (1.0, 1.42, 0.1), (1.15, 1.42, 0.1)), 0.018)


def bench(shop: Yard) -> None:
    """Of stone, 2 m by 1 m, with a back."""
    shop.box(TRIM, (1.95, 0.12, 0.75), (0, 0.38, 0.08), bevel=0.03)
    shop.box(TRIM, (1.95, 1.2, 0.16), (0, -0.25, -0.37), bevel=0.04)
    for x in (-0.75, 0.75):
        shop.box(BAND, (0.24, 0.65, 0.62), (x, -0.25, 0.05), bevel=0.04)
    for x in shop.by_level((-0.6, -0.2, 0.2, 0.6), ()):
        shop.picture(Finish("faience"), (0.32, 0.32), (x, 0.56, -0.285))


def planter(shop: Yard) -> None:
    """A great pot, a metre across, in flower."""
    pot = (
        (0.3, -0.2),
        (0.3, 0.03),
        (0.45, 0.35),
        (0.43, 0.56),
        (0.48, 0.6),
        (0.47, 0.66),
        (0.4, 0.62),
        (0, 0.6),
    )
    shop.lathe(CLAY, shop.by_level(pot, pot[::3]), shop.by_level(12, 5))
    plants.clump(shop, (0, 0.95, 0), (0.52, 0.5, 0.52), plants.GREEN, 0.36, plants.BLOSSOM)


def fence(shop: Yard) -> None:
    """A metre of it."""
    shop.rod(TIMBER, ((0, -0.3, 0), (0.02, 1.15, 0)), 0.055, shop.by_level(5, 3))
    for y in (0.3, 0.62, 0.95):
        shop.rod(PALE_TIMBER, ((-0.56, y + 0.02, 0.05), (0.56, y - 0.02, 0.06)), 0.04, shop.by_level(5, 3))


def trough(shop: Yard) -> None:
    """Of stone, 2 m by 1 m, with water in it."""
    shop.moulded(TRIM, (1.8, 0.75), ((0, -0.3), (0.06, 0.52), (0.03, 0.56), (-0.08, 0.56), (-0.1, 0.4)))
    shop.face(WATER, ((-0.85, 0.45, 0.33), (0.85, 0.45, 0.33), (0.85, 0.45, -0.33), (-0.85, 0.45, -0.33)))


def _sack(shop: Yard, at: Triple, yaw: float) -> None:
    with shop.moved(at, yaw=yaw):
        finish = Finish("plain", str(shop.random.choice((SACKING.tint, "#c8b48c", "#9c845c"))))
        shop.add(
            finish,
            shapes.superellipsoid(np.array((0.47, 0.17, 0.26)), 0.6, shop.by_level(10, 4)),
            (0, 0.15, 0),
        )


def cart(shop: Yard) -> None:
    """A two-wheeled one, a metre wide and two long, resting on its legs under a load."""
    shop.moulded(
        PAINTED, (0.74, 1.4), ((-0.3, 0.55), (0, 0.55), (0.04, 0.92), (0, 0.92), (-0.03, 0.6)), (0, 0, -0.25)
    )
    for _ in shop.both_sides():
        shop.rod(TIMBER, ((0.33, 0.54, -0.9), (0.3, 0.6, 1.0)), 0.035)
        shop.rod(TIMBER, ((0.32, 0.56, 0.4), (0.34, -0.1, 0.45)), 0.03)
        with shop.moved((0.46, 0.48, -0.4), yaw=90):
            shop.rod(TIMBER, shapes.hoop(0.45, shop.by_level(16, 7)), 0.042, shop.by_level(4, 3))
            for x, y, _z in shapes.hoop(0.44, shop.by_level(10, 4))[1:]:
                shop.rod(PALE_TIMBER, ((0, 0, 0), (x, y, 0)), 0.022, 3)
    for x, y, z in ((-0.14, 0.7, -0.45), (0.15, 0.72, -0.05), (0, 0.95, -0.3)):
        _sack(shop, (x, y, z), 90 + 30 * x)


def column(shop: Yard) -> None:
    """4 m high, with a bell capital."""
    shop.box(TRIM, (0.9, 0.6, 0.9), (0, -0.3, 0), bevel=0.03)
    shaft = (
        (0.42, 0.3),
        (0.43, 0.38),
        (0.35, 0.46),
        (0.32, 0.55),
        (0.31, 1.6),
        (0.27, 3.3),
        (0.32, 3.35),
        (0.27, 3.42),
        (0.32, 3.65),
        (0.44, 3.82),
    )
    shop.lathe(TRIM, shop.by_level(shaft, shaft[1::4]), shop.by_level(14, 6))
    shop.box(BAND, (0.9, 0.18, 0.9), (0, 3.82, 0), bevel=0.03)


def sacks(shop: Yard) -> None:
    """A roped pile, a metre each way."""
    for layer in range(4):
        for side in (-0.24, 0.24):
            _sack(
                shop,
                (side, layer * 0.24, 0) if layer % 2 else (0, layer * 0.24, side),
                90 * (layer % 2) + side * 15,
            )
    for _ in shop.around(2 * shop.detailed):
        shop.rod(
            ROPE,
            (
                (0.5, 0, 0.12),
                (0.51, 0.85, 0.12),
                (0.3, 1.05, 0.12),
                (-0.3, 1.05, 0.12),
                (-0.51, 0.85, 0.12),
                (-0.5, 0, 0.12),
            ),
            0.013,
            3,
        )


def barrel(shop: Yard) -> None:
    """A tun, a metre each way."""
    staves = (
        (0.38, -0.1),
        (0.46, 0.25),
        (0.48, 0.5),
        (0.46, 0.75),
        (0.39, 1.0),
        (0.36, 1.0),
        (0.36, 0.96),
        (0, 0.96),
    )
    mesh = shapes.lathe(
        shop.by_level(staves, (staves[0], staves[2], staves[4], (0, 1))), shop.by_level(14, 6)
    )
    grain = mesh.uvs[:, ::-1] * (3, 1)  # long enough to be laid along the staves
    shop.add(Finish("wood", "#b89468"), replace(mesh, uvs=grain))
    for low, high in shop.by_level((((0.445, 0.14), (0.462, 0.21)), ((0.462, 0.77), (0.442, 0.84))), ()):
        shop.lathe(IRON, (low, high), 14)


RECIPES = named(board, post, well, bench, planter, fence, trough, cart, column, sacks, barrel)
