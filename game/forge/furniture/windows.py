"""Where the night gets in: windows, which fill a gap in a wall, and skylights."""

from functools import partial

import numpy as np

from game.common.shapes import symmetric
from game.forge.furniture import parts
from game.forge.furniture.atlas import (
    ASHLAR,
    DARK_OAK,
    DARKNESS,
    EBONY,
    GILT,
    IRON,
    STONE,
    WALNUT,
    Finish,
)
from game.forge.furniture.doorways import LINING, SLIM_ARCHITRAVE, surround
from game.forge.furniture.workshop import Recipe, Workshop, by_name
from game.forge.surfaces.motifs import oval, rosette
from game.house.view.scenery.measures import (
    CEILING,
    LINTEL,
    SILL,
    SKYLIGHT,
    WINDOW_GLASS,
    WINDOW_RECESS,
)

NIGHT = Finish("night")
BLUES, RUBY, AMBER = ("#34549c", "#5078b8", "#283c80", "#4c4490"), "#941820", "#a87430"


def curtained_window(shop: Workshop, silk: Finish) -> None:
    """Between torn curtains on a brass pole."""
    _casement(shop, DARK_OAK, bars=EBONY)
    pole, finial = ((-1.25, 2.82, 0.12), (1.25, 2.82, 0.12)), (0.1, 0.07, 0.07)
    shop.tube(GILT, pole, radius=0.02)
    for side in shop.both_sides():
        parts.curtain(shop, silk, (0.8 + 0.1 * side, 2.6), at=(1.2, 0.2, 0.115), gathered=0.55)
        shop.cushion(GILT, finial, at=(1.27, 2.785, 0.12), roundness=1)


def boarded_window(shop: Workshop) -> None:
    """Nailed up in a hurry."""
    _casement(shop, DARK_OAK, bars=EBONY)
    board, nail = (2.2, 0.17, 0.028), (0.02, 0.02, 0.012)
    for height, z, roll in ((1.32, 0.095, 7), (1.85, 0.107, -13), (2.3, 0.095, 5)):
        with shop.moved((0, height, z), roll=roll):
            shop.box(Finish("wood", "#a88458"), board, at=(0, -board[1] / 2, 0))
            for _ in shop.both_sides():
                shop.box(IRON, nail, at=(0.98, 0, 0.018), bevel=0)


def barred_window(shop: Workshop) -> None:
    """In stone, behind iron bars."""
    _casement(shop, STONE, bars=IRON)
    for x in np.linspace(-0.66, 0.66, 7):
        shop.tube(IRON, ((x, SILL, -0.06), (x, LINTEL, -0.06)), radius=0.014)


def _casement(shop: Workshop, finish: Finish, bars: Finish) -> None:
    """Two tiles wide: an architrave and a sill, then a splayed reveal, then the glass."""
    width, height = WINDOW_GLASS
    bottom, edge = (SILL + LINTEL - height) / 2, 1 - LINING
    shop.frame(finish, (2 * edge, height), (*SLIM_ARCHITRAVE, (0, 0)), at=(0, bottom, 0))
    shop.box(finish, (2.1, 0.05, 0.09), at=(0, SILL - 0.005, 0.045), bevel=0.015)
    for _ in shop.both_sides():
        shop.sheet(finish, np.array([[(width / 2, y, -WINDOW_RECESS), (edge, y, 0)] for y in (SILL, LINTEL)]))
    for y, depths in ((bottom, (0, -WINDOW_RECESS)), (bottom + height, (-WINDOW_RECESS, 0))):
        shop.sheet(finish, np.array([[(-1, y, z), (1, y, z)] for z in depths]))
    with shop.moved((0, bottom, -WINDOW_RECESS)):
        _nine_panes(shop, bars, width, height)
        sash = ((0.06, 0.05), (0.01, 0.05), (0, 0))
        shop.frame(bars, (width - 0.1, height - 0.1), sash, at=(0, 0.05, 0))


def _nine_panes(shop: Workshop, bars: Finish, width: float, height: float) -> None:
    shop.picture(NIGHT, (width, height))
    for third in (1 / 3, 2 / 3):
        shop.box(bars, (0.035, height, 0.025), at=(width * (third - 0.5), 0, 0.02))
        shop.box(bars, (width, 0.035, 0.02), at=(0, height * third - 0.017, 0.018))


def stained_window(shop: Workshop) -> None:
    """One tile wide: a rose over a lattice of lozenges, with darkness for the lead between."""
    surround(shop, ASHLAR, SILL, depth=0.16)
    shop.picture(DARKNESS, (0.9, LINTEL - SILL), at=(0, SILL, -0.15))
    lozenge = symmetric((0, -0.115), (0.083, 0), (0, 0.115))
    for row in range(7):
        count = 4 - row % 2
        for x in (np.arange(count) - (count - 1) / 2) * 0.19:
            tint = RUBY if row == 3 else BLUES[shop.random.integers(len(BLUES))]
            shop.plate(Finish("light", tint), lozenge, at=(x, 1.2 + row * 0.128, -0.14))
    with shop.moved((0, 2.33, -0.14)):
        for turn, petal in enumerate(rosette(10, 0.34)):
            shop.plate(Finish("light", RUBY if turn % 2 else BLUES[1]), petal[::3] * 0.3)
        for roundel in ((0, 0), (-0.34, -0.19), (0.34, -0.19), (-0.34, 0.21), (0.34, 0.21)):
            shop.plate(Finish("light", AMBER), oval(roundel, 0.06)[::5], at=(0, 0, 0.008))


def skylight(shop: Workshop) -> None:
    """Nine panes in a deep frame, on the ceiling."""
    moulding = ((0.12, -0.012), (0.11, 0.05), (0.05, 0.04), (0, 0))
    with shop.moved((0, CEILING - 0.012, -SKYLIGHT / 2), pitch=90):
        _nine_panes(shop, IRON, SKYLIGHT, SKYLIGHT)
        shop.frame(WALNUT, (SKYLIGHT, SKYLIGHT), moulding)


def broken_roof(shop: Workshop) -> None:
    """A ragged hole in the ceiling, crossed by laths. Those that have snapped hang down."""
    circle = oval((0, 0), SKYLIGHT / 2)
    edge = circle * shop.random.uniform(0.78, 1.12, (len(circle), 1))
    with shop.moved((0, CEILING, 0), pitch=90):
        shop.plate(Finish("stone", "#504840"), edge * 1.12, at=(0, 0, 0.01))
        shop.plate(NIGHT, edge, at=(0, 0, 0.02))
    for z, start, length, droop in ((-0.45, -0.72, 1.44, 0), (-0.15, -0.84, 0.9, 22), (0.15, -0.84, 1.68, 0)):
        with shop.moved((start, CEILING - 0.06, z), roll=-droop):
            shop.box(WALNUT, (length, 0.03, 0.07), at=(length / 2, 0, 0))


IN_WALLS: dict[str, Recipe] = {
    "red_window": partial(curtained_window, silk=Finish("brocade", "#783238")),
    "blue_window": partial(curtained_window, silk=Finish("brocade", "#4c5c8c")),
    **by_name(boarded_window, barred_window, stained_window),
}
OVERHEAD = by_name(skylight, broken_roof)
