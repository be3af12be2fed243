"""Things that people can move or break. Each has its origin at the middle of its base, but for masonry."""

import itertools
from dataclasses import replace

import numpy as np
from scipy.spatial import ConvexHull

from game.city.plan.sector import DOOR_SIZE, PANE_SIZE
from game.common import shapes
from game.forge.city import entrances
from game.forge.city.yard import (
    BRASS,
    CLAY,
    DARK,
    IRON,
    PALE_TIMBER,
    ROPE,
    SACKING,
    TIMBER,
    WICKER,
    Yard,
    named,
)
from game.forge.furniture.atlas import Finish
from game.forge.furniture.workshop import Profile

GLASS, RED = Finish("water", "#c0e0dc"), Finish("plain", "#b03828")


def jar(shop: Yard) -> None:
    """With two handles and a painted band."""
    body = (
        (0, 0),
        (0.07, 0),
        (0.125, 0.08),
        (0.15, 0.19),
        (0.135, 0.27),
        (0.06, 0.34),
        (0.055, 0.385),
        (0.075, 0.42),
        (0.055, 0.415),
        (0, 0.3),
    )
    shop.lathe(CLAY, body, shop.by_level(14, 7))
    shop.lathe(Finish("plain", "#f0dcb4"), ((0.152, 0.195), (0.146, 0.235)), shop.by_level(14, 7))
    for _ in shop.both_sides():
        shop.tube(CLAY, ((0.055, 0.38, 0), (0.135, 0.37, 0), (0.13, 0.27, 0)), 0.013)


def potsherd(shop: Yard) -> None:
    """A curved piece of one."""
    x, z = np.meshgrid((-0.07, 0, 0.07), (0.055, 0, -0.055))
    x, z = x * (1 + 7 * z) * 0.72 + 0.2 * z, z * (1 - 3 * x)
    top = np.stack((x, 0.03 - 4 * x * x, z), -1)
    shop.sheet(CLAY, top)
    shop.sheet(Finish("plain", "#e0a878"), top[:, ::-1] - (0, 0.006, 0))


def stone(shop: Yard) -> None:
    """One that fits the hand."""
    ball = shapes.superellipsoid(np.array((0.075, 0.052, 0.062)), 0.8, 8)
    points = ball.positions * (1 + 0.1 * np.sin(ball.positions @ shop.random.normal(0, 30, (3, 3))))
    shop.add(
        Finish("stone", "#d0ccc4"),
        replace(ball, positions=points, uvs=ball.uvs * 3),
        (0, 0.052, 0),
    )


def _sash(shop: Yard) -> None:
    profile = ((0.04, -0.015), (0.04, 0.015), (0, 0.015), (0, -0.015))
    shop.frame(TIMBER, (PANE_SIZE[0] - 0.08, PANE_SIZE[1] - 0.08), profile, (0, 0.04, 0))


def _glass(shop: Yard, corners: list[tuple[float, float, float]]) -> None:
    shop.face(GLASS, corners)
    shop.face(GLASS, corners[::-1])


def pane(shop: Yard) -> None:
    """Glass in a thin frame."""
    _sash(shop)
    half, height = PANE_SIZE[0] / 2, PANE_SIZE[1]
    _glass(shop, [(-half, 0, 0), (half, 0, 0), (half, height, 0), (-half, height, 0)])


def pane_broken(shop: Yard) -> None:
    """The frame, and the teeth of glass left in it."""
    _sash(shop)
    half, height = PANE_SIZE[0] / 2 - 0.03, PANE_SIZE[1] - 0.03
    corners = np.array(((-half, 0.03, 0), (half, 0.03, 0), (half, height, 0), (-half, height, 0)))
    for start, end in zip(corners, np.roll(corners, -1, 0), strict=True):
        cuts = np.array((0, 0.3, 0.45, 0.75, 1))[:, None] * (end - start) + start
        for first, second in itertools.pairwise(cuts):
            root = first + (second - first) * shop.random.random()
            tip = root + (corners.mean(0) - root) * shop.random.uniform(0.2, 0.62)
            _glass(shop, [tuple(first), tuple(second), tuple(tip)])


def shard(shop: Yard) -> None:
    """A sliver of it, with a bright edge so that it can be found."""
    corners = [(-0.04, 0.006, -0.1), (0.005, 0.006, 0.1), (0.04, 0.006, -0.06)]
    _glass(shop, corners)
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        shop.rod(Finish("metal", "#d8fff4"), (start, end), 0.004, 3)


def basket(shop: Yard) -> None:
    """Round and open."""
    sides = shop.by_level(12, 7)
    shop.lathe(
        WICKER, ((0, 0), (0.14, 0), (0.2, 0.12), (0.21, 0.24), (0.19, 0.24), (0.13, 0.03), (0, 0.03)), sides
    )
    with shop.moved((0, 0.245, 0), pitch=90):
        shop.rod(WICKER, shapes.hoop(0.205, sides), 0.016)


def loaf(shop: Yard) -> None:
    """Round, and slashed."""
    shop.lathe(Finish("plain", "#c88844"), ((0, 0), (0.11, 0), (0.13, 0.025), (0.1, 0.062), (0, 0.08)), 10)
    for z in (-0.045, 0, 0.045):
        shop.rod(
            Finish("plain", "#f0d8a0"),
            [(x, 0.074 - 2 * (x * x + z * z), z) for x in (-0.07, 0, 0.07)],
            (0.003, 0.009, 0.003),
        )


