"""Hilly Dungeon's props. Lamps are measured in cells; the game scales the rest from life size."""

from functools import partial

import numpy as np

from game.common.shapes import hoop, lathe, symmetric, tube
from game.forge.furniture.atlas import IRON, MAHOGANY, Finish
from game.forge.furniture.cellar import crate
from game.forge.furniture.reliquary import BRASS
from game.forge.furniture.workshop import Recipe, Workshop, by_name
from game.forge.surfaces.motifs import rosette

GOLD = Finish("gilt", "#ffe8a0")
BOARDS, BATTENS = Finish("planks", "#c8b08c"), Finish("wood", "#e8d4ac")
STAVES, SACKING = Finish("staves", "#d0b48c"), Finish("cloth", "#c4b898")
GLEAM = Finish("light", "#583608")  # gold that shows in the dark
GEMS = tuple(Finish("light", tint) for tint in ("#880810", "#086030", "#102088"))


def crystal(shop: Workshop) -> None:
    """A lamp's heart, about the origin. It is white, for the game to tint, and no two facets are equally bright."""
    for facet in shop.around(6):
        for half, (rim, tip) in enumerate(((0.0, 0.105), (0.0, -0.105))):
            grey = ("#ffffff", "#9c9c9c", "#d0d0d0")[(facet + half) % 3]
            points = np.array([[(-0.03, rim, 0.052), (0.03, rim, 0.052)], [(-1e-3, tip, 0), (1e-3, tip, 0)]])
            shop.sheet(Finish("light", grey), points[:: 1 - 2 * half])


def crystal_rings(shop: Workshop) -> None:
    """The brass hoops that turn round it."""
    for radius, yaw, pitch in ((0.135, 0, 0), (0.12, 90, 0), (0.15, 0, 72))[: 3 if shop.detailed else 2]:
        with shop.moved(yaw=yaw, pitch=pitch):
            shop.add(BRASS, tube(hoop(radius, 28 if shop.detailed else 14), 0.006, 6 if shop.detailed else 3))
    for end in (0, 180):
        with shop.moved(roll=end):
            shop.turned(BRASS, ((0, 0.108), (0.02, 0.125), (0.008, 0.145), (0, 0.185)))


def cargo(shop: Workshop) -> None:
    """A braced crate, with a smaller one, a keg and a sack beside it."""
    with shop.moved((-0.34, 0, -0.28), yaw=3):
        crate(shop, 0.95, 0.86, BOARDS, BATTENS)
    with shop.moved((0.48, 0, 0.46), yaw=-12):
        crate(shop, 0.62, 0.52, BOARDS, BATTENS)
    keg = ((0.24, 0), (0.3, 0.2), (0.31, 0.36), (0.3, 0.52), (0.24, 0.72), (0.22, 0.69), (0, 0.69))
    shop.turned(STAVES, keg, at=(0.5, 0, -0.42))
    with shop.moved((-0.36, 0, 0.52), yaw=84):
        shop.cushion(SACKING, (0.48, 0.34, 0.85), roundness=0.65)


def treasure_chest(shop: Workshop) -> None:
    """Thrown open, and heaped with coins and gems."""
    shop.box(MAHOGANY, (0.9, 0.4, 0.56), at=(0, 0.03, 0))
    for height in (0, 0.38):
        shop.moulded(GOLD, (0.9, 0.56), ((0.018, 0), (0.018, 0.07), (-0.04, 0.07)), at=(0, height, 0))
    for _ in shop.both_sides():
        shop.box(GOLD, (0.07, 0.32, 0.585), at=(0.28, 0.065, 0))
    shop.plate(GOLD, symmetric((0, -0.1), (0.07, -0.04), (0.07, 0.07)), at=(0, 0.29, 0.287))
    with shop.moved((0, 0.45, -0.28), pitch=-105), shop.lined():
        arch = np.linspace(0, np.pi, 9 if shop.detailed else 5)
        for finish, left, right, grown in (
            (MAHOGANY, -0.45, 0.45, 0),
            *((GOLD, x - 0.04, x + 0.04, 0.012) for x in (-0.42, 0, 0.42)),
        ):
            rib = np.column_stack(
                (0 * arch, (0.17 + grown) * np.sin(arch), 0.28 + (0.28 + grown) * np.cos(arch))
            )
            shop.sheet(finish, np.stack([rib + np.array((x, 0, 0)) for x in (left, right)], 1))
    with shop.moved((0, 0.44, 0), scale=(1.6, 1, 1)):
        shop.add(GLEAM, lathe(((0.27, 0), (0.19, 0.1), (0.08, 0.16), (0, 0.17)), 12 if shop.detailed else 7))
    for piece in range(70 if shop.detailed else 12):
        angle, out = piece * 2.4, np.sqrt(shop.random.random()) * 0.25
        place = (1.6 * out * np.cos(angle), 0.625 - 2.3 * out**2, out * np.sin(angle))
        with shop.moved(place, *shop.random.uniform(-35, 35, 3).tolist()):
            if piece < 6:
                shop.add(GEMS[piece % 3], lathe(((0, -0.04), (0.05, 0.02), (0, 0.06)), 5))
            else:
                coin = Finish("light", ("#8c5c10", "#6c4408", "#482c06")[piece % 3])
                shop.add(coin, lathe(((0.042, 0), (0.042, 0.012), (0, 0.012))[1 - shop.detailed :], 8))


def banner(silk: str, petals: int, shop: Workshop) -> None:
    """Swallow-tailed silk with a pale flower, on an iron rod."""
    x, share = np.meshgrid(
        np.linspace(-0.5, 0.5, 13 if shop.detailed else 3), np.linspace(0, 1, 5 if shop.detailed else 2)
    )
    hem = 0.95 - 0.7 * abs(x)
    folds = 0.07 + 0.022 * np.sin(x * 19) * (1 - share) * shop.detailed
    shop.sheet(Finish("brocade", silk), np.dstack((x, hem + (2.65 - hem) * share, folds)))
    shop.tube(IRON, ((-0.64, 2.66, 0.07), (0.64, 2.66, 0.07)), radius=0.03)
    for petal in rosette(petals, 0.36):
        shop.plate(Finish("cloth", "#fff4d8"), petal * 0.34, at=(0, 1.9, 0.1))
    shop.box(GOLD, (1.0, 0.06, 0.01), at=(0, 2.45, 0.09), bevel=0)


ON_WALLS: dict[str, Recipe] = {
    "banner_red": partial(banner, "#a83c44", 6),
    "banner_blue": partial(banner, "#5c74b8", 4),
    "banner_green": partial(banner, "#548c64", 5),
}
STANDING = by_name(cargo)
LOOSE = by_name(crystal, crystal_rings, treasure_chest)
