"""What time leaves on walls and streets."""

import numpy as np

from engine.core.arrays import Floats
from game.common import shapes
from game.forge.city.yard import WALL, Yard, named, shaded
from game.forge.furniture.atlas import Finish


def wall_head(shop: Yard) -> None:
    """A metre square of wall under a coping, from which rain has run down it."""
    points = np.array([[(x, y, 0) for x in np.linspace(-0.5, 0.5, 6)] for y in (0, 1)])
    shop.add(WALL, shaded(shapes.surface(points), [*[1] * 6, 0.7, 0.45, 0.85, 0.55, 0.8, 0.7]))


def _ragged(shop: Yard, points: int) -> Floats:
    """An anticlockwise outline about a metre across."""
    turns = np.linspace(0, 2 * np.pi, points, endpoint=False)
    reach = (
        0.42 + 0.09 * np.sin(2 * turns + 1) + 0.06 * np.sin(5 * turns) + shop.random.normal(0, 0.018, points)
    )
    return np.stack((np.cos(turns), np.sin(turns)), 1) * reach[:, None]


def _on_the_ground(shop: Yard, finish: Finish, outline: Floats, lift: float) -> None:
    with shop.laid_flat((0, lift, 0)):
        shop.add(finish, shapes.polygon(outline, 0))


def drift(shop: Yard) -> None:
    """Dust that has blown against a wall."""
    if shop.detailed:
        _on_the_ground(shop, Finish("ground"), _ragged(shop, 18) * (1.7, 0.8), 0.008)


def slab(shop: Yard) -> None:
    """Bedrock that shows through the quarry's dust."""
    _on_the_ground(shop, Finish("ground"), _ragged(shop, shop.by_level(22, 9)) * (3, 2), 0.01)


def _scraps(shop: Yard, colours: tuple[str, ...], shape: Floats) -> None:
    for index in range(14 * shop.fine):
        with shop.moved((shop.random.normal(0, 0.3), 0, shop.random.normal(0, 0.3)), yaw=index * 137):
            _on_the_ground(
                shop, Finish("strewn", colours[index % 3]), shape * shop.random.uniform(0.5, 1.2), 0.014
            )


def litter(shop: Yard) -> None:
    """Fallen leaves."""
    _scraps(shop, ("#9c7840", "#787840", "#b89858"), np.array(((0, -0.04), (0.022, 0.01), (-0.012, 0.045))))


def chips(shop: Yard) -> None:
    """Flakes of stone."""
    _scraps(
        shop, ("#e4dcc8", "#a09480", "#d0c4a8"), np.array(((-0.03, -0.03), (0.045, -0.01), (-0.01, 0.04)))
    )


def patch(shop: Yard) -> None:
    """Where plaster has fallen from the stones."""
    if shop.detailed:
        edge = _ragged(shop, 40)
        shop.add(Finish("rubble", "#e8dcc8"), shapes.polygon(edge, 0.008))
        rows = [
            np.insert(np.vstack((edge, edge[:1])) * size, 2, z, axis=1)
            for size, z in ((1.06, 0.003), (1, 0.022), (0.97, 0.008))
        ]
        if shop.fine:
            shop.add(
                Finish("limewash"), shaded(shapes.surface(np.array(rows)), np.repeat((0.85, 1, 0.35), 41))
            )


RECIPES = named(wall_head, drift, slab, litter, chips, patch)
