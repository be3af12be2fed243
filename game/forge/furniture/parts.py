"""Joinery, ironwork and cloth that many props share."""

from collections.abc import Sequence

import numpy as np

from game.common import shapes
from game.common.shapes import sized
from game.forge.furniture import trinkets
from game.forge.furniture.atlas import (
    GILT,
    IRON,
    WALNUT,
    Finish,
)
from game.forge.furniture.workshop import Profile, Triple, Workshop
from game.forge.surfaces.canvas import Pair

# Profiles of (outset, height).
PLINTH = ((0.03, 0), (0.03, 0.08), (0.015, 0.105), (0, 0.12))
TOP_EDGE = ((-0.035, -0.05), (-0.005, -0.035), (0, -0.015), (-0.012, 0))
CROWN = ((-0.05, 0), (0, 0), (0.012, 0.02), (0.015, 0.06), (0.045, 0.1), (0.05, 0.14))
PANEL_MOULDING = ((0.045, 0), (0.04, 0.02), (0.012, 0.022), (0, 0.008))

# Profiles of (radius, height).
_BALUSTER_FOOT = ((0.45, 0), (0.7, 0.05), (0.45, 0.1), (0.65, 0.3))
BALUSTER = (*_BALUSTER_FOOT, (1, 0.6), (0.55, 0.72), (0.9, 0.77), (0.6, 0.82), (0.8, 1))
TAPER = ((0.55, 0), (0.95, 1))
KNOB = ((0.008, 0), (0.022, 0.035), (0, 0.05))

TABLE_HEIGHT = 0.78
SHELF_WIDTH, SHELF_DEPTH = 0.86, 0.26
STILE = 0.055  # between a panel and the edge of its door
ROUND, SQUARE = 2.4, 12  # how square a cloth's outline is


def baluster(shop: Workshop, finish: Finish, radius: float, height: float, at: Triple) -> None:
    """A turned leg or post."""
    shop.turned(finish, sized(BALUSTER if shop.detailed else TAPER, radius, height), at=at)


def legs(shop: Workshop, finish: Finish, spread: Pair, radius: float, height: float) -> None:
    """Four turned legs, this far apart in x and z."""
    for _ in shop.both_sides():
        for z in (-spread[1] / 2, spread[1] / 2):
            baluster(shop, finish, radius, height, at=(spread[0] / 2, 0, z))


def carcass(shop: Workshop, finish: Finish, size: Triple, overhang: float = 0.04) -> None:
    """A body on a plinth, under a moulded top of this size."""
    width, height, depth = size
    shop.moulded(finish, (width - 2 * overhang, depth - 2 * overhang), (*PLINTH, (0, height - 0.04)))
    shop.moulded(finish, (width, depth), TOP_EDGE, at=(0, height, 0), lid=True)


def cabinet(shop: Workshop, finish: Finish, size: Triple, grid: tuple[int, int], knobs: bool = True) -> None:
    """A carcass with columns and rows of doors or drawers in front, and panels elsewhere."""
    carcass(shop, finish, size)
    width, height, depth = size[0] - 0.08, size[1] - 0.21, size[2] - 0.08
    fronts(shop, finish, (width - 0.06, height), grid, at=(0, 0.14, depth / 2), knobs=knobs)
    for yaw, breadth, reach in ((90, depth, width), (-90, depth, width), (180, width, depth)):
        with shop.moved(yaw=yaw):
            fronts(shop, finish, (breadth - 0.06, height), (round(breadth), 1), at=(0, 0.14, reach / 2))


def fronts(
    shop: Workshop, finish: Finish, size: Pair, grid: tuple[int, int], at: Triple, knobs: bool = False
) -> None:
    """Columns and rows of panels on an upright face. With knobs, tall ones are doors and wide ones drawers."""
    width, height = size[0] / grid[0], size[1] / grid[1]
    panel, field = Finish("panel", finish.tint), (width - 2 * STILE, height - 2 * STILE)
    for column, row in np.ndindex(grid):
        with shop.moved((at[0] + (column + 0.5) * width - size[0] / 2, at[1] + row * height, at[2])):
            if not shop.detailed:
                shop.picture(panel, (width, height), at=(0, 0, 0.012))
                continue
            shop.frame(finish, field, PANEL_MOULDING, at=(0, STILE, 0))
            shop.picture(panel, field, at=(0, STILE, 0.008))
            if knobs:
                toward_partner = (width / 2 - 0.03) * (-1) ** column if height > width else 0
                with shop.moved((toward_partner, height / 2, 0), pitch=90):
                    shop.turned(GILT, KNOB)


