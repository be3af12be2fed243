"""Furniture for parlours. Each stands in the middle of its footprint."""

import numpy as np

from game.common.shapes import sized, symmetric
from game.forge.furniture import atlas, parts, trinkets
from game.forge.furniture.atlas import (
    CHINA,
    EBONY,
    GILT,
    LINEN,
    MAHOGANY,
    RED_SILK,
    Finish,
)
from game.forge.furniture.parts import TABLE_HEIGHT
from game.forge.furniture.workshop import Workshop, by_name


def sofa(shop: Workshop) -> None:
    """In crimson silk, with a pillow."""
    _seat(shop, RED_SILK, width=1.96, back_height=1.02)
    with shop.moved((0.58, 0.48, 0), yaw=-30, pitch=-25):
        shop.cushion(Finish("brocade", "#b09460"), (0.4, 0.38, 0.15), roundness=0.55)


def armchair(shop: Workshop) -> None:
    """High-backed, in green silk."""
    _seat(shop, atlas.GREEN_SILK, width=0.96, back_height=1.22)


def _seat(shop: Workshop, silk: Finish, width: float, back_height: float) -> None:
    """A sprung base on short legs, with cushions, a back and arms."""
    clearance = 0.13 if shop.detailed else 0
    if clearance:
        parts.legs(shop, MAHOGANY, (width - 0.2, 0.7), radius=0.05, height=0.16)
    shop.box(MAHOGANY, (width - 0.08, 0.21 - clearance, 0.84), at=(0, clearance, 0), bevel=0.02)
    shop.box(silk, (width - 0.12, 0.17, 0.8), at=(0, 0.2, 0), bevel=0.03)
    places = round(width * 1.4)
    pitch = (width - 0.36) / places
    for place in range(places):
        shop.cushion(silk, (pitch, 0.17, 0.7), at=((place - (places - 1) / 2) * pitch, 0.34, 0.1))
    with shop.moved((0, 0.3, -0.33), pitch=-7):
        _crested_back(shop, silk, width / 2 - 0.08, back_height - 0.3)
    for _ in shop.both_sides():
        _rolled_arm(shop, silk, width / 2 - 0.11)


def _crested_back(shop: Workshop, silk: Finish, half: float, top: float) -> None:
    shoulder = ((half, -0.1), (half, top - 0.16), (half * 0.85, top - 0.07))
    crest = ((half * 0.45, top - 0.04), (half * 0.2, top + 0.03), (0, top + 0.06))
    shop.plate(MAHOGANY, symmetric(*shoulder, *crest), thickness=0.05, at=(0, 0, -0.06))
    shop.cushion(silk, (2 * half - 0.04, top - 0.06, 0.2), at=(0, 0, 0.065))


def _rolled_arm(shop: Workshop, silk: Finish, x: float) -> None:
    roll = ((0, 0), (0.085, 0), (0.105, 0.74), (0.08, 0.77), (0, 0.77))
    boss = ((0.07, 0.76), (0.06, 0.79), (0.03, 0.78), (0, 0.8))
    if shop.detailed:
        shop.box(silk, (0.13, 0.3, 0.74), at=(x - 0.02, 0.3, 0.01), bevel=0.03)
    with shop.moved((x, 0.6 if shop.detailed else 0.48, -0.36), pitch=90):
        shop.turned(silk, roll)
        shop.turned(MAHOGANY, boss)


def tea_table(shop: Workshop) -> None:
    """Round, under a cloth that reaches the floor."""
    parts.table_cloth(shop, Finish("brocade", "#70485c"), (0.96, 0.96), hem=0.01, squareness=parts.ROUND)
    with shop.moved((0, TABLE_HEIGHT, 0)):
        doily = ((0.34, 0), (0.335, 0.006), (0, 0.006))
        shop.turned(LINEN, doily)
        shop.turned(atlas.GREEN_GLASS, trinkets.WINE_BOTTLE, at=(0.22, 0, -0.1))
        shop.turned(CHINA, sized(trinkets.BOWL, radius=0.06, height=0.06), at=(-0.15, 0, 0.2))
        trinkets.book_pile(shop, 2, at=(-0.2, 0, -0.14))


