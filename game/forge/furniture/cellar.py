"""Furniture for cellars. Each stands in the middle of its footprint."""

import numpy as np

from game.common import shapes
from game.common.shapes import symmetric
from game.forge.furniture import atlas, parts, trinkets
from game.forge.furniture.atlas import (
    COPPER,
    DARKNESS,
    GILT,
    IRON,
    MAHOGANY,
    OLD_PLANKS,
    PINE,
    STONE,
    Finish,
)
from game.forge.furniture.paint.swatches import BINS
from game.forge.furniture.workshop import Workshop, by_name
from game.forge.surfaces.canvas import Pair
from game.forge.surfaces.motifs import oval
from game.house.view.scenery.measures import (
    CEILING,
)

STAVES, BATTENS = Finish("staves", "#887054"), Finish("wood", PINE.tint)
BATTEN_WIDTH = 0.08
BIN_PITCH = 0.85 / BINS


def boiler(shop: Workshop) -> None:
    """A banded drum with a gauge, over a brick firebox, piped into the ceiling."""
    drum = ((0.45, 0.72), (0.45, 0.78), (0.42, 0.8), (0.42, 1.7))
    dome_and_flue = ((0.36, 1.88), (0.2, 1.99), (0.1, 2.02), (0.1, CEILING))
    band = ((0.41, 0), (0.435, 0.01), (0.435, 0.06), (0.41, 0.07))
    shop.box(atlas.BRICK, (0.94, 0.72, 0.9))
    parts.fire_door(shop, at=(0, 0.18, 0.45))
    shop.turned(Finish("iron", "#786054"), drum + dome_and_flue)
    shop.tube(COPPER, ((0.3, 1.8, 0.1), (0.4, 2.1, 0.15), (0.4, CEILING, 0.15)), radius=0.03)
    if shop.detailed:
        for height in (1.05, 1.6):
            shop.turned(IRON, band, at=(0, height, 0))
        shop.box(GILT, (0.2, 0.2, 0.06), at=(0, 1.27, 0.42), bevel=0.02)
        shop.picture(Finish("dial"), (0.16, 0.16), at=(0, 1.29, 0.456))


def barrel(shop: Workshop) -> None:
    """Standing on end."""
    _cask(shop, radius=0.47, height=1.1)


def tun(shop: Workshop) -> None:
    """A huge cask on its side, on trestles, with a tap."""
    trestle = symmetric((0.95, 0), (0.95, 0.15), (0.75, 0.6))
    tap = ((0, 0.6, 0.84), (0, 0.6, 0.95), (0, 0.5, 0.97))
    for z in (-0.7, 0.5):
        shop.plate(OLD_PLANKS, trestle, thickness=0.2, at=(0, 0, z))
    with shop.moved((0, 1.02, -0.92), pitch=90):
        _cask(shop, radius=0.92, height=1.8)
    shop.tube(GILT, tap, radius=0.025)


def _cask(shop: Workshop, radius: float, height: float) -> None:
    """Bulging staves, a sunk head and iron hoops."""

    def ring(share: float, proud: float = 0) -> Pair:
        return radius * (1 - 0.75 * (share - 0.5) ** 2) + proud, share * height

    sides, rows, hoops = (20, 7, (0.06, 0.3, 0.7, 0.94)) if shop.detailed else (10, 4, (0.28, 0.72))
    rim, sunk = ring(1)[0] - 0.04, 0.04
    chime = ((rim, height), (rim, height - sunk))
    shop.add(STAVES, shapes.lathe([(0, 0), *map(ring, np.linspace(0, 1, rows)), *chime], sides))
    with shop.laid_flat((0, height - sunk, 0)):
        shop.plate(OLD_PLANKS, oval((0, 0), rim + 0.02))
    for share in hoops:
        shop.add(IRON, shapes.lathe((ring(share - 0.03, 0.008), ring(share + 0.03, 0.008)), sides))


def crates(shop: Workshop) -> None:
    """A small one askew on a large one."""
    with shop.moved(yaw=2):
        crate(shop, side=0.92, height=0.78)
    with shop.moved((-0.1, 0.78, -0.12), yaw=24):
        crate(shop, side=0.54, height=0.46)


