"""Frames for gaps in walls. The origin is on the floor, in the wall's face, and +z is into the room."""

from functools import partial

import numpy as np

from game.common.shapes import symmetric
from game.forge.furniture import parts
from game.forge.furniture.atlas import (
    ASHLAR,
    DARK_MARBLE,
    DARK_OAK,
    GILT,
    MARBLE,
    Finish,
)
from game.forge.furniture.workshop import Profile, Recipe, Workshop
from game.house.view.scenery.measures import (
    LINTEL,
)

LINING = 0.07  # how far a frame reaches into its gap, to hide the cut ends of the wall's trim
CASING_DEPTH = 0.12
HALF_WALL = 0.5

# Profiles of (outset, z).
ARCHITRAVE = ((0.2, -0.01), (0.2, 0.085), (0.17, 0.095), (0.15, 0.07), (0.05, 0.06), (0.03, 0.075), (0, 0.07))
SLIM_ARCHITRAVE = ((0.1, -0.01), (0.1, 0.07), (0.07, 0.08), (0.05, 0.06), (0, 0.06))
SPANDREL = ((0, 0), (-0.3, 0), (-0.27, -0.04), (-0.14, -0.07), (-0.07, -0.14), (-0.04, -0.27), (0, -0.3))


def surround(
    shop: Workshop, finish: Finish, bottom: float, depth: float, face: Profile = SLIM_ARCHITRAVE
) -> None:
    """An architrave around a gap one tile wide, and a lining that goes `depth` into the wall."""
    foot = bottom + LINING if bottom else 0
    opening = (1 - 2 * LINING, LINTEL - LINING - foot)
    shop.frame(finish, opening, (*face, (0, -depth)), at=(0, foot, 0), sill=foot > 0)


def threshold(shop: Workshop, finish: Finish, width: float, depth: float) -> None:
    """The floor of a gap, as far as `depth` into the wall."""
    with shop.laid_flat((0, 0.008, LINING)):
        shop.picture(finish, (width, depth + LINING))


def door_frame(shop: Workshop, width: int) -> None:
    """One side of a doorway, with a cornice and fretted corners. Its soffit goes to the middle of the wall."""
    casing = (*ARCHITRAVE, (0, -CASING_DEPTH), (LINING, -CASING_DEPTH))
    shop.frame(DARK_OAK, (width - 2 * LINING, LINTEL - LINING), casing, sill=False)
    shop.moulded(DARK_OAK, (width + 0.26, 0.16), parts.CROWN, at=(0, LINTEL + 0.11, 0.02))
    with shop.moved((0, LINTEL - 0.01, -HALF_WALL), pitch=90):
        shop.picture(DARK_OAK, (width, HALF_WALL))
    threshold(shop, DARK_OAK, width - 2 * LINING, depth=0.06)
    if shop.detailed:
        plinth_block = (0.23, 0.26, 0.24)
        for _ in shop.both_sides():
            shop.box(DARK_OAK, plinth_block, at=(width / 2 + 0.035, 0, -0.015), bevel=0.015)
            shop.plate(DARK_OAK, SPANDREL, thickness=0.07, at=(width / 2 - LINING, LINTEL - LINING, -0.03))


def stone_arch(shop: Workshop, width: int) -> None:
    """One side of a cellar doorway: long and short stones under a flat arch with a keystone."""
    springing, face = LINTEL - 0.1, 0.08
    courses, voussoirs = (6, 2 * width + 1) if shop.detailed else (2, 1)
    for _ in shop.both_sides():
        for course in range(courses):
            (breadth, depth), rise = ((0.38, 0.24), (0.24, 0.42))[course % 2], springing / courses
            place = (width / 2 - LINING + breadth / 2, course * rise, face - depth / 2)
            shop.box(ASHLAR, (breadth, rise, depth), at=place, bevel=0.02)
    for stone in range(-(voussoirs // 2), voussoirs // 2 + 1):
        breadth, proud = (width + 0.5) / voussoirs, 0.04 if stone == 0 else 0
        depth = HALF_WALL + 0.1 + proud
        place = (stone * breadth, springing - proud, depth / 2 - HALF_WALL)
        shop.box(ASHLAR, (breadth, 0.36 + proud, depth), at=place, bevel=0.02)
    if shop.detailed:
        mortar = ((0.2, 0.06), (0, 0.06), (0, -0.1), (LINING, -0.1))
        shop.frame(Finish("stone", "#504e48"), (width - 0.11, springing + 0.015), mortar, sill=False)


def way_out(shop: Workshop, depth: float) -> None:
    """The exit: a marble portal one tile wide, whose light is `depth` into the wall."""
    green, opening = Finish("light", "#50d038"), (1 - 2 * LINING, LINTEL - LINING)
    surround(shop, MARBLE, 0, depth, ARCHITRAVE)
    shop.picture(Finish("way_out"), (0.9, LINTEL), at=(0, 0, 0.01 - depth))
    threshold(shop, Finish("light", "#308820"), opening[0], depth)
    shop.frame(green, opening, ((0.03, 0.085), (0, 0.085)), sill=False)
    for _ in shop.both_sides():
        with shop.moved((0.75, 0, 0.03)):
            _engaged_column(shop)
    with shop.moved((0, LINTEL + 0.08, 0)):
        pediment = symmetric((0.95, 0), (0.95, 0.05), (0, 0.41))
        shop.moulded(MARBLE, (1.8, 0.36), ((-0.1, 0), *parts.CROWN[1:]), at=(0, -0.14, 0.02), lid=True)
        shop.plate(DARK_MARBLE, pediment, thickness=0.2)
        for angle in np.linspace(-80, 80, 9):
            sunray = symmetric((0, 0), (0.025, 0.16), (0, 0.28 + abs(angle) / 330))
            with shop.moved((0, 0.03, 0.21), roll=angle):
                shop.plate(green, sunray)


def _engaged_column(shop: Workshop) -> None:
    shaft = ((0.11, 0.5), (0.11, 1.4), (0.095, 2.42))
    capital = ((0.095, 2.4), (0.12, 2.43), (0.1, 2.47), (0.16, 2.64))
    shop.box(DARK_MARBLE, (0.3, 0.5, 0.16), at=(0, 0, 0.03), bevel=0.02)
    shop.turned(MARBLE, shaft, flutes=8)
    shop.turned(GILT, capital)


RECIPES: dict[str, Recipe] = {
    **{f"door_frame_{width}": partial(door_frame, width=width) for width in (2, 3)},
    **{f"stone_arch_{width}": partial(stone_arch, width=width) for width in (2, 3)},
    "way_out": partial(way_out, depth=0.46),
    "shallow_way_out": partial(way_out, depth=0.05),
}
