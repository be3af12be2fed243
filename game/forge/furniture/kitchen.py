"""Furniture for kitchens. Each stands in the middle of its footprint."""

from game.common.shapes import sized, symmetric
from game.forge.furniture import atlas, parts, stains, trinkets
from game.forge.furniture.atlas import (
    BONE,
    CHINA,
    COPPER,
    GILT,
    IRON,
    OAK,
    OLD_PLANKS,
    PAINTED,
    PINE,
    STEEL,
    WALNUT,
    Finish,
)
from game.forge.furniture.parts import TABLE_HEIGHT
from game.forge.furniture.workshop import Workshop, by_name
from game.house.view.scenery.measures import CEILING

COUNTER_HEIGHT = 0.92


def stove(shop: Workshop) -> None:
    """An iron range with its fire still in, an oven each side, and a flue to the ceiling."""
    oven_door = ((0.04, 0), (0.035, 0.03), (0, 0.03), (-0.03, 0.015), (-0.2, 0.03))
    handle = ((0.48, 0.62, 0.44), (0.6, 0.62, 0.48), (0.72, 0.62, 0.44))
    splashback = symmetric((0.92, 0), (0.92, 0.4), (0.5, 0.52), (0, 0.56))
    collar = ((0.11, 1.9), (0.125, 1.91), (0.125, 1.96), (0.11, 1.97))
    parts.carcass(shop, IRON, (1.94, COUNTER_HEIGHT, 0.94), overhang=0.06)
    parts.fire_door(shop, at=(0, 0.32, 0.41))
    for _ in shop.both_sides():
        shop.frame(IRON, (0.42, 0.48), oven_door, at=(0.6, 0.22, 0.41))
        shop.tube(GILT, handle, radius=0.012)
    shop.turned(IRON, ((0.16, COUNTER_HEIGHT), (0.11, 1.0), *collar, (0.11, CEILING)), at=(0, 0, -0.26))
    with shop.moved((0, COUNTER_HEIGHT, 0)):
        shop.plate(IRON, splashback, thickness=0.04, at=(0, 0, -0.46))
        shop.turned(COPPER, sized(trinkets.POT, radius=0.2, height=0.34), at=(-0.55, 0, 0.08))
        shop.turned(STEEL, sized(trinkets.JAR, radius=0.13, height=0.22), at=(0.5, 0, 0.15))


def dresser(shop: Workshop) -> None:
    """Painted cupboards under a rack of plates."""
    parts.cabinet(shop, PAINTED, (1.94, COUNTER_HEIGHT, 0.9), (4, 1))
    shop.turned(atlas.CLAY, sized(trinkets.BOWL, radius=0.2, height=0.14), at=(-0.45, COUNTER_HEIGHT, 0.12))
    with shop.moved((0, COUNTER_HEIGHT, -0.29)):
        _plate_rack(shop, width=1.8, height=1.2, depth=0.3)


def _plate_rack(shop: Workshop, width: float, height: float, depth: float) -> None:
    shop.box(Finish("planks", "#5c7470"), (width, height, 0.03), at=(0, 0, -0.14))
    cornice = ((-depth / 2, 0), *parts.CROWN[1:])
    shop.moulded(PAINTED, (width + 0.04, depth), cornice, at=(0, height - 0.02, 0), lid=True)
    for _ in shop.both_sides():
        shop.box(PAINTED, (0.04, height - 0.01, depth), at=(width / 2, 0, 0))
    for level in (0.4, 0.8):
        shop.box(PAINTED, (width - 0.02, 0.035, depth - 0.04), at=(0, level - 0.035, 0))
    trinkets.crockery(shop, width - 0.1, at=(0, 0.4, 0.01))
    dish = ((0.14, 0.025), (0.09, 0.005), (0, 0.005))
    for x in (-0.68, -0.36, 0.3, 0.64):
        with shop.moved((x, 0.94, -0.1), pitch=78):
            shop.turned(CHINA, dish)


