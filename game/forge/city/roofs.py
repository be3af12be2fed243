"""The skyline: domes, tiled roofs, the heads of towers, and what people keep on their roofs."""

import numpy as np

from engine.scene.outdoors.chunk import FAR
from game.common import shapes
from game.forge.city import arches, plants
from game.forge.city.yard import (
    BRASS,
    CLAY,
    DARK,
    GLASS,
    PALE_TIMBER,
    TIMBER,
    TRIM,
    WALL,
    Yard,
    named,
    shaded,
)
from game.forge.furniture.atlas import Finish

TILES, ROUND_WALL = Finish("tiles"), Finish("round_wall")


def _cupola(shop: Yard, finish: Finish, radius: float, height: float, y: float, ribs: int = 0) -> None:
    """A dome that comes to a slight point."""
    angles = np.linspace(0, np.pi / 2, shop.by_level(7, 4, 4 if ribs else 3))
    profile = np.stack(
        (radius * np.cos(angles), height * (0.9 * np.sin(angles) + 0.1 * (angles / angles[-1]) ** 5)), 1
    )
    sides = shop.by_level(4 * ribs, 16, 10) if ribs else shop.by_level(16, 8, 6)
    mesh = shapes.lathe(profile, sides, ribs, 0.016 * shop.detailed * bool(ribs))
    shop.add(finish, shaded(mesh, 0.78 + 0.3 * np.sqrt(mesh.positions[:, 1] / height)), (0, y, 0))


def _finial(shop: Yard, y: float, size: float) -> None:
    knops = ((0.14, 0), (0.04, 0.14), (0.16, 0.3), (0.04, 0.46), (0.1, 0.58), (0.025, 0.68), (0, 1.1))
    if shop.level < FAR:
        shop.lathe(
            BRASS, np.array(shop.by_level(knops, knops[::6])) * size, shop.by_level(8, 3), (0, y - 0.03, 0)
        )


def _drum(shop: Yard, sides: int, radius: float, low: float, high: float, lights: Finish | None) -> None:
    """A prism whose faces are this far from its axis, with a window in each, under a moulding."""
    half = radius * np.tan(np.pi / sides)
    for _ in shop.around(sides):
        with shop.moved((0, low, radius)):
            shop.upright(WALL, (-half, half), (0, high - low))
            if lights and shop.level < FAR:
                edge = arches.outline(shop, (half, (high - low) * 0.6), half * 0.6, 3, (high - low) * 0.2)
                middle = edge.mean(0)
                arches.infill(shop, Finish("band"), (edge - middle) * (1.4, 1.2) + middle, 0.008)
                arches.infill(shop, lights, edge, 0.016)
    with shop.moved(yaw=180 / sides):
        corner = radius / np.cos(np.pi / sides)
        moulding = (
            (corner, high - 0.06),
            (corner + 0.06, high),
            (corner + 0.06, high + 0.03),
            (corner * 0.75, high + 0.06),
        )
        if lights or shop.level < FAR:
            shop.lathe(TRIM, shop.by_level(moulding, moulding[::3]), sides)


def dome(shop: Yard) -> None:
    """A house's, of radius 1, limewashed."""
    if shop.level < FAR:
        base = shop.by_level(((1.06, -0.3), (1.06, 0.12), (0.95, 0.15)), ((1.08, -0.3), (1, 0.12)))
        shop.add(ROUND_WALL, shapes.lathe(base, shop.by_level(16, 8)))
    _cupola(
        shop,
        Finish("limewash"),
        shop.by_level(1.0, 1.0, 1.1),
        shop.by_level(0.8, 0.8, 0.92),
        shop.by_level(0.12, 0.12, 0),
    )
    if shop.detailed:
        shop.lathe(TRIM, ((0.07, 0.88), (0.03, 0.97), (0.06, 1.02), (0, 1.1)), 6)


def great_dome(shop: Yard) -> None:
    """A hall's, of radius 1: ribbed and glazed, on a drum."""
    _drum(shop, shop.by_level(12, 12, 8), 1.0, -0.2, 0.55, GLASS)
    _cupola(shop, Finish("glaze"), 0.97, 1.12, 0.58, ribs=16)
    _finial(shop, 1.68, 0.42)


def lantern_top(shop: Yard) -> None:
    """The head of a tower, of radius 1."""
    _drum(shop, shop.by_level(8, 8, 6), 0.9, -0.4, 1.7, Finish("curtains", "#302c28"))
    _cupola(shop, Finish("glaze"), 0.92, 1.25, 1.74)
    _finial(shop, 2.95, 0.8)


