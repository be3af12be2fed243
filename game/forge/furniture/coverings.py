"""Rugs, and what neglect has left lying about. Stains lie under rugs, and papers over them."""

from functools import partial

import numpy as np

from game.common import shapes
from game.forge.furniture import stains, trinkets
from game.forge.furniture.atlas import (
    WALNUT,
    Finish,
)
from game.forge.furniture.workshop import ORIGIN, Recipe, Workshop, by_name
from game.forge.surfaces.canvas import Pair
from game.house.view.scenery.measures import (
    RUG,
    RUNNER,
)

RUG_HEIGHT, PAPER_HEIGHT = 0.012, 0.018
COBWEB, PLASTER = Finish("cloth", "#b8bcc0"), Finish("stone", "#787468")


def rug(shop: Workshop, pattern: str, size: Pair) -> None:
    """Four reflections of a painted quarter, with a vertex about every metre for lamps to light."""
    width, length = size[0] / 2, size[1] / 2
    for _ in shop.around(2):
        for _ in shop.both_sides():
            with shop.laid_flat((width / 2, RUG_HEIGHT, 0)):
                shop.picture(Finish(pattern), (width, length), cells=(round(width), round(length)))


def papers(shop: Workshop) -> None:
    """Loose pages, within one tile."""
    for x, z in ((-0.26, -0.22), (0.24, -0.05), (-0.08, 0.28)):
        trinkets.page(shop, at=(x, PAPER_HEIGHT, z))


def rubble(shop: Workshop) -> None:
    """Flakes of plaster, most of them small, and a broken lath: all flat enough to walk over."""
    pentagon = shapes.hoop(1, points=5)[:-1, :2]
    for _ in shop.around(16):
        flake = pentagon * shop.random.uniform(0.6, 1, (5, 1)) * (0.02 + 0.09 * shop.random.random() ** 3)
        with shop.laid_flat((shop.random.uniform(0.05, 0.4), 0, 0)):
            shop.plate(PLASTER, flake, thickness=shop.random.uniform(PAPER_HEIGHT, 0.035))
    with shop.moved((0, 0.02, 0), yaw=30, roll=2):
        shop.box(WALNUT, (0.7, 0.012, 0.04), bevel=0)


def cobweb(shop: Workshop) -> None:
    """Spokes and sagging rings across the top of a corner, between walls that run along +x and +z."""
    hub, corner = np.array((0.3, 2.7, 0.3)), ((0.02, 2.1, 0.02), (0.14, 3.1, 0.14))
    on_one_wall = ((0.95, 2.95, 0.1), (0.7, 2.65, 0.02), (0.4, 2.35, 0.02))
    on_the_other = ((0.02, 2.38, 0.45), (0.02, 2.68, 0.75), (0.1, 2.95, 0.9))
    spokes = np.array((*on_one_wall, corner[0], *on_the_other, corner[1])) - hub
    for spoke, neighbour in zip(spokes, np.roll(spokes, 1, axis=0), strict=True):
        shop.add(COBWEB, shapes.tube(np.array((ORIGIN, spoke)), 0.0028, sides=3), at=hub)
        sag = (spoke + neighbour) * 0.43 - (0, 0.03, 0)
        for ring in (0.2, 0.4, 0.6, 0.8):
            if shop.random.random() < 0.85:
                shop.add(
                    COBWEB, shapes.tube(np.array((spoke, sag, neighbour)) * ring, 0.002, sides=3), at=hub
                )


RUGS: dict[str, Recipe] = {
    **{name: partial(rug, pattern=name, size=RUG) for name in ("rug_red", "rug_green", "rug_blue")},
    **{name: partial(rug, pattern=name, size=RUNNER) for name in ("runner_red", "runner_blue")},
}
LITTER = by_name(papers, rubble, cobweb, stains.pool, stains.drag_marks)  # these have no plain models