def shrouded_figure(shop: Workshop) -> None:
    """Something as tall as a person, under a dust sheet."""
    body = ((1.04, 0.01), (0.98, 0.3), (0.92, 0.6), (0.66, 0.85), (0.56, 1.2), (0.52, 1.42))
    head = ((0.3, 1.54), (0.26, 1.62), (0.25, 1.74), (0.16, 1.83), (0.001, 1.86))
    parts.thrown_cloth(shop, Finish("cloth", "#989690"), (0.96, 0.92), body + head, parts.ROUND)


def piano(shop: Workshop) -> None:
    """An upright, with music on the stand and a vase on top."""
    with shop.moved((0, 0, -0.2)):
        parts.carcass(shop, MAHOGANY, (1.86, 1.36, 0.54))
        for bottom, columns in ((0.14, 2), (0.85, 3)):
            parts.fronts(shop, MAHOGANY, (1.7, 0.44), (columns, 1), at=(0, bottom, 0.23))
        shop.turned(CHINA, sized(trinkets.URN, radius=0.11, height=0.34), at=(-0.6, 1.36, 0))
    _keyboard(shop, MAHOGANY, front=0.34)
    _stool(shop, z=0.3)
    for side in shop.both_sides():
        toe = (0.12, 0.08, 0.42)
        shop.box(MAHOGANY, toe, at=(0.81, 0, 0.22), bevel=0.02)
        parts.baluster(shop, MAHOGANY, radius=0.055, height=0.56, at=(0.81, 0.07, 0.27))
        with shop.moved((0.11, 0.8, 0.14), pitch=-15, roll=side * 2):
            shop.picture(Finish("page", "#c0b8a8"), (0.21, 0.29))


def grand_piano(shop: Workshop) -> None:
    """With its lid propped open, and a vase where the case curves in."""
    bentside = ((0.9, -0.1), (0.8, 0.15), (0.55, 0.35), (0.35, 0.7))
    tail = ((0.1, 0.9), (-0.3, 0.96), (-0.7, 0.9), (-0.9, 0.65))
    case = np.array(((-0.9, -0.6), (0.9, -0.6), *bentside, *tail))
    with shop.laid_flat((0, 0.62, 0)):
        shop.plate(EBONY, case, thickness=0.32)
        shop.plate(GILT, case * 0.9, at=(0, 0, 0.328))
    hinge, prop_stick = (-0.9, 0.95, 0), ((0.8, 0.94, 0.2), (0.62, 1.63, 0.2))
    with shop.moved(hinge, roll=24), shop.laid_flat((0.9, 0, 0)):
        shop.plate(EBONY, case, thickness=0.03)
    shop.tube(EBONY, prop_stick, radius=0.014)
    for x, z in ((-0.78, 0.7), (0.78, 0.7), (-0.55, -0.75)):
        parts.baluster(shop, EBONY, radius=0.09, height=0.63, at=(x, 0, z))
    _keyboard(shop, EBONY, front=0.88)
    _stool(shop, z=0.78)
    shop.turned(atlas.BLUE_CHINA, sized(trinkets.URN, radius=0.24, height=0.85), at=(0.72, 0, -0.72))


def _keyboard(shop: Workshop, finish: Finish, front: float) -> None:
    bed, cheek = (1.76, 0.1, 0.3), (0.07, 0.08, 0.28)
    shop.box(finish, bed, at=(0, 0.63, front - 0.15))
    with shop.laid_flat((0, 0.74, front - 0.02)):
        shop.picture(Finish("keyboard"), (1.6, 0.16))
    for _ in shop.both_sides():
        shop.box(finish, cheek, at=(0.84, 0.72, front - 0.15), bevel=0.02)