def hipped_roof(shop: Yard) -> None:
    """A metre each way, with its ridge along x."""
    for _ in shop.around(2):
        shop.face(TILES, ((-0.5, 0, 0.5), (0.5, 0, 0.5), (0.16, 1, 0), (-0.16, 1, 0)))
        shop.face(TILES, ((0.5, 0, 0.5), (0.5, 0, -0.5), (0.16, 1, 0)))
        for path in shop.by_level(
            (((0.5, 0, 0.5), (0.16, 1, 0)), ((0.5, 0, -0.5), (0.16, 1, 0)), ((0.16, 1.01, 0), (0, 1.01, 0))),
            (),
        ):
            shop.rod(Finish("plain", "#c88c64"), path, 0.016)


def chimney(shop: Yard) -> None:
    """With a pot."""
    shop.box(WALL, (0.55, 1.5, 0.55), bevel=0)
    if shop.detailed:
        shop.box(TRIM, (0.7, 0.1, 0.7), (0, 1.5, 0), bevel=0.02)
        shop.lathe(CLAY, ((0.15, 1.6), (0.1, 1.95), (0.13, 2.0), (0, 1.9)), 7)


def stair_head(shop: Yard) -> None:
    """The hut by which people reach their roof."""
    shop.box(WALL, (1.9, 2.2, 1.9), bevel=0)
    if shop.level < FAR:
        shop.box(TRIM, (2.1, 0.12, 2.1), (0, 2.2, 0), bevel=0.03)
        shop.picture(Finish("panels"), (0.8, 1.8), (0, 0, 0.98))


def _frame(shop: Yard) -> None:
    for _ in shop.around(4):
        shop.rod(TIMBER, ((1.25, 0, 1.25), (1.25, 2.3, 1.25)), 0.055, shop.by_level(4, 3))
        if shop.detailed:
            shop.rod(TIMBER, ((-1.45, 2.25, 1.25), (1.45, 2.25, 1.25)), 0.045)


def pergola(shop: Yard) -> None:
    """A vine on poles."""
    _frame(shop)
    for x in np.linspace(-1, 1, 5 * shop.detailed):
        shop.rod(PALE_TIMBER, ((x, 2.32, -1.5), (x, 2.32, 1.5)), 0.03, 3)
    for x, z in ((-0.6, -0.5), (0.7, -0.2), (-0.1, 0.8)):
        plants.clump(shop, (x, 2.45, z), (1.05, 0.3, 1.0), plants.GREEN, 0.65)


def sunshade(shop: Yard) -> None:
    """A cloth on poles."""
    _frame(shop)
    x, z = np.meshgrid(*(np.linspace(-1.3, 1.3, shop.by_level(6, 2)),) * 2)
    shop.cloth(Finish("awning"), np.stack((x, 2.05 + 0.08 * (x * x + z * z), -z), -1))


def cistern(shop: Yard) -> None:
    """Great jars for rainwater."""
    jar = np.array(((0.2, 0), (0.42, 0.45), (0.4, 0.8), (0.2, 1.05), (0.25, 1.12), (0, 1.1)))
    for x, z, size in ((0, 0, 1.1), (0.8, 0.2, 0.85)):
        shop.lathe(CLAY, shop.by_level(jar, jar[[0, 1, 3, 5]]) * size, shop.by_level(9, 5), (x, 0, z))


def clock(shop: Yard) -> None:
    """The dial of the Tower of Hours, of radius 1, about its origin."""
    rim = shapes.hoop(1.0, shop.by_level(24, 12, 8))
    shop.add(Finish("dial"), shapes.polygon(rim[:-1, :2], 0.08))
    if shop.level < FAR:
        shop.rod(TRIM, rim * 1.05 + (0, 0, 0.04), 0.09)


def clock_hand(shop: Yard) -> None:
    """One for that dial, at twelve o'clock: pale, with a dark edge."""
    blade = np.array(((0, -0.22), (0.1, 0.1), (0, 1), (-0.1, 0.1)))
    shop.add(DARK, shapes.polygon(blade, 0.12))
    shop.add(Finish("plain", "#fff8e0"), shapes.polygon(blade * (0.45, 0.7), 0.135))


DISTANT = named(dome, great_dome, lantern_top, hipped_roof, stair_head, clock)
RECIPES = DISTANT | named(chimney, pergola, sunshade, cistern, clock_hand)