def shelving(shop: Workshop, finish: Finish, levels: Sequence[float]) -> None:
    """A dark back, and a shelf at each of `levels`, whose front edges are at z = 0."""
    back = (SHELF_WIDTH, levels[-1] - levels[0] + 0.4)
    shop.picture(Finish("wood", "#30241c"), back, at=(0, levels[0], -SHELF_DEPTH))
    for level in levels:
        if shop.detailed:
            shop.box(finish, (SHELF_WIDTH, 0.035, SHELF_DEPTH), at=(0, level - 0.035, -SHELF_DEPTH / 2))
        else:
            edge_and_top = ((level - 0.04, 0), (level, 0), (level + 0.02, -SHELF_DEPTH))
            ends = (-SHELF_WIDTH / 2, SHELF_WIDTH / 2)
            shop.sheet(finish, np.array([[(x, y, z) for x in ends] for y, z in edge_and_top]))


def book_shelves(shop: Workshop, levels: Sequence[float]) -> None:
    """Evenly spaced shelves, full of books."""
    shelving(shop, WALNUT, levels)
    for level in levels:
        trinkets.book_row(shop, SHELF_WIDTH - 0.02, levels[1] - levels[0] - 0.04, at=(0, level, -0.025))


def fire_door(shop: Workshop, at: Triple) -> None:
    """Flames behind bars."""
    width, height = 0.46, 0.36
    with shop.moved(at):
        shop.picture(Finish("fire"), (width, height), at=(0, 0, 0.008))
        shop.frame(IRON, (width, height), ((0.05, 0), (0.04, 0.04), (0, 0.03)))
        for x in np.linspace(-0.17, 0.17, 5):
            shop.tube(IRON, ((x, 0, 0.022), (x, height, 0.022)), radius=0.016)


def curtain(shop: Workshop, finish: Finish, size: Pair, at: Triple, gathered: float) -> None:
    """Pleats with a ragged hem. They spread toward -x from `at`, and are tied back by the share `gathered`."""
    rows, columns, pleats = (9, 21, 5) if shop.detailed else (3, 6, 2.5)
    across, up = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    pull = np.interp(up, (0, 0.3, 0.4, 0.55, 0.75, 1), (0.75, 0.9, 1, 0.55, 0.22, 0))
    x = (across - 1) * size[0] * (1 - gathered * pull)
    points = np.stack((x, up * size[1], 0.032 * np.cos(2 * np.pi * pleats * across + 0.8 * up)), -1)
    points[0, :, 1] += shop.random.random(columns) ** 2 * 0.2
    shop.sheet(finish, points + at)


def thrown_cloth(shop: Workshop, finish: Finish, size: Pair, profile: Profile, squareness: float) -> None:
    """Cloth over something of this width and depth, by a rising profile of (share of that size, height).

    Its folds deepen toward the hem.
    """
    angles = np.linspace(-np.pi, np.pi, 79 if shop.detailed else 9)
    shares, heights = shapes.simplified(profile, 0 if shop.detailed else 0.006).T[:, :, None]
    fold_depths = 0.08 / min(size) * np.sqrt(1 - heights / heights.max())
    shares = shares + fold_depths * (np.sin(angles * 13 + 2 * np.sin(angles * 3)) - 1)
    outline = np.array((np.sin(angles), np.cos(angles)))
    x, z = outline / np.linalg.norm(outline, ord=squareness, axis=0) * np.reshape(size, (2, 1)) / 2
    shop.sheet(finish, np.stack(np.broadcast_arrays(x * shares, heights, z * shares), -1))


def table_cloth(shop: Workshop, finish: Finish, size: Pair, hem: float, squareness: float) -> None:
    """Cloth over a table, down to the height `hem`."""
    skirt = ((1.04, hem), (1, (hem + TABLE_HEIGHT) / 2), (0.97, TABLE_HEIGHT - 0.015))
    thrown_cloth(shop, finish, size, (*skirt, (0.94, TABLE_HEIGHT), (0.001, TABLE_HEIGHT)), squareness)
