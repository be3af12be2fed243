"""Furniture for bedrooms. Each stands in the middle of its footprint."""

from game.common.shapes import sized, symmetric
from game.forge.furniture import atlas, parts, trinkets
from game.forge.furniture.atlas import (
    CHINA,
    GILT,
    IRON,
    LINEN,
    MAHOGANY,
    OLD_PLANKS,
    RED_SILK,
    WALNUT,
    Finish,
)
from game.forge.furniture.workshop import Workshop, by_name


def bed(shop: Workshop) -> None:
    """A double bed with low posts."""
    _bedding(shop, atlas.BLUE_SILK, length=1.92)
    post = (*parts.BALUSTER, (0, 1.04))
    for _ in shop.both_sides():
        for z, height in ((-0.92, 1.35), (0.91, 0.9)):
            shop.turned(MAHOGANY, sized(post, 0.065, height), at=(0.91, 0, z))


def four_poster(shop: Workshop) -> None:
    """With a canopy and tied-back curtains."""
    _bedding(shop, RED_SILK, length=2.86)
    canopy_height = 2.45
    square_part = 0.85 if shop.detailed else canopy_height
    for _ in shop.both_sides():
        for z in (-1.4, 1.39):
            shop.box(MAHOGANY, (0.12, square_part, 0.12), at=(0.9, 0, z))
            if shop.detailed:
                parts.baluster(shop, MAHOGANY, 0.06, canopy_height - square_part, at=(0.9, square_part, z))
        with shop.moved((0.92, 0, -1.36), yaw=90), shop.lined():
            parts.curtain(shop, RED_SILK, (1.1, 2.1), at=(0, 0.35, 0), gathered=0.7)
    with shop.moved((0, canopy_height, 0)):
        shop.moulded(MAHOGANY, (1.9, 2.9), parts.CROWN)
        with shop.lined():
            valance = ((0, -0.2), (0, 0.01))
            shop.moulded(RED_SILK, (1.88, 2.88), valance, lid=True)


def _bedding(shop: Workshop, silk: Finish, length: float) -> None:
    """A quilt, a turned-down sheet and pillows, between a headboard and a footboard."""
    head, foot = -length / 2, length / 2
    quilt = ((1.03, 0.1), (1.01, 0.35), (1, 0.56), (0.93, 0.66), (0.6, 0.69), (0.001, 0.7))
    sheet, pillow = (1.86, 0.26, 0.85), (0.72, 0.2, 0.46)
    parts.thrown_cloth(shop, silk, (1.84, length - 0.16), quilt, parts.SQUARE)
    shop.cushion(LINEN, sheet, at=(0, 0.47, head + 0.52), roundness=0.3)
    for side in shop.both_sides():
        with shop.moved((0.42, 0.7, head + 0.36), yaw=side * 5 + 3, pitch=22):
            shop.cushion(LINEN, pillow, roundness=0.55)
    for z, top in ((head, 1.35), (foot - 0.07, 0.8)):
        arch = ((0.88, top - 0.1), (0.6, top - 0.04), (0.3, top + 0.1), (0, top + 0.15))
        shop.plate(MAHOGANY, symmetric((0.88, 0.15), *arch), thickness=0.045, at=(0, 0, z))
        parts.fronts(shop, MAHOGANY, (1.66, 0.46), (3, 1), at=(0, top - 0.58, z + 0.045))


def wardrobe(shop: Workshop) -> None:
    """Tall, with a pediment and a broken mirror."""
    height, pediment = 2.15, symmetric((0.9, 0), (0.5, 0.08), (0.2, 0.22), (0, 0.26))
    parts.cabinet(shop, MAHOGANY, (1.92, height, 0.9), (3, 1))
    shop.picture(Finish("mirror"), (0.42, 1.6), at=(0, 0.34, 0.432))
    shop.moulded(MAHOGANY, (1.86, 0.84), parts.CROWN, at=(0, height, 0), lid=True)
    shop.plate(MAHOGANY, pediment, thickness=0.04, at=(0, height + 0.14, 0.4))


def drawers(shop: Workshop) -> None:
    """A chest of three, with a jug and a letter."""
    height = 0.95
    parts.cabinet(shop, WALNUT, (0.94, height, 0.9), (1, 3))
    shop.turned(CHINA, sized(trinkets.JAR, radius=0.09, height=0.26), at=(-0.24, height, -0.18))
    trinkets.page(shop, at=(-0.1, height, 0.2))


def trunk(shop: Workshop) -> None:
    """A domed, iron-bound chest."""
    end = symmetric((0.42, 0), (0.42, 0.5), (0.36, 0.63), (0.2, 0.72), (0, 0.75))
    with shop.moved(yaw=90):
        shop.plate(OLD_PLANKS, end, thickness=0.9, at=(0, 0, -0.45))
        for strap in (-0.465, -0.03, 0.405):
            shop.plate(IRON, end * 1.025, thickness=0.06, at=(0, 0, strap))
    lid_rim, lock = ((0.02, 0.45), (0.02, 0.5), (0, 0.51)), (0.12, 0.15, 0.03)
    shop.moulded(IRON, (0.9, 0.84), lid_rim)
    shop.box(GILT, lock, at=(0, 0.38, 0.44))


RECIPES = by_name(bed, four_poster, wardrobe, drawers, trunk)
