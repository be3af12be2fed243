"""Trees, climbers and weeds. A mass of leaves is a dark core in a cloud of `sprigs`, each cut out of one triangle."""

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

GREEN, CITRUS = Finish("broad", "#7c9c58"), Finish("broad", "#6c9850")
OLIVE, CYPRESS, SAGE = Finish("narrow", "#a4b488"), Finish("scaly", "#607c4c"), Finish("narrow", "#88a064")
BARK, BLOSSOM = Finish("wood", "#988c78"), Finish("blossom")
UP, OUT = np.array((0.0, 1.0, 0.0)), np.array((0.0, 0.0, 1.0))


def _two_sided(shop: Yard, finish: Finish, mesh: Mesh, outward: Floats, shades: ArrayLike = 1.0) -> None:
    """Both sides are lit as if they faced outward and up, so that a crown shades as one."""
    triangles = np.vstack((mesh.triangles, mesh.triangles[:, ::-1]))
    normals = normalised(np.round(normalised(outward + 0.5 * UP) * 4))
    positions = np.round(mesh.positions * 128) / 128
    shop.add(finish, shaded(Mesh(positions, normals, mesh.uvs, triangles), shades))


def sprigs(
    shop: Yard, finish: Finish, middles: Floats, outward: Floats, size: float, lean: ArrayLike = 0.0
) -> None:
    """One about each middle, `size` long. It faces more or less outward, and points any way but for its `lean`."""
    count, random = len(middles), shop.random
    if count:
        along = normalised(outward * 0.7 + random.normal(0, 0.6, (count, 3)) + np.asarray(lean))
        aside = normalised(np.cross(along, outward + random.normal(0, 0.45, (count, 3))))
        sizes = size * random.uniform(0.8, 1.2, (count, 1, 1))
        corners = np.stack((-0.6 * along, 0.4 * along + aside / 2, 0.4 * along - aside / 2), 1) * sizes
        points, uvs = (
            (corners + middles[:, None]).reshape(-1, 3),
            np.tile(((0.5, 0), (1, 1), (0, 1)), (count, 1)),
        )
        shades = np.outer(random.choice((0.8, 1.0, 1.25), count), (0.6, 1.15, 1.15))
        mesh = Mesh(points, points, uvs, np.arange(3 * count).reshape(-1, 3))
        _two_sided(shop, finish, mesh, np.repeat(outward, 3, 0), shades)


def _all_round(shop: Yard, count: int) -> Floats:
    """So many directions, evenly spread."""
    up = 1 - (np.arange(count) + 0.5) * 2 / max(count, 1)
    turns, level = np.arange(count) * 2.4 + shop.random.uniform(0, 7), np.sqrt(1 - up**2)
    return np.stack((level * np.cos(turns), up, level * np.sin(turns)), 1)


def _core(shop: Yard, centre: Triple | Floats, radii: Floats, colour: str) -> None:
    profile = ((0, -1), (0.9, -0.45), (0.85, 0.5), (0, 1)) if shop.detailed else ((0, -1), (1.15, 0), (0, 1))
    ball = shapes.lathe(profile, 5 if shop.fine else 4)
    ball = replace(
        ball, positions=ball.positions * radii, normals=normalised(ball.positions), uvs=ball.uvs * radii.max()
    )
    shop.add(Finish("foliage", colour), shaded(ball, 0.95 + 0.3 * ball.normals[:, 1]), centre)


def _coarseness(shop: Yard) -> tuple[float, float]:
    """By how much sprigs are larger than life at this level, and the share of a full cover that they give."""
    return shop.by_level((1.3, 0.8) if shop.lean else (1.0, 1.0), (1.9, 0.6))


def clump(
    shop: Yard,
    centre: Triple | Floats,
    radii: Triple | Floats,
    leaf: Finish,
    size: float,
    bloom: Finish | None = None,
) -> None:
    """A mass of sprigs that are `size` long, with perhaps some in flower."""
    (larger, cover), reach = _coarseness(shop), np.array(radii)
    count = 30 * cover * (reach @ np.roll(reach, 1) / 3) / (size * larger) ** 2
    _core(shop, centre, reach * 0.55, leaf.tint)
    for finish, share, depth in ((leaf, 0.7, 0.6), (bloom, 0.5, 0.8)) if bloom else ((leaf, 1.0, 0.6),):
        outward = _all_round(shop, round(count * share))
        middles = centre + outward * reach * shop.random.uniform(depth, depth + 0.25, (len(outward), 1))
        sprigs(shop, finish, middles, outward, size * larger)