def _stool(shop: Workshop, z: float) -> None:
    top, clearance = 0.49, 0.36 if shop.detailed else 0
    with shop.moved((0, 0, z)):
        shop.cushion(RED_SILK, (0.82, top - clearance, 0.36), at=(0, clearance, 0), roundness=0.3)
        if clearance:
            parts.legs(shop, MAHOGANY, (0.66, 0.24), radius=0.035, height=clearance + 0.02)


def dining_table(shop: Workshop) -> None:
    """Under a cloth, with four chairs pushed in, and laid for a meal that nobody ate."""
    parts.table_cloth(shop, LINEN, (1.92, 1.4), hem=0.42, squareness=parts.SQUARE)
    parts.legs(shop, MAHOGANY, (1.6, 1.1), radius=0.07, height=0.6)
    plate, goblet = sized(trinkets.BOWL, 0.14, 0.03), sized(trinkets.URN, 0.04, 0.16)
    for _ in shop.around(2):
        for x in (-0.55, 0.55):
            with shop.moved((x, 0, -0.68), yaw=shop.random.uniform(-9, 9)):
                _chair(shop)
            if shop.detailed:
                shop.turned(CHINA, plate, at=(x, TABLE_HEIGHT, -0.45))
                shop.turned(GILT, goblet, at=(x + 0.22, TABLE_HEIGHT, -0.3))
    shop.turned(atlas.GREEN_GLASS, trinkets.WINE_BOTTLE, at=(-0.4, TABLE_HEIGHT, 0.05))
    trinkets.skull(shop, at=(0.45, TABLE_HEIGHT, 0), yaw=20)


def _chair(shop: Workshop) -> None:
    top_rail = symmetric((0.24, 0.48), (0.24, 0.55), (0.1, 0.58), (0, 0.63))
    splat = symmetric((0.05, 0), (0.1, 0.26), (0.05, 0.48))
    back_leg = ((0.2, 0, -0.24), (0.19, 0.45, -0.19), (0.21, 1.0, -0.25))
    shop.cushion(RED_SILK, (0.46, 0.08, 0.44), at=(0, 0.41, 0))
    for _ in shop.both_sides():
        shop.tube(MAHOGANY, back_leg if shop.detailed else back_leg[::2], radius=0.024)
        if shop.detailed:
            parts.baluster(shop, MAHOGANY, radius=0.03, height=0.43, at=(0.18, 0, 0.17))
    with shop.moved((0, 0.46, -0.21), pitch=-5):
        shop.plate(MAHOGANY, top_rail, thickness=0.025)
        if shop.detailed:
            shop.plate(MAHOGANY, splat, thickness=0.016)


def sideboard(shop: Workshop) -> None:
    """With a shaped back, a vase and a mantel clock."""
    height = 0.95
    back = symmetric((0.92, 0), (0.9, 0.1), (0.4, 0.16), (0.2, 0.28), (0, 0.32))
    clock = symmetric((0.2, 0), (0.18, 0.06), (0.12, 0.1), (0.11, 0.24), (0, 0.31))
    parts.cabinet(shop, MAHOGANY, (1.94, height, 0.9), (4, 1))
    with shop.moved((0, height, 0)):
        shop.plate(MAHOGANY, back, thickness=0.03, at=(0, 0, -0.43))
        shop.turned(atlas.BLUE_CHINA, sized(trinkets.URN, radius=0.13, height=0.42), at=(-0.62, 0, -0.1))
        shop.plate(EBONY, clock, thickness=0.12, at=(0, 0, -0.2))
        shop.picture(Finish("dial"), (0.16, 0.16), at=(0, 0.08, -0.074))


RECIPES = by_name(sofa, armchair, tea_table, shrouded_figure, piano, grand_piano, dining_table, sideboard)
