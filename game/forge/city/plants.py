"""Trees, climbers and weeds. Nothing is cut out of a map: a crown is a dark core in a cloud of single leaves."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.model import Mesh
from engine.assets.transforms import normalised
from engine.core.arrays import Floats
from engine.scene.outdoors.chunk import FAR
from game.common import shapes
from game.forge.city.yard import Yard, named, shaded
from game.forge.furniture.atlas import Finish
from game.forge.furniture.workshop import Triple

GREEN, OLIVE, CYPRESS, CITRUS, PALM = "#748c5c", "#98a484", "#58704c", "#688858", "#849460"
BARK, PETAL = Finish("wood", "#988c78"), Finish("petal")
UP = np.array((0.0, 1.0, 0.0))


def leaves(
    shop: Yard, finish: Finish, roots: Floats, outward: Floats, size: float, lean: ArrayLike = 0.0
) -> None:
    """A two-sided triangle at each root. All are lit as if they faced outward, so that a crown shades as one."""
    count = len(roots)
    along = normalised(outward * 0.5 + shop.random.normal(0, 0.6, (count, 3)) + np.asarray(lean))
    aside = normalised(np.cross(along, outward + shop.random.normal(0, 0.4, (count, 3))))
    sizes = size * shop.random.uniform(0.7, 1.3, (count, 1))
    corners = np.stack((roots - aside * sizes * 0.3, roots + aside * sizes * 0.3, roots + along * sizes), 1)
    triangles = np.arange(3 * count).reshape(-1, 3)
    normals = np.repeat(np.round(normalised(outward + 0.5 * UP) * 4), 3, 0)
    mesh = Mesh(
        np.round(corners.reshape(-1, 3) * 128) / 128,
        normalised(normals),
        np.zeros((3 * count, 2)),
        np.vstack((triangles, triangles[:, ::-1])),
    )
    shop.add(finish, shaded(mesh, np.repeat(shop.random.choice((0.55, 0.8, 1.0, 1.3), count), 3)))


def _core(shop: Yard, centre: Triple | Floats, radii: Triple | Floats, finish: Finish) -> None:
    ball = shapes.lathe(
        shop.by_level(
            ((0, -1), (0.75, -0.65), (1, 0), (0.72, 0.68), (0, 1)), ((0, -1), (1, -0.35), (0.8, 0.55), (0, 1))
        ),
        shop.by_level(6 - shop.lean, 4),
    )
    lumpy = ball.positions * (1 + 0.14 * np.sin(ball.positions @ shop.random.normal(0, 3, (3, 3))))
    round_ball = replace(
        ball,
        positions=lumpy * np.array(radii),
        normals=normalised(ball.positions),
        uvs=ball.uvs * np.max(radii),
    )
    shop.add(finish, shaded(round_ball, 1.25 + 0.45 * ball.positions[:, 1]), centre)


def clump(
    shop: Yard,
    centre: Triple | Floats,
    radii: Triple | Floats,
    colour: str,
    count: int,
    size: float,
    bloom: Finish | None = None,
) -> None:
    """A mass of so many leaves, of which a third are flowers if it has a `bloom`."""
    fullness = shop.by_level(0.62 if bloom and shop.fine else 0.72, 0.85 if bloom else 1.0)
    _core(shop, centre, np.multiply(radii, fullness), Finish("foliage", colour))
    if bloom == PETAL and not shop.fine:  # a second core, which breaks through the first in patches
        with shop.moved((centre[0], centre[1], centre[2]), yaw=45, roll=35):
            _core(shop, (0, 0, 0), np.multiply(radii, fullness), Finish("blossom"))
    near = (count // 2, size * 1.2) if shop.lean else (count, size)
    count, size = shop.by_level(near, (count // (18 if bloom == PETAL else 60), size * 2.2), (0, 0))
    for finish, share in ((Finish("leaf", colour), shop.by_level(0.6, 0) if bloom else 1), (bloom, 0.5)):
        if finish and int(count * share):
            outward = normalised(shop.random.normal(size=(int(count * share), 3)))
            reach = shop.random.uniform(0.85 if finish is bloom else 0.65, 1.0, (len(outward), 1))
            leaves(
                shop,
                finish,
                np.add(centre, outward * reach * np.array(radii)),
                outward,
                size * (0.8 if finish is bloom and shop.detailed else 1),
            )


def _broadleaf(shop: Yard, colour: str, girth: float, boughs: int) -> Floats:
    """A twisted trunk that forks into boughs, each with its clump. Returns the clumps' middles."""
    turns = np.arange(boughs) * 2.4
    spread = np.sqrt(np.arange(boughs) / (boughs - 1))
    ends = np.stack(
        (1.25 * spread * np.cos(turns), 4.15 - 1.25 * spread**2, 1.25 * spread * np.sin(turns)), 1
    )
    if shop.level == FAR:
        _core(shop, (0, 3.3, 0), (2.2, 1.7, 2.2), Finish("foliage", colour))
        shop.rod(BARK, ((0, -0.5, 0), (0, 2, 0)), girth, 3)
        return ends
    for turn, end in list(zip(turns, ends, strict=True))[:: shop.by_level(1, 3)]:
        twist = turn - np.array((2.6, 1.9, 1.0, 0.3))
        off = girth * np.array((1.0, 0.5, 0.45, 1.0))
        path = np.vstack(
            (np.stack((off * np.cos(twist), (-0.3, 0.35, 1.1, 1.8), off * np.sin(twist)), 1), end)
        )
        radii = girth * np.array((0.8, 0.62, 0.55, 0.42, 0.12)) * shop.by_level(1, 1.4)
        shop.rod(BARK, path[:: shop.by_level(1, 2)], radii[:: shop.by_level(1, 2)], shop.by_level(5, 3))
    for end in ends:
        clump(shop, end, np.array((0.95, 0.72, 0.95)) * shop.random.uniform(0.85, 1.1), colour, 170, 0.2)
    return ends


