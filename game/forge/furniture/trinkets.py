"""Small things that stand on furniture: books, crockery, candles and skulls."""

import numpy as np

from game.common import shapes
from game.common.shapes import sized
from game.forge.furniture import atlas
from game.forge.furniture.atlas import (
    BONE,
    CHINA,
    COPPER,
    DARKNESS,
    GILT,
    Finish,
)
from game.forge.furniture.paint.swatches import LEATHERS, SPINES
from game.forge.furniture.workshop import Triple, Workshop
from game.forge.surfaces.motifs import oval

# Profiles of (radius, height), each 1 high and of radius 1 at its widest.
BOTTLE = ((0.95, 0), (1, 0.55), (0.75, 0.66), (0.34, 0.76), (0.32, 1), (0, 1))
JAR = ((0.65, 0), (1, 0.35), (0.95, 0.68), (0.55, 0.86), (0.68, 1), (0, 0.95))
BOWL = ((0.45, 0), (0.85, 0.45), (1, 1), (0.9, 0.95), (0, 0.3))
POT = ((0.9, 0), (1, 0.1), (1, 0.75), (1.06, 0.78), (0.6, 0.88), (0.12, 0.92), (0.16, 1), (0, 1))
TEARDROP = ((0, 0), (1, 0.28), (0.6, 0.62), (0, 1))
_URN_FOOT = ((0.55, 0), (0.5, 0.05), (0.18, 0.13), (0.3, 0.2))
URN = (*_URN_FOOT, (0.85, 0.4), (1, 0.62), (0.8, 0.76), (0.45, 0.84), (0.72, 1), (0, 0.95))

WINE_BOTTLE = sized(BOTTLE, radius=0.045, height=0.3)
CROCKERY = (
    (atlas.GREEN_GLASS, WINE_BOTTLE),
    (atlas.CLAY, sized(JAR, radius=0.085, height=0.24)),
    (CHINA, sized(JAR, radius=0.07, height=0.19)),
    (CHINA, sized(BOWL, radius=0.11, height=0.09)),
    (COPPER, sized(POT, radius=0.1, height=0.17)),
)
BOOK_THICKNESS, BOOK_DEPTH = 0.05, 0.18
PAGE_EDGES, GLOWING_WAX = Finish("cloth", "#b0a080"), Finish("light", "#7a6444")


def book_row(shop: Workshop, width: float, height: float, at: Triple) -> None:
    """A shelf's worth of books, in uneven runs with gaps, whose spines are at `at`."""
    if not shop.detailed:
        spans = ((0, 14 / SPINES), (1, 2 / SPINES), (2 / SPINES, 1))
        shop.picture(Finish("books"), (width, height * 0.85), at=at, span=spans[shop.random.integers(3)])
        return
    x = -width / 2
    while count := min(int(shop.random.integers(2, 6)), max(int((width / 2 - x) / BOOK_THICKNESS), 0)):
        run, pushed_in = count * BOOK_THICKNESS, shop.random.uniform(0, 0.035)
        with shop.moved((at[0] + x + run / 2, at[1], at[2] - pushed_in)):
            _volumes(shop, count, height * shop.random.uniform(0.62, 0.92))
        x += run + shop.random.choice((0.003, 0.003, 0.003, 0.09))


def _volumes(shop: Workshop, count: int, height: float) -> None:
    """Books of one height side by side, as one block."""
    width, first = count * BOOK_THICKNESS, int(shop.random.integers(SPINES - count))
    shop.picture(Finish("books"), (width, height), span=(first / SPINES, (first + count) / SPINES))
    covers = shapes.mitred(width / 2, BOOK_DEPTH / 2, ((0, 0), (0, height)), open_front=True)
    shop.add(Finish("cloth", LEATHERS[first % len(LEATHERS)]), covers, at=(0, 0, -BOOK_DEPTH / 2))
    with shop.laid_flat((0, height, 0)):
        shop.picture(PAGE_EDGES, (width, BOOK_DEPTH))


def book_pile(shop: Workshop, count: int, at: Triple) -> None:
    """Books stacked askew. A plain pile is one block."""
    books, thickness = (count, BOOK_THICKNESS) if shop.detailed else (1, count * BOOK_THICKNESS)
    for book in range(books):
        leather = Finish("cloth", str(shop.random.choice(LEATHERS)))
        with shop.moved((at[0], at[1] + book * thickness, at[2]), yaw=shop.random.uniform(-30, 30)):
            shop.box(leather, (0.21, thickness, 0.29), bevel=0)
            if shop.detailed:
                shop.box(PAGE_EDGES, (0.2, 0.034, 0.296), at=(0.008, 0.008, 0), bevel=0)


def page(shop: Workshop, at: Triple) -> None:
    """A loose sheet, lying almost flat at any angle."""
    with shop.moved(at, yaw=shop.random.uniform(0, 360), pitch=-88):
        shop.picture(Finish("page", "#c0b8a8"), (0.2, 0.28), at=(0, -0.14, 0.006))


def skull(shop: Workshop, at: Triple, yaw: float = 0) -> None:
    """A skull without its jaw."""
    cranium, muzzle = (0.16, 0.16, 0.2), (0.095, 0.09, 0.09)
    socket, nostrils = oval((0, 0), 0.024)[::4], ((-0.012, 0), (0.012, 0), (0, 0.03))
    with shop.moved(at, yaw):
        shop.cushion(BONE, cranium, at=(0, 0.025, -0.01), roundness=0.9)
        shop.cushion(BONE, muzzle, at=(0, 0, 0.05), roundness=0.6)
        shop.plate(DARKNESS, nostrils, at=(0, 0.04, 0.098))
        for _ in shop.both_sides():
            with shop.moved((0.035, 0.092, 0.093), yaw=18):
                shop.plate(DARKNESS, socket)


def crockery(shop: Workshop, width: float, at: Triple) -> None:
    """A row of bottles, jars and bowls."""
    count, reach = round(width / (0.26 if shop.detailed else 0.45)), width / 2 - 0.12
    for x in np.linspace(-reach, reach, count):
        finish, profile = CROCKERY[shop.random.integers(len(CROCKERY))]
        shop.turned(finish, profile, at=(at[0] + x, at[1], at[2] + shop.random.uniform(-0.02, 0.02)))


def candle(shop: Workshop, height: float, at: Triple, flame: bool = True) -> None:
    """A candle in a brass pan. Leave out the `flame` where a lamp will draw its own."""
    pan = ((0.012, -0.03), (0.05, 0), (0, 0))
    wax = ((0.022, 0), (0.016, 0.025), (0.017, height), (0, height - 0.006))
    with shop.moved(at):
        shop.turned(GILT, pan)
        shop.turned(GLOWING_WAX, wax)
        if flame:
            shop.turned(atlas.FLAME, sized(TEARDROP, radius=0.015, height=0.08), at=(0, height, 0))
