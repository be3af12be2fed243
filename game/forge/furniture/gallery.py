"""Furniture for galleries. Each stands in the middle of its footprint."""

from game.common.shapes import sized, symmetric
from game.forge.furniture import atlas, parts, trinkets
from game.forge.furniture.atlas import (
    DARK_MARBLE,
    DARKNESS,
    EBONY,
    GILT,
    IRON,
    MARBLE,
    RED_SILK,
    STEEL,
    WALNUT,
    Finish,
)
from game.forge.furniture.workshop import ORIGIN, Workshop, by_name


def _pedestal(shop: Workshop, height: float, width: float = 0.74) -> None:
    depth, plaque = 0.74, (0.3, 0.09, 0.012)
    foot = ((0.1, 0), (0.1, 0.12), (0.06, 0.15), (0.05, 0.19), (0, 0.23))
    cap = ((0, height - 0.14), (0.03, height - 0.1), (0.07, height - 0.06), (0.07, height))
    shop.moulded(DARK_MARBLE, (width, depth), foot + cap, lid=True)
    shop.box(GILT, plaque, at=(0, height / 2, depth / 2 + 0.004), bevel=0.004)


def mourner(shop: Workshop) -> None:
    """A robed figure, 1.6 high, with bowed head and hands raised in prayer."""
    robe = ((0.3, 0), (0.25, 0.12), (0.22, 0.5), (0.2, 0.85), (0.15, 1.02), (0.18, 1.2))
    cape = ((0.25, 1.02), (0.235, 1.2), (0.19, 1.31), (0.08, 1.37), (0.06, 1.42))
    arm = ((0.17, 1.26, 0), (0.2, 1.02, 0.08), (0.04, 1.12, 0.22))
    sleeve, hand = (0.08, 0.42, 0.15), (0.04, 0.18, 0.07)
    with shop.moved(scale=(1, 1, 0.78)):
        shop.turned(MARBLE, robe, flutes=9, flute_depth=0.11)
        shop.turned(MARBLE, cape, flutes=7)
    with shop.moved((0, 1.34, 0.02), pitch=24):
        _hood(shop)
    for _ in shop.both_sides():
        shop.tube(MARBLE, arm, radius=(0.05, 0.07, 0.05))
        shop.cushion(MARBLE, sleeve, at=(0.11, 0.7, 0.17), roundness=1)
        with shop.moved((0.016, 1.1, 0.23), pitch=20):
            shop.cushion(MARBLE, hand, roundness=1)


def _hood(shop: Workshop) -> None:
    """With only shadow where the face should be."""
    shop.cushion(MARBLE, (0.23, 0.3, 0.25), at=(0, 0, -0.01), roundness=1)
    shop.cushion(Finish("marble", "#26262a"), (0.14, 0.2, 0.1), at=(0, 0.035, 0.075), roundness=1)
    if shop.detailed:
        hem = ((0.03, 0, 0.09), (0.09, 0.1, 0.1), (0.06, 0.22, 0.11), (-0.005, 0.275, 0.12))
        for _ in shop.both_sides():
            shop.tube(MARBLE, hem, radius=0.022)


def angel(shop: Workshop) -> None:
    """The mourner, with folded wings, on a pedestal."""
    _pedestal(shop, 0.66)
    with shop.moved((0, 0.66, 0.04)):
        mourner(shop)
        for _ in shop.both_sides():
            with shop.moved((0.06, 1.15, -0.14), yaw=28):
                _wing(shop)


def _wing(shop: Workshop) -> None:
    outline = ((0, 0), (0.12, -0.45), (0.3, -0.95), (0.42, -0.3), (0.4, 0.3), (0.28, 0.55), (0.12, 0.42))
    shop.plate(MARBLE, outline, thickness=0.035, at=(0, 0, -0.018))
    if shop.detailed:
        for top, length in ((0.42, 0.55), (0.02, 0.8)):
            for x, rise in ((0.14, 0), (0.215, 0.05), (0.29, 0.1), (0.365, 0)):
                feather = [(x, top + rise - fall, 0) for fall in (0, 0.22, length)]
                shop.tube(MARBLE, feather, radius=(0.02, 0.045, 0.006))


def armour(shop: Workshop) -> None:
    """A suit of plate with a halberd, on a low pedestal."""
    _pedestal(shop, 0.42)
    skirt = ((0.23, 0.8), (0.2, 0.9), (0.21, 0.9), (0.15, 1.04))
    cuirass, belt = ((0.21, 1.25), (0.2, 1.4), (0.07, 1.5)), ((0.165, 1.01), (0.165, 1.06))
    with shop.moved((0, 0.42, 0)):
        with shop.moved(scale=(1, 1, 0.75)):
            shop.turned(STEEL, skirt + cuirass)
            shop.turned(GILT, belt)
        for _ in shop.both_sides():
            _armoured_limbs(shop)
        _helm(shop)
        with shop.moved((0.27, 0, 0.24)):
            _halberd(shop)