def olive(shop: Yard) -> None:
    """Old, and silvery."""
    _broadleaf(shop, OLIVE, 0.24, 8)


def citrus(shop: Yard) -> None:
    """In fruit."""
    ends = _broadleaf(shop, CITRUS, 0.11, 6)
    for end in np.repeat(ends, 6 * shop.fine, 0):
        place = end + normalised(shop.random.normal(size=3) + (end - (0, 4.2, 0))) * (0.9, 0.7, 0.9)
        shop.lathe(Finish("plain", "#f89420"), ((0, -0.07), (0.07, -0.02), (0.05, 0.05), (0, 0.07)), 4, place)


def cypress(shop: Yard) -> None:
    """A dark flame."""
    flame = np.array(((0.3, 0.3), (1.6, 0.7), (1.85, 1.5), (1.6, 2.6), (1.0, 3.8), (0, 5.0)))
    profile = shop.by_level(flame, flame[[0, 1, 3, 5]], flame[[0, 2, 5]])
    core = shapes.lathe(profile * (shop.by_level(0.85, 1, 1.1), 1), shop.by_level(8, 6, 4))
    shop.add(Finish("foliage", CYPRESS), shaded(replace(core, uvs=core.uvs * (0.5, 2)), 1.2))
    if shop.level < FAR:
        shop.rod(BARK, ((0, -0.2, 0), (0, 0.6, 0)), 0.35, shop.by_level(6, 3))
        count = shop.by_level(200 if shop.lean else 700, 12)
        heights, turns = (
            0.5 + 4.2 * shop.random.random(count) ** 1.3,
            shop.random.uniform(0, 2 * np.pi, count),
        )
        outward = np.stack((np.cos(turns), np.zeros(count), np.sin(turns)), 1)
        radii = np.interp(heights, flame[:, 1], flame[:, 0]) * (0.88 + 0.1 * np.sin(turns * 3 + heights * 5))
        roots = outward * radii[:, None] + UP * heights[:, None]
        leaves(shop, Finish("leaf", CYPRESS), roots, outward, shop.by_level(0.42, 0.8), UP * 0.7)


