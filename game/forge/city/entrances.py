"""Openings at street level. Each fills a hole in its wall, of the size that `kit` or the plan gives."""

from functools import partial

import numpy as np

from game.city.plan.kinds import GAMES
from game.city.plan.sector import PANE_SIZE
from game.city.view.townscape.kit import DOOR, DOORWAY, GATE, SHOP
from game.common import shapes
from game.forge.city import arches, windows
from game.forge.city.yard import BAND, BRASS, DARK, IRON, PAINTED, TIMBER, TRIM, Recipe, Yard, named
from game.forge.furniture.atlas import Finish
from game.forge.surfaces.canvas import Pair

FAIENCE, PANELS = Finish("faience"), Finish("panels")
SHOP_DEPTH = 0.95


def _doorstep(shop: Yard, width: float) -> None:
    """Deep enough to meet a sloping street, and too low to be stepped on."""
    shop.box(TRIM, (width + 0.4, 0.64, 0.2), (0, -0.6, 0.02), bevel=0.025)


def studded(shop: Yard, finish: Finish, size: Pair, z: float, pitch: float = 0.18) -> None:
    """Iron straps across boards, with their nails."""
    for y in np.array((0.15, 0.5, 0.85)) * size[1]:
        shop.upright(finish, (-size[0] / 2, size[0] / 2), (y - pitch / 4, y + pitch / 4), z + 0.008)
        for x in np.linspace(-0.5, 0.5, round(size[0] / pitch) * shop.fine) * (size[0] - pitch):
            with shop.moved((x, y, z + 0.008), pitch=90):
                shop.lathe(Finish("metal", "#6c645c"), ((pitch / 7, 0), (0, pitch / 7)), 4)


def _knocker(shop: Yard, x: float, z: float) -> None:
    if shop.fine:
        shop.rod(BRASS, shapes.hoop(0.055, 7) + np.array((x, 1.15, z + 0.03)), 0.011, 3)


def door_planked(shop: Yard) -> None:
    """Boards and straps, in a round arch."""
    if not shop.detailed:
        arches.stuck_on(shop, Finish("painted", "#d0d0d0"), arches.outline(shop, DOOR, 0.55))
        return
    edge = arches.recess(shop, DOOR, 0.55, 0.24, 0.3)
    arches.infill(shop, PAINTED, edge, -0.28)
    studded(shop, IRON, (DOOR[0], 1.9), -0.28)
    _knocker(shop, 0.3, -0.28)
    _doorstep(shop, DOOR[0])


def _panelled(shop: Yard, rise: float, stones: int, fanlight: Finish) -> None:
    if not shop.detailed:
        arches.stuck_on(shop, Finish("panels", "#d0d0d0"), arches.outline(shop, DOOR, rise, stones))
        return
    edge = arches.recess(shop, DOOR, rise, 0.24, 0.3, stones)
    arches.infill(shop, fanlight, np.maximum(edge, (-DOOR[0], 1.65)), -0.29)
    for side in (-1, 1):
        shop.picture(PANELS, (DOOR[0] / 2 - 0.006, 1.9), (side * DOOR[0] / 4, 0, -0.26))
        _knocker(shop, side * 0.12, -0.26)
    shop.upright(DARK, (-0.02, 0.02), (0, 1.9), -0.28)
    shop.box(PAINTED, (DOOR[0], 0.08, 0.1), (0, 1.88, -0.25))
    _doorstep(shop, DOOR[0])


def door_pointed(shop: Yard) -> None:
    """Two carved leaves, under a fanlight."""
    _panelled(shop, 0.68, 4, Finish("fretwork", "#f0f0f0"))


def door_hooded(shop: Yard) -> None:
    """The same, under a little tiled roof."""
    _panelled(shop, 0.14, 2, Finish("glazing", "#585c60"))
    slope = np.array(((-0.95, 2.65, 0.6), (0.95, 2.65, 0.6), (0.95, 3.0, 0), (-0.95, 3.0, 0)))
    shop.face(Finish("tiles"), slope)
    shop.face(TIMBER, slope[::-1] - (0, 0.05, 0))
    if shop.detailed:
        shop.box(TIMBER, (1.94, 0.07, 0.05), (0, 2.59, 0.6))
        for x in (-0.85, 0.85):
            shop.rod(TIMBER, ((x, 2.2, 0), (x, 2.64, 0.52)), 0.04)


def window_hole(shop: Yard) -> None:
    """The frame of a pane that can break, and the room behind it."""
    edge = arches.recess(shop, PANE_SIZE, 0, 0.2, 0.55)
    arches.infill(shop, Finish("curtains", "#988878"), edge, -0.54)
    if shop.detailed:
        shop.box(TRIM, (PANE_SIZE[0] + 0.45, 0.1, 0.14), (0, -0.1, 0.05), bevel=0.02)


def window_shutters(shop: Yard) -> None:
    """Its shutters, where there is room for them."""
    windows.shutters(shop, (PANE_SIZE[0], PANE_SIZE[1] - 0.02), 0)


