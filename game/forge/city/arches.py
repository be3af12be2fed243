"""The mason's part of every opening: its outline, the wall round it, and the stones that frame it."""

import itertools
import math

import numpy as np

from engine.assets.model import Mesh
from engine.assets.transforms import normalised
from engine.core.arrays import Floats
from game.common import shapes
from game.forge.city.yard import BAND, TRIM, WALL, Yard, shaded
from game.forge.furniture.atlas import Finish
from game.forge.surfaces.canvas import Pair

COURSE, STUCK = 0.36, 0.06  # metres
_PILLOW = np.array([(4, 5, 6), (4, 6, 7), *((n, (n + 1) % 4, 4 + n) for n in range(4))])
_PILLOW = np.vstack((_PILLOW, [((n + 1) % 4, 4 + (n + 1) % 4, 4 + n) for n in range(4)]))


def outline(shop: Yard, size: Pair, rise: float, stones: int = 4, bottom: float = 0.0) -> Floats:
    """An opening's edge, anticlockwise from its lower right, with a point at each joint.

    The arch has so many stones a side. It is pointed if it rises by more than half its width, and flat if by nothing.
    """
    half, spring = size[0] / 2, size[1] - rise
    along = np.linspace(0, 1, shop.by_level(stones, (stones + 1) // 2) + 1)
    if rise > half:
        radius = (half**2 + rise**2) / (2 * half)
        angles = along * np.arcsin(rise / radius)
        curve = np.stack((half - radius + radius * np.cos(angles), radius * np.sin(angles)), 1)
    elif rise:
        radius = (half**2 + rise**2) / (2 * rise)
        angles = (1 - along) * np.arcsin(min(half / radius, 1))
        curve = np.stack((radius * np.sin(angles), rise - radius + radius * np.cos(angles)), 1)
    else:
        curve = np.array(((half, 0), (0, 0)))
    joints = np.linspace(
        0,
        spring,
        shop.by_level(math.ceil(spring / (COURSE * (1.1 + shop.lean))), int(spring > 0)),
        endpoint=False,
    )
    right = [*((half, y) for y in joints), *((round(x, 5), y + spring) for x, y in curve)]
    return shapes.symmetric(*right) + np.array((0, bottom))


def spandrels(shop: Yard, edge: Floats, top: float) -> None:
    """The wall above an opening, up to a height."""
    for (right, first), (left, second) in itertools.pairwise(edge):
        if right - left > 1e-4:
            shop.face(WALL, ((left, second, 0), (right, first, 0), (right, top, 0), (left, top, 0)))


def pillow(shop: Yard, finish: Finish, corners: Floats, proud: float) -> None:
    """A stone that stands a little out of the wall, with dark joints, from its four anticlockwise corners."""
    if not shop.fine:
        shop.face(
            finish,
            np.insert(corners, 2, proud, axis=1),
            shop.random.uniform(0.85, 1.05) * np.array((0.8, 0.8, 1.05, 1.05)),
        )
        return
    inward = normalised(np.insert(corners.mean(0) - corners, 2, 0, axis=1))
    rim = np.insert(corners, 2, 0.002, axis=1)
    points = np.vstack((rim, rim + inward * 0.022 + (0, 0, proud)))
    normals = np.vstack((normalised((0, 0, 0.7) - inward), np.tile((0, 0, 1), (4, 1))))
    tone = shop.random.uniform(0.8, 1.12)
    shop.add(finish, shaded(Mesh(points, normals, points[:, :2], _PILLOW), np.repeat((0.42 * tone, tone), 4)))


def surround(shop: Yard, edge: Floats, breadth: float, depth: float = 0.0) -> None:
    """Jambs of long and short stones, a banded arch, and their reveals back to a depth."""
    steps = normalised(np.diff(edge, axis=0))
    beside = np.vstack((steps[:1], steps, steps[-1:]))[:, ::-1] * (1, -1)
    outward = normalised(beside[:-1] + beside[1:])
    outward /= np.sum(outward * beside[1:], axis=1, keepdims=True)
    lift = 0.002 if shop.fine else 0.035
    for index, (start, end) in enumerate(itertools.pairwise(edge)):
        from_foot, in_jamb = min(index, len(edge) - 2 - index), abs(start[0] - end[0]) < 1e-4
        finish = BAND if shop.detailed and from_foot % 2 and not in_jamb else TRIM
        reach = breadth * (1.45 - 0.6 * (from_foot % 2) if in_jamb and shop.detailed else 1)
        corners = np.array((start, start + outward[index] * reach, end + outward[index + 1] * reach, end))
        pillow(shop, finish, corners, shop.random.uniform(0.018, 0.035) if shop.fine else lift)
        if depth:
            reveal = ((*start, lift), (*end, lift), (*end, -depth), (*start, -depth))
            shop.face(finish, reveal, np.array((0.95, 0.95, 0.6, 0.6)) * shop.random.uniform(0.85, 1.05))


def infill(shop: Yard, finish: Finish, edge: Floats, z: float) -> None:
    """What closes an opening."""
    shop.add(finish, shapes.polygon(shapes.simplified(edge, 1e-5), z))


def stuck_on(shop: Yard, finish: Finish, edge: Floats) -> None:
    """An opening for the middle distance: a picture in a pale border, just in front of a whole wall."""
    middle, size = (edge.min(0) + edge.max(0)) / 2, np.ptp(edge, axis=0)
    infill(shop, TRIM, (edge - middle) * (1 + 0.4 / size) + middle, STUCK * 0.6)
    infill(shop, finish, edge, STUCK)


def recess(shop: Yard, size: Pair, rise: float, breadth: float, depth: float, stones: int = 4) -> Floats:
    """All the stonework of an arch that fills a hole of this size in a wall, with its threshold. Returns its edge."""
    edge = outline(shop, size, rise, stones)
    if rise:
        spandrels(shop, edge, size[1])
    surround(shop, edge, breadth, depth)
    half = size[0] / 2
    shop.face(TRIM, ((-half, 0, 0), (half, 0, 0), (half, 0, -depth), (-half, 0, -depth)), 0.7)
    return edge
