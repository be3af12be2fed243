"""The rock of the quarry, and its gear."""

import numpy as np

from game.common import shapes
from game.forge.city.yard import (
    PALE_TIMBER,
    ROPE,
    TIMBER,
    Yard,
    named,
)
from game.forge.furniture.atlas import Finish


def ashlars(shop: Yard) -> None:
    """Dressed blocks, stacked a metre each way."""
    for at, size in (
        ((0, -0.2, -0.25), (1, 0.7, 0.48)),
        ((0.02, -0.2, 0.25), (0.94, 0.66, 0.48)),
        ((-0.05, 0.48, -0.05), (0.7, 0.5, 0.8)),
    ):
        shop.box(Finish("stone"), size, at, bevel=0.03)


def ladder(shop: Yard) -> None:
    """Leaning on a face 2.4 m high."""
    for x in (-0.22, 0.22):
        shop.rod(TIMBER, ((x, 0, 0.6), (x, 3.0, 0.15)), 0.035)
    for y in np.linspace(0.3, 2.7, shop.by_level(8, 4)):
        shop.rod(PALE_TIMBER, ((-0.26, y, 0.6 - 0.15 * y), (0.26, y, 0.6 - 0.15 * y)), 0.022, 3)


def derrick(shop: Yard) -> None:
    """A quarry's crane, with a block on its hook."""
    head, tip = (0.0, 4.6, 0.0), (0.0, 5.2, 4.2)
    for start, end, radius in (((0.0, -0.3, 0.0), head, 0.14), ((0, 0.5, 0), tip, 0.11)):
        shop.rod(TIMBER, (start, end), radius, shop.by_level(6, 4))
    for side in (-1, 1):
        shop.rod(TIMBER, ((0.9 * side, -1.5, -0.9), (0, 3.2, 0)), 0.08)
        shop.rod(ROPE, ((0, 2.2, 4.2), (0.42 * side, 1.5, 4.2)), 0.02, 3)
    for start, end in ((head, tip), (tip, (0, 2.2, 4.2))):
        shop.rod(ROPE, (start, end), 0.028, 3)
    shop.box(Finish("stone"), (0.95, 0.55, 0.55), (0, 0.98, 4.2), bevel=0.03)
    with shop.moved((0.25, 1.0, -0.1), yaw=90):
        shop.rod(TIMBER, shapes.hoop(0.8, shop.by_level(14, 8)), 0.05)
        for x, y, _ in shapes.hoop(0.95, 6)[1:]:
            shop.rod(PALE_TIMBER, ((0, 0, 0), (x, y, 0)), 0.035, 3)


def boulder(shop: Yard) -> None:
    """A broken rock, a metre across."""
    ball = shapes.superellipsoid(np.array((0.5, 0.4, 0.5)), 0.7, shop.by_level(6, 4))
    points = ball.positions * (1 + 0.2 * np.sin(ball.positions @ shop.random.normal(0, 5, (3, 3))))
    for corners in points[ball.triangles]:
        if np.linalg.norm(np.cross(corners[1] - corners[0], corners[2] - corners[0])) > 1e-3:
            shop.face(Finish("wall"), corners)


RECIPES = named(ashlars, ladder, derrick, boulder)