def _distant_crown(shop: Yard, colour: str) -> None:
    """Three pictures that cross, and one that lies over them."""
    finish = Finish("crown", colour)
    upright = shapes.polygon(np.array(((-2.4, 1.6), (2.4, 1.6), (1.2, 5.3), (-1.2, 5.3))), 0)
    # Each side has normals of its own, or it would shadow itself in stripes.
    rounded = replace(upright, normals=normalised(upright.positions - (0, 1.2, -3)))
    for _ in shop.around(6):
        shop.add(finish, shaded(rounded, (0.8, 0.8, 1.15, 1.15)))
    shop.face(finish, ((-2, 3.3, 0), (0, 3.3, 2), (2, 3.3, 0), (0, 3.3, -2)))


def _broadleaf(shop: Yard, leaf: Finish, girth: float, boughs: int, size: float) -> Floats:
    """A twisted trunk that forks into boughs, each with its clump. Returns the clumps' middles."""
    turns = np.arange(boughs) * 2.4
    spread = np.sqrt(np.arange(boughs) / (boughs - 1))
    ends = np.stack(
        (1.25 * spread * np.cos(turns), 4.15 - 1.15 * spread**2, 1.25 * spread * np.sin(turns)), 1
    )
    if shop.level == FAR:
        _distant_crown(shop, leaf.tint)
        shop.rod(BARK, ((0, -0.5, 0), (0, 2.6, 0)), (girth, 0.6 * girth), 3)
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
        clump(shop, end, np.array((1.0, 0.75, 1.0)) * shop.random.uniform(0.85, 1.1), leaf, size)
    return ends


def olive(shop: Yard) -> None:
    """Old, and silvery."""
    _broadleaf(shop, OLIVE, 0.24, 8, 0.72)


def citrus(shop: Yard) -> None:
    """In fruit."""
    ends = _broadleaf(shop, CITRUS, 0.11, 6, 0.75)
    for end in np.repeat(ends, 3 * shop.detailed + 4 * shop.fine, 0):
        place = end + normalised(shop.random.normal(size=3) + (end - (0, 4.2, 0))) * (0.85, 0.62, 0.85)
        orange = ((0, -0.052), (0.05, -0.028), (0.05, 0.028), (0, 0.052))
        shop.lathe(Finish("plain", "#f89420"), orange, 6 if shop.fine else 4, place)


def cypress(shop: Yard) -> None:
    """A dark flame."""
    flame = np.array(((0.3, 0.3), (1.6, 0.7), (1.85, 1.5), (1.6, 2.6), (1.0, 3.8), (0, 5.0)))
    profile = shop.by_level(flame, flame[[0, 1, 3, 5]], flame[[0, 2, 5]])
    core = shapes.lathe(profile * (shop.by_level(0.72, 0.85, 1.1), 1), shop.by_level(7 - shop.lean, 4))
    shop.add(Finish("foliage", CYPRESS.tint), shaded(replace(core, uvs=core.uvs * (0.5, 2)), 1.1))
    if shop.level < FAR:
        shop.rod(BARK, ((0, -0.2, 0), (0, 0.6, 0)), 0.35, shop.by_level(6, 3))
        count, size = shop.by_level((90, 1.0) if shop.lean else (280, 0.65), (17, 1.7))
        heights, turns = 0.65 + 3.9 * np.linspace(0, 1, count) ** 1.3, np.arange(count) * 2.4
        outward = np.stack((np.cos(turns), np.zeros(count), np.sin(turns)), 1)
        radii = np.interp(heights, flame[:, 1], flame[:, 0]) * (0.8 + 0.08 * np.sin(turns * 3 + heights * 5))
        with shop.moved(scale=(2, 1, 2)):  # a cypress is stamped narrow and tall, and its sprigs with it
            middles = outward * radii[:, None] / 2 + UP * heights[:, None]
            sprigs(shop, CYPRESS, middles, outward, size * 0.8, UP * 1.6)