def crate(
    shop: Workshop, side: float, height: float, boards: Finish = OLD_PLANKS, battens: Finish = BATTENS
) -> None:
    """Boards, in a frame with a diagonal brace on each side."""
    across, up = side - 0.02 - 2 * BATTEN_WIDTH, height - 2 * BATTEN_WIDTH
    batten = ((BATTEN_WIDTH, 0), (BATTEN_WIDTH, 0.02), (0, 0.02), (0, 0))
    shop.box(boards, (side - 0.04, height - 0.005, side - 0.04), bevel=0)
    for _ in shop.around(4):
        with shop.moved((0, BATTEN_WIDTH, side / 2 - 0.02)):
            shop.frame(battens, (across, up), batten if shop.detailed else batten[1:3])
            if shop.detailed:
                with shop.moved((0, up / 2, 0.005), roll=np.degrees(np.arctan2(up, across))):
                    shop.box(battens, (np.hypot(across, up), 0.07, 0.016), at=(0, -0.035, 0), bevel=0)


def sacks(shop: Workshop) -> None:
    """Flour: two layers lying crosswise, and one standing on top."""
    for x, y, z, yaw in ((-0.23, 0, 0, 3), (0.23, 0, 0, -4), (0, 0.26, -0.2, 88), (0.02, 0.26, 0.22, 95)):
        with shop.moved((x, y, z), yaw):
            shop.cushion(atlas.SACKING, (0.48, 0.32, 0.92), roundness=0.6)
    tied = ((0.2, 0), (0.27, 0.1), (0.25, 0.32), (0.13, 0.46), (0.04, 0.52), (0.12, 0.64), (0, 0.62))
    shop.turned(Finish("cloth", "#948870"), tied, at=(-0.05, 0.5, -0.05), flutes=6, flute_depth=0.06)


def wine_rack(shop: Workshop) -> None:
    """Double-sided and a whole tile wide, so that a row of them makes a wall."""
    base, side, top = (0.96, 0.13, 0.92), (0.06, 1.74, 0.9), (0.99, 0.08, 0.94)
    shop.box(OLD_PLANKS, base)
    shop.box(OLD_PLANKS, top, at=(0, 1.85, 0))
    for _ in shop.around(2):
        shop.box(OLD_PLANKS, side, at=(0.455, 0.12, 0))
        for level in (0.15, 1.0):
            with shop.moved((0, level, 0.38)):
                _bins(shop)


def _bins(shop: Workshop) -> None:
    """A picture of bottle ends on a shelf, from which a few real necks stick out."""
    side = BINS * BIN_PITCH
    shop.picture(Finish("bottle_ends"), (side, side))
    shop.box(OLD_PLANKS, (side + 0.01, 0.04, 0.08), at=(0, -0.025, 0.02))
    if shop.detailed:
        for column, row in shop.random.integers(BINS, size=(5, 2)):
            with shop.moved(
                ((column + 0.5) * BIN_PITCH - side / 2, (row + 0.42) * BIN_PITCH, -0.18), pitch=90
            ):
                shop.turned(atlas.GREEN_GLASS, trinkets.WINE_BOTTLE[1:])


def coffin(shop: Workshop) -> None:
    """On a stone bier, with its lid pushed aside."""
    height = 0.46
    bier = ((0.05, 0), (0.05, 0.1), (0, 0.14), (0, 0.36), (0.05, 0.4), (0.05, height))
    outline = symmetric((0.19, -0.9), (0.33, 0.42), (0.2, 0.9))
    shop.moulded(STONE, (1.84, 0.82), bier, lid=True)
    trinkets.skull(shop, at=(0.78, height, 0.33), yaw=-20)
    with shop.moved(yaw=90), shop.laid_flat((0, height, 0)):
        shop.plate(MAHOGANY, outline, thickness=0.34)
        shop.plate(DARKNESS, outline * (0.88, 0.96), at=(0, 0, 0.346))
        with shop.moved((0.07, 0, 0.35), roll=-8):
            upright, crossbar = (0.05, 0.7, 0.016), (0.3, 0.05, 0.02)
            shop.plate(MAHOGANY, outline * 1.02, thickness=0.05)
            shop.box(GILT, upright, at=(0, -0.15, 0.055))
            shop.box(GILT, crossbar, at=(0, 0.32, 0.055))


RECIPES = by_name(boiler, barrel, tun, crates, sacks, wine_rack, coffin)
