"""The bays of upper storeys. Near, each is a piece of wall with its opening; further off it is stuck on the wall."""

import numpy as np

from engine.core.arrays import Floats
from game.city.view.townscape.kit import BAY
from game.city.view.townscape.layers import STOREY
from game.common import shapes
from game.forge.city import arches, plants
from game.forge.city.arches import STUCK
from game.forge.city.yard import CLAY, DARK, GLASS, IRON, PAINTED, TIMBER, TRIM, WALL, Yard, named, shaded
from game.forge.furniture.atlas import Finish
from game.forge.surfaces.canvas import Pair

SILL, DEPTH = 0.95, 0.24
LOUVRES = Finish("louvres")


def _pierce(shop: Yard, edge: Floats) -> None:
    """The bay's wall, with the streaks that drips leave under a sill."""
    half, sill = edge[0]
    for _ in shop.both_sides():
        shop.upright(WALL, (half, BAY / 2), (0, STOREY / 2, STOREY))
    arches.spandrels(shop, edge, STOREY)
    apron = np.array([[(x, y, 0) for x in np.linspace(-half, half, 7)] for y in (0, sill)])
    shop.add(WALL, shaded(shapes.surface(apron), [*[1] * 7, 0.95, 0.42, 0.8, 0.6, 0.85, 0.45, 0.95]))


def _window(shop: Yard, size: Pair, rise: float, filling: Finish = GLASS, sill: float = SILL) -> None:
    edge = arches.outline(shop, size, rise, stones=4 if rise > 0.3 else 2, bottom=sill)
    if not shop.detailed:
        arches.stuck_on(shop, filling, edge)
        return
    _pierce(shop, edge)
    arches.surround(shop, edge, 0.2, DEPTH)
    arches.infill(shop, filling, edge, -DEPTH + 0.02)
    shop.box(TRIM, (size[0] + 0.4, 0.1, DEPTH + 0.12), (0, sill - 0.09, 0.06 - DEPTH / 2), bevel=0.02)
    if filling == GLASS and shop.fine:
        shop.frame(
            PAINTED,
            (size[0] - 0.12, size[1]),
            ((0.07, 0), (0.07, 0.04), (0, 0.04), (0, 0)),
            (0, sill + 0.06, 0.02 - DEPTH),
        )
        shop.upright(PAINTED, (-0.025, 0.025), (sill, sill + size[1]), 0.05 - DEPTH)


def shutters(shop: Yard, size: Pair, sill: float) -> None:
    """Two leaves, folded back on each side of an opening."""
    for side in shop.both_sides():
        with shop.moved((size[0] / 2 + 0.02, sill + 0.02, 0.08), yaw=-14 - 9 * side):
            shop.picture(LOUVRES, (size[0] / 2, size[1]), (size[0] / 4, 0, 0.016))
            if shop.fine:
                shop.box(PAINTED, (size[0] / 2, size[1], 0.03), (size[0] / 4, 0, 0), bevel=0)


def window_arched(shop: Yard) -> None:
    """Round-headed."""
    _window(shop, (0.9, 1.55), 0.45)


def window_pointed(shop: Yard) -> None:
    """With a fretwork screen."""
    _window(shop, (0.86, 1.65), 0.58, Finish("fretwork", "#f0f0f0"))


def window_shuttered(shop: Yard) -> None:
    """With its shutters open."""
    _window(shop, (0.86, 1.45), 0.12)
    shutters(shop, (0.86, 1.33), SILL)


def window_shut(shop: Yard) -> None:
    """With its shutters closed."""
    _window(shop, (0.86, 1.45), 0.12, DARK)
    for x in (-0.217, 0.217):
        shop.picture(LOUVRES, (0.425, 1.45), (x, SILL, shop.by_level(-0.07, STUCK * 1.5)))


def window_flowers(shop: Yard) -> None:
    """With a trough of geraniums."""
    window_shuttered(shop)
    shop.box(CLAY, (0.9, 0.17, 0.2), (0, SILL - 0.04, 0.2), bevel=0.02)
    plants.clump(
        shop, (0, SILL + 0.18, 0.24), (0.5, 0.22, 0.16), plants.GREEN, 0.27, Finish("flowers", "#e03838")
    )


def window_caged(shop: Yard) -> None:
    """Behind a grille that bellies out."""
    _window(shop, (0.9, 1.5), 0.45)
    if shop.detailed:
        for x in np.linspace(-0.48, 0.48, 7 if shop.fine else 5):
            bar = ((0.0, 0.02), (0.04, 0.3), (0.3, 0.36), (0.62, 0.12), (1.5 - x * x * 1.6, 0.06))
            shop.rod(IRON, [(x, SILL + y, z) for y, z in bar], 0.012, 3)
        for y, z in ((0.3, 0.36), (0.62, 0.12), (1.08, 0.09)):
            shop.rod(
                IRON,
                [(x, SILL + y, out) for x, out in ((-0.5, 0), (-0.49, z), (0.49, z), (0.5, 0))],
                0.012,
                3,
            )