def palm(shop: Yard) -> None:
    """A date palm: a ringed trunk, and fronds that droop as they age."""
    up = np.linspace(0, 1, shop.by_level(29 - 20 * shop.lean, 3, 2))
    rings = 0.018 * (np.arange(len(up)) % 2) + 0.06 * (1 - up) ** 6
    shop.rod(BARK, np.stack((0.25 * up**2, up * 4.3 - 0.2, 0 * up), 1), 0.12 + rings, shop.by_level(7, 4, 3))
    fronds, along = (
        shop.by_level(26 - 8 * shop.lean, 10, 6),
        np.linspace(0, 1, shop.by_level(6 - 2 * shop.lean, 4, 2)),
    )
    across = shop.by_level(((0.5, -0.1, 0), (0, 0, 0), (-0.5, -0.1, 0)), ((0.6, -0.12, 0), (-0.6, 0.12, 0)))
    for index in range(fronds):
        climb = np.radians(80 - 95 * index / fronds - 75 * along**1.6)
        rib = (
            np.cumsum(np.stack((0 * along, np.sin(climb) * 0.6, np.cos(climb)), 1), 0)
            * 2.3
            / (len(along) - 1)
        )
        frond = shapes.surface((rib - rib[0])[:, None] + np.array(across))
        finish = Finish("frond", "#94ac68" if index < fronds * 0.85 else "#c4ac68")
        with shop.moved((0.25, 4.1, 0), yaw=137.5 * index):
            _two_sided(shop, finish, frond, 0.25 * frond.positions)


def shrub(shop: Yard) -> None:
    """In flower, a metre across."""
    clump(shop, (0, 0.35, 0), (0.55, 0.5, 0.55), GREEN, 0.42, BLOSSOM)


def bush(shop: Yard) -> None:
    """Grey-green, a metre across."""
    clump(shop, (0, 0.25, 0), (0.55, 0.45, 0.55), SAGE, 0.48)


def cascade(shop: Yard) -> None:
    """Bougainvillea that is heaped on the top of a wall, which is at its origin, and trails down it."""
    larger, cover = _coarseness(shop)
    trails = np.array(
        ((-0.85, 0.7), (-0.45, 1.5), (0.0, 0.9), (0.4, 1.9), (0.85, 1.0))
    )  # where, and how long
    for finish, full, out in ((GREEN, 135, 0.1), (BLOSSOM, 105, 0.2)):
        count = round(full * cover / larger**2)
        (x, length), down = trails[np.arange(count) % len(trails)].T, np.linspace(0, 1, count) ** 1.5
        x = x + shop.random.normal(0, 0.2, count) * (1.1 - down)
        z = out + shop.random.uniform(-0.1, 0.4, count) * (1 - down) ** 2
        middles = np.stack((x, 0.4 - 0.3 * x**2 - down * length, z), 1)
        outward = normalised(np.stack((0.6 * x, (1 - down) ** 3, np.ones(count)), 1))
        sprigs(shop, finish, middles, outward, 0.48 * larger, -0.5 * outward - np.outer(down, UP))


def climber(shop: Yard) -> None:
    """Stems that climb a wall, to a `cascade` 4 m up."""
    for phase in shop.by_level((0, 2.0, 4.5), (2.0,)):
        up = np.linspace(0, 1, shop.by_level(7, 2))
        across = 0.07 * np.sin(up * 9 + phase) + (phase - 2) * 0.2 * up**2
        shop.rod(BARK, np.stack((across, up * 4.2 - 0.3, 0.04 + 0 * up), 1), 0.035 - 0.02 * up, 3)
    larger, cover = _coarseness(shop)
    up = np.linspace(0.05, 1, round(40 * cover / larger**2)) ** 0.6
    middles = np.stack((shop.random.normal(0, 0.2, len(up)) * up, 0.8 + 2.6 * up, 0.1 + 0 * up), 1)
    sprigs(shop, GREEN, middles, np.tile(OUT, (len(up), 1)), 0.42 * larger, -0.5 * OUT)


def weeds(shop: Yard) -> None:
    """A tuft, for the foot of a wall."""
    outward = _all_round(shop, 20)[8 : 8 + 4 * shop.fine]
    sprigs(shop, Finish("narrow", "#a4a478"), outward * (0.1, 0, 0.04) + 0.025 * UP, outward, 0.17, UP)


TREES = named(olive, cypress, palm, citrus)
RECIPES = TREES | named(shrub, bush, cascade, climber, weeds)