def palm(shop: Yard) -> None:
    """A date palm: a ringed trunk, and fronds that droop as they age."""
    up = np.linspace(0, 1, shop.by_level(29 - 20 * shop.lean, 3, 2))
    rings = 0.018 * (np.arange(len(up)) % 2) + 0.06 * (1 - up) ** 6
    shop.rod(BARK, np.stack((0.25 * up**2, up * 4.3 - 0.2, 0 * up), 1), 0.12 + rings, shop.by_level(7, 4, 3))
    fronds = shop.by_level(24 - 7 * shop.lean, 10, 6)
    for index in range(fronds):
        along = np.linspace(0, 1, shop.by_level(15 - 6 * shop.lean, 4, 2))
        climb = np.radians(80 - 95 * index / fronds - 75 * along**1.6)
        rib = (
            np.cumsum(np.stack((0 * along, np.sin(climb) * 0.6, np.cos(climb)), 1), 0)
            * 2.3
            / (len(along) - 1)
        )
        rib -= rib[0]
        widths = 0.42 * np.sin(0.3 + 2.7 * along)[:, None] ** 0.7
        finish = Finish("leaf", PALM if index < fronds * 0.85 else "#a89858")
        with shop.moved((0.25, 4.1, 0), yaw=137.5 * index):
            if not shop.detailed:
                shop.cloth(finish, np.stack([rib + widths * (side * 0.6, 0, 0) for side in (1, -1)], 1))
                continue
            for _ in shop.both_sides():
                tips = rib[1:] + widths[1:] * (1, -0.22, 0.4)
                corners = np.stack((rib[:-1], rib[1:], tips), 1).reshape(-1, 3)
                triangles = np.arange(len(corners)).reshape(-1, 3)
                normals = np.tile(normalised(np.array((0.3, 1, 0.4))), (len(corners), 1))
                shop.add(
                    finish,
                    Mesh(corners, normals, 0 * corners[:, :2], np.vstack((triangles, triangles[:, ::-1]))),
                )


def shrub(shop: Yard) -> None:
    """In flower, a metre across."""
    clump(shop, (0, 0.35, 0), (0.55, 0.5, 0.55), GREEN, 170, 0.14, PETAL)


def bush(shop: Yard) -> None:
    """Grey-green, a metre across."""
    clump(shop, (0, 0.25, 0), (0.55, 0.45, 0.55), "#78905c", 130, 0.16)


def cascade(shop: Yard) -> None:
    """Bougainvillea that spills over the top of a wall, which is at its origin."""
    masses = (
        (-0.55, 0.0, 0.6),
        (0.5, 0.1, 0.65),
        (0.1, -0.6, 0.55),
        (-0.6, -0.9, 0.36),
        (0.35, -1.3, 0.3),
    )
    for x, y, size in masses[: shop.by_level(5, 3)]:
        clump(shop, (x, y, 0.08), (size, size * 0.95, size * 0.65), GREEN, int(240 * size), 0.15, PETAL)


def climber(shop: Yard) -> None:
    """Stems that climb a wall, to a `cascade` 4 m up."""
    for phase in shop.by_level((0, 2.0, 4.5), (0,)):
        up = np.linspace(0, 1, shop.by_level(7, 2))
        across = 0.07 * np.sin(up * 9 + phase) + (phase - 2) * 0.2 * up**2
        shop.rod(BARK, np.stack((across, up * 4.2 - 0.3, 0.04 + 0 * up), 1), 0.035 - 0.02 * up, 3)
    if shop.fine:
        up = shop.random.random(110) ** 0.5
        roots = np.stack((shop.random.normal(0, 0.25, 110) * up, 0.8 + 2.6 * up, 0.08 + 0 * up), 1)
        leaves(shop, Finish("leaf", GREEN), roots, np.tile((0, 0, 1.0), (110, 1)), 0.14)


def weeds(shop: Yard) -> None:
    """A tuft, for the foot of a wall."""
    for blade in range(14 * shop.fine):
        with shop.moved((shop.random.normal(0, 0.06), 0, shop.random.normal(0, 0.025)), yaw=137 * blade):
            tip = (0, shop.random.uniform(0.08, 0.22), shop.random.uniform(0.03, 0.13))
            corners = np.array(((-0.011, -0.02, 0), (0.011, -0.02, 0), tip))
            blades = Mesh(corners, np.tile(UP, (3, 1)), np.zeros((3, 2)), np.array(((0, 1, 2), (2, 1, 0))))
            shop.add(Finish("leaf", ("#8c9858", "#b0a870")[blade % 2]), blades)


TREES = named(olive, cypress, palm, citrus)
RECIPES = TREES | named(shrub, bush, cascade, climber, weeds)