def work_table(shop: Workshop, depth: float = 0.94) -> None:
    """Scrubbed oak, with a shelf of stores beneath and butchery on top."""
    width, apron = 1.94, ((0, -0.17), (0, -0.04))
    parts.legs(shop, OAK, (width - 0.2, depth - 0.2), radius=0.06, height=TABLE_HEIGHT - 0.16)
    shop.box(OLD_PLANKS, (width - 0.2, 0.04, depth - 0.2), at=(0, 0.14, 0))
    shop.cushion(atlas.SACKING, (0.7, 0.34, 0.5), at=(-0.35, 0.17, depth / 2 - 0.42), roundness=0.7)
    shop.turned(IRON, sized(trinkets.POT, radius=0.2, height=0.3), at=(0.45, 0.18, 0))
    with shop.moved((0, TABLE_HEIGHT, 0)):
        shop.moulded(OAK, (width - 0.1, depth - 0.1), apron)
        shop.moulded(OAK, (width, depth), parts.TOP_EDGE, lid=True)
        trinkets.crockery(shop, 1.5, at=(0, 0, 0.16 - depth / 2))
        with shop.moved((-0.3, 0, depth / 2 - 0.32)):
            _butchery(shop)


def great_table(shop: Workshop) -> None:
    """A work table two tiles deep."""
    work_table(shop, depth=1.92)
    shop.turned(COPPER, sized(trinkets.POT, radius=0.22, height=0.3), at=(0.55, TABLE_HEIGHT, 0.5))


def _butchery(shop: Workshop) -> None:
    """A joint of meat in its blood, and a cleaver stuck beside it."""
    meat, shank = (0.36, 0.15, 0.2), ((-0.2, 0.07, 0), (-0.34, 0.08, 0.02), (-0.38, 0.08, 0.02))
    blade, grip = (0.24, 0.12, 0.008), ((0.2, 0.07, 0), (0.36, 0.07, 0))
    stains.pool(shop, scale=0.62)
    shop.cushion(Finish("stone", "#8c403c"), meat, at=(-0.05, 0, 0), roundness=0.85)
    shop.tube(BONE, shank, radius=(0.018, 0.018, 0.03))
    with shop.moved((0.2, 0, 0.05), yaw=30, roll=22):
        shop.box(STEEL, blade, at=(0.1, -0.03, 0), bevel=0.002)
        shop.tube(WALNUT, grip, radius=0.016)


def sink(shop: Workshop) -> None:
    """A trough of something dark, with a pump and a draining board."""
    height = 0.72
    parts.cabinet(shop, PAINTED, (1.94, height, 0.9), (4, 1))
    with shop.moved((0.52, height, 0)):
        shop.box(PINE, (0.82, 0.18, 0.8))
        trinkets.crockery(shop, 0.78, at=(0, 0.18, -0.22))
    with shop.moved((-0.42, height, 0)):
        trough = ((0, 0), (0.01, 0.2), (-0.01, 0.22), (-0.06, 0.22), (-0.07, 0.12))
        shop.moulded(CHINA, (1.0, 0.78), trough)
        shop.box(stains.WET, (0.9, 0.02, 0.68), at=(0, 0.13, 0), bevel=0)
    with shop.moved((-0.42, height + 0.21, -0.36)):
        pump = ((0.06, 0), (0.045, 0.05), (0.045, 0.4), (0.06, 0.42), (0, 0.5))
        spout = ((0, 0.32, 0.02), (0, 0.35, 0.18), (0, 0.24, 0.26))
        lever = ((0, 0.48, 0), (-0.2, 0.49, 0), (-0.34, 0.22, 0))
        shop.turned(COPPER, pump)
        shop.tube(COPPER, spout, radius=0.022)
        shop.tube(IRON, lever, radius=0.014)


def cupboard(shop: Workshop) -> None:
    """Low and painted, with jars on top."""
    parts.cabinet(shop, PAINTED, (0.94, COUNTER_HEIGHT, 0.9), (2, 1))
    trinkets.crockery(shop, 0.8, at=(0, COUNTER_HEIGHT, -0.26))


RECIPES = by_name(stove, dresser, work_table, great_table, sink, cupboard)