def window_twin(shop: Yard) -> None:
    """Two lights and a little column, under one arch."""
    _window(shop, (1.3, 1.85), 0.75)
    z = shop.by_level(-0.08, STUCK * 1.5)
    if not shop.detailed:
        shop.upright(TRIM, (-0.07, 0.07), (SILL, SILL + 1.85), z)
        return
    shop.lathe(TRIM, ((0.09, 0), (0.05, 0.1), (0.045, 0.85), (0.1, 1.0)), 6, (0, SILL, z))
    light = arches.outline(shop, (0.56, 0.36), 0.36, 3)
    for _ in shop.both_sides():
        head = np.vstack(((0, 0), light[::-1] + np.array((0.37, 0)), (0.66, 0.9), (0, 0.9)))
        shop.plate(TRIM, head, at=(0, SILL + 0.98, z + 0.04))


def window_small(shop: Yard) -> None:
    """A square hole under a baulk of timber."""
    _window(shop, (0.62, 0.8), 0, sill=1.3)
    shop.box(TIMBER, (1.25, 0.17, 0.14), (0, 2.1, 0.01), bevel=0.02)


def niche(shop: Yard) -> None:
    """A blind arch, lined with tiles."""
    _window(shop, (0.95, 1.5), 0.6, Finish("faience"))


def slit(shop: Yard) -> None:
    """For an archer."""
    _window(shop, (0.2, 1.3), 0.1, DARK)


def belfry(shop: Yard) -> None:
    """The tall opening of a tower."""
    _window(shop, (1.1, 2.3), 0.7, Finish("curtains", "#282420"), sill=0.45)


def _corbels(shop: Yard, finish: Finish, places: tuple[float, ...], reach: float) -> None:
    side = (
        (0, -0.6),
        (0.18, -0.52),
        (0.24, -0.34),
        (reach * 0.6, -0.28),
        (reach * 0.9, -0.1),
        (reach * 0.9, 0),
        (0, 0),
    )
    for x in places:
        with shop.moved((x + 0.07, 0.1, 0), yaw=-90):
            shop.add(finish, shapes.prism(np.array(side), 0.14))


def balcony(shop: Yard) -> None:
    """A glazed door onto a slab, with an iron rail and a pot."""
    _window(shop, (0.95, 2.35), 0.47, sill=0.24)
    shop.box(TRIM, (1.95, 0.12, 0.85), (0, 0.1, 0.42), bevel=0.02)
    corners = np.array(((-0.93, 0, 0), (-0.93, 0, 0.8), (0.93, 0, 0.8), (0.93, 0, 0)))
    for start, end, bars in zip(corners, corners[1:], (4, 11, 4), strict=False):
        shop.rod(PAINTED, np.array((start, end)) + np.array((0, 1.15, 0)), 0.025, 3)
        for x, _, z in np.linspace(start, end, shop.by_level(bars, bars // 3), endpoint=False):
            shop.rod(IRON, ((x, 0.2, z), (x, 1.15, z)), shop.by_level(0.013, 0.025), 3)
    if shop.detailed:
        _corbels(shop, TRIM, (-0.7, 0.7), 0.8)
        shop.lathe(CLAY, ((0.1, 0), (0.17, 0.3)), 6, (0.65, 0.22, 0.55))
        plants.clump(
            shop, (0.65, 0.8, 0.6), (0.3, 0.38, 0.3), plants.GREEN, 0.33, Finish("flowers", "#f078a8")
        )


def oriel(shop: Yard) -> None:
    """A wooden bay of lattices, on brackets, under its own eaves."""
    if shop.detailed:
        shop.upright(WALL, (-BAY / 2, BAY / 2), (0, STOREY / 2, STOREY))
        _corbels(shop, PAINTED, (-0.75, 0, 0.75), 0.7)
    for yaw, at, panels in ((0, (0, 0, 0.7), 3), (90, (0.9, 0, 0.35), 1), (-90, (-0.9, 0, 0.35), 1)):
        width = 0.6 if panels > 1 else 0.7
        with shop.moved(at, yaw=yaw):
            for x in (np.arange(panels) - (panels - 1) / 2) * width:
                shop.picture(Finish("panels"), (width, 0.85), (x, 0.15, 0))
                for y in shop.by_level((1.0, 1.7), (1.0,)):
                    shop.picture(Finish("fretwork", "#f0f0f0"), (width, shop.by_level(0.7, 1.4)), (x, y, 0))
            for x in np.linspace(-0.5, 0.5, panels + 1)[: 4 * shop.detailed] * panels * width:
                shop.box(PAINTED, (0.08, 2.25, 0.06), (x, 0.15, 0), bevel=0)
    for y, outset, height in shop.by_level(
        ((0.08, 0.05, 0.12), (0.96, 0.04, 0.07), (2.36, 0.06, 0.14)), ((0.08, 0.03, 0.1),)
    ):
        shop.box(PAINTED, (1.8 + 2 * outset, height, 0.7 + outset), (0, y, 0.35 + outset / 2), bevel=0)
    eaves = np.array(((-1.1, 2.42, 0), (-1.1, 2.42, 0.98), (1.1, 2.42, 0.98), (1.1, 2.42, 0)))
    ridge = np.array(((-0.6, 2.95, 0), (0.6, 2.95, 0)))
    shop.face(TIMBER, eaves[::-1])
    for slope in ((*eaves[1:3], *ridge[::-1]), (*eaves[:2], ridge[0]), (*eaves[2:], ridge[1])):
        shop.face(Finish("tiles"), slope)


RECIPES = named(
    window_arched, window_pointed, window_shuttered, window_shut, window_flowers, window_caged, window_twin
) | named(window_small, niche, slit, belfry, balcony, oriel)