def pomegranate(shop: Yard) -> None:
    """With its crown."""
    shop.lathe(
        Finish("metal", "#b82c2c"),
        ((0, 0), (0.035, 0.008), (0.05, 0.04), (0.038, 0.072), (0.01, 0.085), (0.017, 0.1), (0, 0.09)),
        9,
    )


def staff(shop: Yard) -> None:
    """Upright, with a knob."""
    shop.rod(
        TIMBER,
        (
            (0, 0, 0),
            (0, 0.01, 0),
            (0.01, 0.5, 0),
            (-0.008, 1.0, 0.005),
            (0, 1.4, 0),
            (0.006, 1.46, 0),
            (0.006, 1.5, 0),
        ),
        (0, 0.015, 0.017, 0.019, 0.02, 0.032, 0.004),
        6,
    )


def sack(shop: Yard) -> None:
    """Full, and tied at the neck."""
    body = (
        (0, 0),
        (0.22, 0),
        (0.275, 0.12),
        (0.26, 0.36),
        (0.18, 0.52),
        (0.055, 0.6),
        (0.11, 0.7),
        (0, 0.66),
    )
    shop.add(SACKING, shapes.lathe(body, shop.by_level(20, 7), 5, 0.04))
    shop.lathe(ROPE, ((0.07, 0.58), (0.075, 0.6), (0.07, 0.62)), 7)


def _staves(shop: Yard, finish: Finish, profile: Profile) -> None:
    mesh = shapes.lathe(profile, 10)
    shop.add(finish, replace(mesh, uvs=mesh.uvs[:, ::-1] * (6, 2.5)))  # long enough for the grain to run up


def bucket(shop: Yard) -> None:
    """Of staves, with a rope handle."""
    _staves(shop, PALE_TIMBER, ((0, 0), (0.115, 0), (0.15, 0.28), (0.135, 0.28), (0.105, 0.03), (0, 0.03)))
    for y in (0.04, 0.21):
        shop.lathe(Finish("wood", "#58504c"), ((0.118 + y / 8, y), (0.122 + y / 8, y + 0.025)), 10)
    shop.tube(TIMBER, ((0, 0.26, -0.15), (0, 0.37, -0.08), (0, 0.37, 0.08), (0, 0.26, 0.15)), 0.008)


def _box(shop: Yard, width: float, height: float, depth: float) -> None:
    shop.box(PALE_TIMBER, (width - 0.03, height - 0.01, depth - 0.03))
    for x, z in np.ndindex(2, 2):
        shop.box(TIMBER, (0.06, height, 0.06), ((x - 0.5) * (width - 0.06), 0, (z - 0.5) * (depth - 0.06)))


def crate(shop: Yard) -> None:
    """Nailed shut."""
    _box(shop, 0.6, 0.45, 0.45)


def charge(shop: Yard) -> None:
    """A red keg of powder, with its fuse."""
    _staves(
        shop,
        Finish("wood", "#e85840"),
        ((0, 0), (0.08, 0), (0.1, 0.09), (0.1, 0.17), (0.08, 0.26), (0, 0.255)),
    )
    for hoop in (((0.089, 0.025), (0.094, 0.048)), ((0.094, 0.212), (0.089, 0.235))):
        shop.lathe(Finish("wood", "#484440"), hoop, 10)
    shop.tube(Finish("wood", "#fff4d0"), ((0, 0.25, 0), (0.02, 0.3, 0), (0, 0.33, 0)), 0.007)


def charge_crate(shop: Yard) -> None:
    """Marked with a blast on each side."""
    _box(shop, 0.7, 0.4, 0.5)
    blast = np.array(
        [
            (radius * np.cos(turn), radius * np.sin(turn))
            for turn, radius in zip(np.arange(16) * np.pi / 8, (0.16, 0.07) * 8, strict=True)
        ]
    )
    for _ in shop.around(2):
        shop.add(RED, shapes.polygon(blast, 0.238), (0, 0.2, 0))
        shop.add(DARK, shapes.polygon(blast * 0.4, 0.24), (0, 0.2, 0))


def door(shop: Yard) -> None:
    """A leaf of boards, hinged at -x."""
    shop.box(Finish("wood", "#58888c"), (*DOOR_SIZE, 0.05))
    for _ in shop.around(2):
        entrances.studded(shop, IRON, DOOR_SIZE, 0.02)
    for z in (-0.035, 0.035):
        shop.rod(BRASS, shapes.hoop(0.06, 8) + np.array((0.36, 0.98, z)), 0.011, 3)


def block(shop: Yard) -> None:
    """Half a metre of masonry, about its centre. It is half of a stone, whose other half lies to its +x or +z."""
    for yaw, pitch in ((0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, 270)):
        with shop.moved(yaw=yaw, pitch=pitch):
            shop.picture(
                Finish("block_face"), (0.5, 0.5), (0, -0.25, 0.25), (1, 0) if yaw in (90, 180) else (0, 1)
            )


def lump(shop: Yard) -> None:
    """What is left of one, about its centre and as large: the view shrinks it."""
    corners = np.vstack((np.eye(3) * 0.3, np.eye(3) * -0.3, np.full((2, 3), 0.21) * ((1,), (-1,))))
    corners += shop.random.normal(0, 0.035, corners.shape)
    for face in corners[ConvexHull(corners).simplices]:
        shop.face(Finish("stone", "#f4ecdc"), face if np.linalg.det(face) > 0 else face[::-1])


RECIPES = named(
    jar, potsherd, stone, pane, pane_broken, shard, basket, loaf, pomegranate, staff, sack, bucket
)
RECIPES |= named(crate, charge, charge_crate, door, block, lump)
