"""What stands in the streets, and what hangs over them."""

import numpy as np

from game.city.view.townscape.kit import LINE
from game.common import shapes
from game.forge.city import market, plants
from game.forge.city.yard import (
    BAND,
    BRASS,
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


def _lantern(shop: Yard, at: Triple, size: float = 1.0) -> None:
    """Six panes under a pierced cap, about its flame."""
    with shop.moved(at, scale=size):
        sides = shop.by_level(6, 3)
        shop.lathe(Finish("flame", "#b09868"), ((0.085, -0.15), (0.135, 0.13)), sides)
        shop.lathe(
            IRON,
            shop.by_level(
                ((0, 0.12), (0.17, 0.12), (0.1, 0.22), (0.03, 0.27), (0.04, 0.31), (0, 0.36)),
                ((0.17, 0.12), (0, 0.33)),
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
    shop.rod(IRON, ((0, 0.28, 0), (0, 0.7, 0)), 0.008, 3)


def wall_lamp(shop: Yard) -> None:
    """On a scrolled bracket. Its flame is 0.5 m out from the origin."""
    _lantern(shop, (0, 0, 0.5))
    shop.rod(IRON, ((0, 0.4, 0), (0, 0.4, 0.6)), 0.016, 3)
    if shop.fine:
        shop.tube(
            IRON, ((0, -0.05, 0.01), (0, 0.18, 0.08), (0, 0.36, 0.3), (0, 0.26, 0.3), (0, 0.28, 0.2)), 0.011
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


def board(shop: Yard) -> None:
    """A sign's, a metre each way: glazed white, in a painted frame."""
    shop.upright(Finish("plain", "#f4ecd8"), (-0.5, 0.5), (0, 1), 0.06)
    shop.frame(PAINTED, (0.96, 0.92), ((0.045, 0), (0.04, 0.08), (0, 0.075), (0, 0.05)), (0, 0.04, 0))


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
    plants.clump(shop, (0, 1.0, 0), (0.52, 0.5, 0.52), plants.GREEN, 200, 0.13, plants.PETAL)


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
    with shop.moved(scale=(1, 1, 1)):
        mesh = shapes.lathe(
            shop.by_level(staves, (staves[0], staves[2], staves[4], (0, 1))), shop.by_level(14, 6)
        )
        shop.add(
            Finish("wood", "#9c7448"),
            type(mesh)(mesh.positions, mesh.normals, mesh.uvs[:, ::-1] * (3, 1), mesh.triangles),
        )
    for low, high in shop.by_level((((0.445, 0.14), (0.462, 0.21)), ((0.462, 0.77), (0.442, 0.84))), ()):
        shop.lathe(IRON, (low, high), 14)


def ashlars(shop: Yard) -> None:
    """Dressed blocks, stacked a metre each way."""
    for at, size in (
        ((0, -0.2, -0.25), (1, 0.7, 0.48)),
        ((0.02, -0.2, 0.25), (0.94, 0.66, 0.48)),
        ((-0.05, 0.48, -0.05), (0.7, 0.5, 0.8)),
    ):
        shop.box(Finish("stone"), size, at, bevel=0.03)


def boulder(shop: Yard) -> None:
    """A broken rock, a metre across."""
    ball = shapes.superellipsoid(np.array((0.5, 0.4, 0.5)), 0.7, shop.by_level(6, 4))
    points = ball.positions * (1 + 0.2 * np.sin(ball.positions @ shop.random.normal(0, 5, (3, 3))))
    for corners in points[ball.triangles]:
        if np.linalg.norm(np.cross(corners[1] - corners[0], corners[2] - corners[0])) > 1e-3:
            shop.face(Finish("wall"), corners)


def _sag(x: np.ndarray | float) -> np.ndarray:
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
        at = (x, _sag(x) - 0.2, 0)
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
        plants.clump(shop, (0, 0.3, 0.16), (0.25, 0.2, 0.18), plants.GREEN, 60, 0.1, plants.PETAL)


def plaque(shop: Yard) -> None:
    """Tiles set in a wall."""
    if shop.detailed:
        shop.picture(Finish("faience"), (0.5, 0.5), (0, 0, 0.02))
        shop.frame(TRIM, (0.5, 0.5), ((0.07, 0), (0.06, 0.035), (0, 0.03)))


RECIPES = named(
    lantern, wall_lamp, lamp_post, board, post, well, bench, planter, fence, trough, cart, column, sacks
)
RECIPES |= named(barrel, ashlars, boulder, washing, bunting, festoon, sail, banner, wall_pot, plaque)