def _armoured_limbs(shop: Workshop) -> None:
    leg = ((0.05, 0.05), (0.07, 0.32), (0.055, 0.44), (0.08, 0.5), (0.065, 0.56), (0.095, 0.88))
    arm = ((0.26, 1.38, 0), (0.3, 1.12, 0), (0.27, 0.98, 0.2))
    foot, shoulder, gauntlet = (0.11, 0.09, 0.28), (0.2, 0.17, 0.2), (0.1, 0.1, 0.11)
    shop.turned(STEEL, leg, at=(0.11, 0, 0))
    shop.tube(STEEL, arm, radius=(0.055, 0.055, 0.04))
    shop.cushion(STEEL, foot, at=(0.12, 0, 0.06), roundness=0.9)
    shop.cushion(STEEL, shoulder, at=(0.23, 1.32, 0), roundness=1)
    if shop.detailed:
        shop.cushion(IRON, gauntlet, at=(0.27, 0.92, 0.23), roundness=0.8)


def _helm(shop: Workshop) -> None:
    helm = ((0.1, 1.47), (0.075, 1.53), (0.11, 1.6), (0.11, 1.7), (0.07, 1.78), (0, 1.81))
    slit, plume = (0.15, 0.018, 0.06), ((0, 1.79, 0), (0, 1.93, -0.06), (0, 1.85, -0.24))
    shop.turned(STEEL, helm)
    shop.box(DARKNESS, slit, at=(0, 1.665, 0.085), bevel=0)
    shop.tube(Finish("cloth", "#a02020"), plume, radius=(0.012, 0.045, 0.008))


def _halberd(shop: Workshop) -> None:
    spike = symmetric((0.008, 0), (0.03, 0.12), (0, 0.3))
    axe = ((0, 0.05), (0.14, -0.04), (0.19, 0.1), (0.14, 0.24), (0, 0.15))
    shop.tube(WALNUT, (ORIGIN, (0, 2.0, 0)), radius=0.016)
    shop.plate(STEEL, spike, thickness=0.008, at=(0, 1.99, -0.004))
    shop.plate(STEEL, axe, thickness=0.008, at=(0, 1.74, -0.004))


def urn(shop: Workshop) -> None:
    """A gadrooned marble urn with gilt handles, on a pedestal."""
    _pedestal(shop, 0.8)
    handle = ((0.3, 0.45, 0), (0.42, 0.65, 0), (0.36, 0.82, 0), (0.15, 0.77, 0))
    with shop.moved((0, 0.8, 0)):
        shop.turned(MARBLE, sized(trinkets.URN, radius=0.33, height=0.85), flutes=12, flute_depth=0.025)
        for _ in shop.both_sides():
            shop.tube(GILT, handle, radius=0.02)


def tomb(shop: Workshop) -> None:
    """A chest tomb, on which the mourner lies."""
    height, pillow, footboard = 0.75, (0.34, 0.1, 0.5), (0.06, 0.36, 0.64)
    _pedestal(shop, height, width=1.76)
    shop.cushion(MARBLE, pillow, at=(-0.66, height, 0))
    shop.box(MARBLE, footboard, at=(0.82, height, 0), bevel=0.02)
    with shop.moved((0.8, height + 0.09, 0), yaw=90, pitch=-90, scale=(1, 1, 0.85)):
        mourner(shop)


def display_case(shop: Workshop) -> None:
    """A cabinet of curiosities whose glass is long gone."""
    width, height, depth = 1.82, 0.55, 0.78
    parts.cabinet(shop, EBONY, (1.94, 0.85, 0.9), (4, 1))
    with shop.moved((0, 0.87, 0)):
        shop.box(RED_SILK, (width - 0.06, 0.02, depth - 0.06), at=(0, -0.02, 0))
        with shop.lined():
            shop.moulded(GILT, (width, depth), ((0.01, height - 0.035), (0.01, height)))
        for _ in shop.both_sides():
            for z in (-depth / 2, depth / 2):
                shop.tube(GILT, ((width / 2, -0.02, z), (width / 2, height, z)), radius=0.014)
        trinkets.skull(shop, at=(-0.6, 0, 0.05), yaw=25)
        trinkets.skull(shop, at=(-0.3, 0, -0.08), yaw=-10)
        shop.turned(GILT, sized(trinkets.URN, radius=0.12, height=0.36), at=(0.15, 0, 0))
        shop.turned(atlas.BLUE_CHINA, sized(trinkets.JAR, radius=0.13, height=0.32), at=(0.6, 0, -0.05))


RECIPES = by_name(angel, armour, urn, tomb, display_case)
