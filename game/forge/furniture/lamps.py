"""Props that give light. The light itself is the scenery's to add."""

from functools import partial

import numpy as np

from game.common.shapes import sized, symmetric
from game.forge.furniture import atlas, trinkets
from game.forge.furniture.atlas import (
    CHINA,
    GILT,
    IRON,
    Finish,
)
from game.forge.furniture.workshop import Recipe, Workshop, by_name
from game.house.view.scenery.measures import (
    CEILING,
)


def sconce(shop: Workshop) -> None:
    """Two candles on brass scrolls."""
    backplate = symmetric((0, -0.24), (0.05, -0.1), (0.075, 0.04), (0.04, 0.14), (0, 0.22))
    arm = ((0, 0, 0.03), (0.06, -0.09, 0.09), (0.15, -0.07, 0.12), (0.16, 0.04, 0.12))
    with shop.moved((0, 1.95, 0)):
        shop.plate(GILT, backplate, thickness=0.04)
        for _ in shop.both_sides():
            shop.tube(GILT, arm, radius=0.012)
            trinkets.candle(shop, shop.random.uniform(0.1, 0.18), at=(0.16, 0.06, 0.12))


def wall_lantern(shop: Workshop, glass: Finish) -> None:
    """On an iron hook, and flattened so that the camera can pass."""
    backplate, hook = (0.08, 0.5, 0.03), ((0, 2.4, 0.02), (0, 2.56, 0.05), (0, 2.58, 0.1), (0, 2.48, 0.105))
    shop.box(IRON, backplate, at=(0, 2.08, 0.02))
    shop.tube(IRON, hook, radius=0.012)
    with shop.moved((0, 2.26, 0.105), scale=(1, 1, 0.8)):
        _lantern(shop, glass)


def hanging_lantern(shop: Workshop, glass: Finish) -> None:
    """On a rod from the ceiling."""
    shop.tube(IRON, ((0, 2.9, 0), (0, CEILING, 0)), radius=0.012)
    with shop.moved((0, 2.64, 0), yaw=45, scale=1.25):
        _lantern(shop, glass)


def _lantern(shop: Workshop, glass: Finish) -> None:
    """Four-sided and 0.42 high, about the middle of its glass."""
    panes, corner_bar = ((0, -0.11), (0.025, 0.11)), ((0.067, -0.11, 0.067), (0.092, 0.11, 0.092))
    base = ((-0.06, -0.17), (0.012, -0.12), (0.012, -0.1))
    roof = ((-0.055, 0.1), (0.045, 0.1), (-0.025, 0.18), (-0.055, 0.25))
    for finish, profile in ((glass, panes), (IRON, base), (IRON, roof)):
        shop.moulded(finish, (0.13, 0.13), profile)
    for _ in shop.around(4):
        shop.tube(IRON, corner_bar, radius=0.009)


def chandelier(shop: Workshop) -> None:
    """Brass scrolls with candles and glass drops, under a plaster rose."""
    hub = ((0, 2.42), (0.035, 2.46), (0.015, 2.49), (0.075, 2.55), (0.02, 2.63), (0.04, 2.74))
    stem = ((0.012, 2.82), (0.012, 3.12), (0.12, CEILING))
    rose = ((0.08, -0.06), (0.2, -0.03), (0.3, -0.045), (0.36, -0.02), (0.42, -0.035), (0.46, 0))
    arm = ((0.04, 2.58, 0), (0.18, 2.6, 0), (0.33, 2.48, 0), (0.47, 2.5, 0), (0.5, 2.6, 0))
    shop.turned(GILT, hub + stem)
    if shop.detailed:
        shop.turned(Finish("stone", "#787064"), rose, at=(0, CEILING, 0), flutes=10)
    for _ in shop.around(6 if shop.detailed else 4):
        shop.tube(GILT, arm, radius=0.013)
        trinkets.candle(shop, shop.random.uniform(0.09, 0.19), at=(0.5, 2.62, 0))
        if shop.detailed:
            shop.turned(CHINA, sized(trinkets.TEARDROP, radius=0.016, height=0.07), at=(0.38, 2.39, 0))


def candle_wheel(shop: Workshop) -> None:
    """An iron hoop of candles, on three rods."""
    radius, height = 0.45, 2.54
    with shop.lined():
        shop.turned(IRON, ((radius, height - 0.07), (radius, height)))
    for _ in shop.around(3, start=30):
        shop.tube(IRON, ((radius, height, 0), (0, CEILING, 0)), radius=0.009)
    for _ in shop.around(6 if shop.detailed else 3):
        trinkets.candle(shop, shop.random.uniform(0.08, 0.18), at=(radius, height + 0.02, 0))


def candlestick(shop: Workshop) -> None:
    """One candle, whose wick is 0.36 up."""
    shop.turned(GILT, ((0.07, 0), (0.06, 0.015), (0.015, 0.04), (0.028, 0.1), (0.012, 0.18)))
    trinkets.candle(shop, 0.16, at=(0, 0.2, 0), flame=False)


def oil_lamp(shop: Workshop) -> None:
    """A frosted globe and its chimney, on a brass font."""
    foot = ((0.09, 0), (0.07, 0.02), (0.02, 0.05), (0.022, 0.12))
    font = ((0.06, 0.15), (0.07, 0.19), (0.035, 0.23), (0.045, 0.27))
    globe = [(0.095 * np.sin(turn), 0.35 - 0.095 * np.cos(turn)) for turn in np.linspace(0.45, 2.8, 7)]
    shop.turned(GILT, foot + font)
    shop.turned(atlas.AMBER_LIGHT, [*globe, (0.025, 0.52)])


ON_WALLS: dict[str, Recipe] = {
    "sconce": sconce,
    "wall_lantern": partial(wall_lantern, glass=atlas.AMBER_LIGHT),
    "red_wall_lantern": partial(wall_lantern, glass=atlas.RED_LIGHT),
}
LOOSE: dict[str, Recipe] = {
    "hanging_lantern": partial(hanging_lantern, glass=atlas.AMBER_LIGHT),
    "red_hanging_lantern": partial(hanging_lantern, glass=atlas.RED_LIGHT),
    **by_name(chandelier, candle_wheel, candlestick, oil_lamp),
}