def shopfront(shop: Yard) -> None:
    """A vaulted booth, with its counter and its doors folded back."""
    edge = arches.recess(shop, SHOP, 1.0, 0.28, SHOP_DEPTH, stones=6)
    arches.infill(shop, Finish("shelves", "#c8c8c8"), edge, -SHOP_DEPTH)
    shop.box(PAINTED, (SHOP[0], 1.35, SHOP_DEPTH), (0, -0.6, 0.03 - SHOP_DEPTH / 2), bevel=0)
    if shop.fine:
        shop.box(TIMBER, (SHOP[0], 0.06, 0.16), (0, 0.71, 0.03))
        for x in np.linspace(-0.9, 0.9, 4):
            shop.frame(PAINTED, (0.42, 0.42), ((0.04, 0), (0.03, 0.02), (0, 0.002)), (x, 0.16, 0.03))


def fountain(shop: Yard) -> None:
    """A tiled niche with a spout and a basin, in a hole of the size of a door's."""
    edge = arches.recess(shop, DOOR, 0.68, 0.3, 0.45)
    arches.infill(shop, TRIM, edge, -0.44)
    for column, row in np.ndindex(2, 3):
        shop.picture(FAIENCE, (0.55, 0.55), (column * 0.55 - 0.275, 0.6 + row * 0.55, -0.42))
    shop.box(TRIM, (DOOR[0] + 0.3, 1.25, 0.16), (0, -0.6, 0.06), bevel=0.04)
    shop.face(
        Finish("water", "#386c70"),
        ((-0.55, 0.58, 0), (0.55, 0.58, 0), (0.55, 0.58, -0.44), (-0.55, 0.58, -0.44)),
    )
    if shop.detailed:
        shop.tube(BRASS, ((0, 1.2, -0.44), (0, 1.22, -0.28), (0, 1.13, -0.2)), 0.025)
        shop.rod(Finish("water", "#c8e4f0"), ((0, 1.13, -0.2), (0, 0.9, -0.16), (0, 0.58, -0.15)), 0.012)


def _doorway(shop: Yard, game: str) -> None:
    """A portal between columns, ringed with light, in which another place shows."""
    edge = arches.recess(shop, DOORWAY, 1.25, 0.36, 0.5, stones=6)
    arches.infill(shop, Finish(game), edge, -0.45)
    shop.rod(Finish("rune"), np.insert(edge * (0.98, 0.99), 2, -0.02, axis=1), 0.035, 3)
    shop.rod(BAND, np.insert(edge[edge[:, 1] > 1.8] * (1.42, 1.16), 2, 0.04, axis=1), 0.08, 4)
    shaft = (
        (0.17, -0.5),
        (0.17, 0.3),
        (0.11, 0.4),
        (0.1, 1.85),
        (0.13, 1.88),
        (0.11, 1.93),
        (0.2, 2.15),
        (0, 2.15),
    )
    for _ in shop.both_sides():
        shop.lathe(TRIM, shop.by_level(shaft, shaft[::3]), shop.by_level(10, 4), (1.42, 0, 0.03))
    _doorstep(shop, DOORWAY[0] + 0.6)


def gate_leaves(shop: Yard) -> None:
    """A city gate, shut."""
    for _ in shop.around(2):
        for side in (-1, 1):
            shop.upright(TIMBER, sorted((0.015 * side, GATE[0] / 2 * side)), (-0.5, GATE[1]), 0.1)
        shop.upright(DARK, (-0.05, 0.05), (-0.5, GATE[1]), 0.05)
        studded(shop, IRON, (GATE[0], GATE[1] * 0.8), 0.1, pitch=0.4)
        shop.box(TIMBER, (GATE[0] * 0.8, 0.22, 0.16), (0, 1.5, 0.18), bevel=0.02)


def gate_leaf(shop: Yard) -> None:
    """One leaf, open against the side of the passage."""
    shop.box(TIMBER, (GATE[0] / 2, 4.0, 0.12), (0, -0.3, 0.04))
    studded(shop, IRON, (GATE[0] / 2, 3.6), 0.1, pitch=0.4)


def machicolation(shop: Yard) -> None:
    """The box over a gate, from which things were dropped."""
    shop.box(Finish("wall"), (2.2, 1.5, 0.6), (0, 0, 0.3), bevel=0)
    shop.face(TRIM, ((-1.15, 1.5, 0.66), (1.15, 1.5, 0.66), (0.9, 2.0, 0), (-0.9, 2.0, 0)))
    shop.upright(DARK, (-0.07, 0.07), (0.4, 1.15), 0.63)
    for x in (-0.95, -0.32, 0.32, 0.95):
        for course in range(shop.by_level(3, 1)):
            shop.box(
                TRIM,
                (0.26, 0.25, 0.6 - 0.19 * course),
                (x, -0.25 * (course + 1), 0.3 - 0.095 * course),
                bevel=0.04,
            )


ON_WALLS: dict[str, Recipe] = named(door_planked, door_pointed, door_hooded, window_hole, shopfront, fountain)
ON_WALLS |= named(window_shutters, gate_leaf, machicolation) | {
    f"doorway_{game}": partial(_doorway, game=game) for game in GAMES
}
STANDING = named(gate_leaves)
