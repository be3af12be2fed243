"""The shapes that the shading page lights, as coarse or as fine as a slider says. Each is about 1 in radius."""

import functools
from collections.abc import Callable

import numpy as np

from engine.assets.model import Material, Mesh, Model, Part
from engine.core.arrays import Floats

_Surface = Callable[[Floats, Floats], tuple[Floats, Floats]]
"""From two grids of coordinates, 0 to 1, to the positions and unit normals there."""

_PLAIN = Material("specimen")


def sphere(segments: int) -> Mesh:
    """With that many edges round its equator."""

    def surface(around: Floats, up: Floats) -> tuple[Floats, Floats]:
        longitude, latitude = 2 * np.pi * around, np.pi * (up - 0.5)
        level = np.cos(latitude)
        points = np.stack((level * np.sin(longitude), np.sin(latitude), level * np.cos(longitude)), axis=-1)
        return points, points

    return _grid(surface, segments, segments // 2)


def knot(segments: int) -> Mesh:
    """A tube that is tied in a trefoil."""

    def spine(angle: Floats) -> Floats:
        reach = 0.56 + 0.24 * np.cos(3 * angle)
        return np.stack(
            (reach * np.sin(2 * angle), reach * np.cos(2 * angle), 0.3 * np.sin(3 * angle)), axis=-1
        )

    def surface(around: Floats, along: Floats) -> tuple[Floats, Floats]:
        angle, turn = 2 * np.pi * along, 2 * np.pi * around[..., None]
        ahead = _unit(spine(angle + 1e-4) - spine(angle))
        aside = _unit(np.cross(ahead, (0, 0, 1)))
        normals = aside * np.cos(turn) + np.cross(ahead, aside) * np.sin(turn)
        return spine(angle) + 0.19 * normals, normals

    return _grid(surface, max(segments // 2, 3), 4 * segments)


def floor(segments: int) -> Mesh:
    """A level square. Lit from behind, it shows best how the four differ."""

    def surface(east: Floats, north: Floats) -> tuple[Floats, Floats]:
        points = np.stack((east - 0.5, np.zeros_like(east), 0.5 - north), axis=-1) * 2.4
        return points, np.broadcast_to((0, 1, 0), points.shape)

    return _grid(surface, segments // 4, segments // 4)


@functools.cache  # the renderer uploads a model once, and knows it by its identity
def specimen(name: str, segments: int) -> Model:
    """One of the shapes above."""
    return Model((Part({"sphere": sphere, "knot": knot, "floor": floor}[name](segments), _PLAIN),))


def _grid(surface: _Surface, columns: int, rows: int) -> Mesh:
    us, vs = np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1))
    positions, normals = (each.reshape(-1, 3).astype(np.float32) for each in surface(us, vs))
    index = np.arange(us.size).reshape(us.shape)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    triangles = np.stack((a, b, c, a, c, d), axis=-1).reshape(-1, 3).astype(np.uint32)
    return Mesh(positions, normals, np.stack((us, vs), axis=-1).reshape(-1, 2).astype(np.float32), triangles)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
