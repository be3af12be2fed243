"""The meshes of `<shape>` and `<sprite>`. Each fits a unit cube about the origin, and shows its best side to +z."""

import functools
from dataclasses import replace

import numpy as np

from engine.assets.meshes import transformed, welded
from engine.assets.model import Mesh
from engine.core.arrays import Floats
from game.common import shapes

LIE_DOWN = np.array(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)), float)  # turns +z to face up
_SQUARE = np.array(((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)))
THICKNESS = {
    "panel": 0.01,
    "disc": 0.25,
    "ring": 0.2,
    "star": 0.4,
    "heart": 0.4,
}  # as a share of the width, where not 1


@functools.cache
def form(name: str, sides: int, backless: bool) -> Mesh:
    """One of `engine.rules.vocabulary.looks.Form`. A `backless` box lacks the side that lies against the board."""
    mesh = _whole(name, sides)
    areas = shapes.face_areas(mesh)
    is_hidden = (areas[:, 2] < -1e-6) & (backless and name == "box")
    return shapes.with_triangles(mesh, (np.linalg.norm(areas, axis=1) > 1e-5) & ~is_hidden)


def _whole(name: str, sides: int) -> Mesh:
    """A picture spans each face of a box once."""
    match name:
        case "box":
            box = shapes.bevelled_box(np.full(3, 0.5), 0.11)
            return replace(box, uvs=box.uvs + 0.5)
        case "panel":
            return sprite_frame(0, 1)
        case "ball":
            return _wrapped(shapes.superellipsoid(np.full(3, 0.5), 1, sides))
        case "capsule":
            return _wrapped(shapes.superellipsoid(np.full(3, 0.5), 0.45, 2 * sides))
        case "cone":
            return _wrapped(shapes.lathe(((0, -0.5), (0.5, -0.5), (0, 0.5)), sides))
        case "disc":
            return _faced(((0, -0.5), (0.5, -0.5), (0.5, 0.2), (0.42, 0.5), (0, 0.5)), sides + 4)
        case "ring":
            return _faced(((0.5, -0.5), (0.48, 0.2), (0.42, 0.5), (0.36, 0.2), (0.34, -0.5)), sides + 8)
        case "gem":
            return _faceted(shapes.lathe(((0, -0.5), (0.5, 0.15), (0.3, 0.5), (0, 0.5)), 6))
        case "star":
            turns = np.arange(10) * np.pi / 5
            return _pillow(np.stack((-np.sin(turns), np.cos(turns)), 1) * np.tile((0.5, 0.24), 5)[:, None])
        case _:
            half = ((0, -0.48), (0.44, 0.02), (0.5, 0.26), (0.38, 0.45), (0.16, 0.45), (0, 0.27))
            return _pillow(shapes.symmetric(*half))


def sprite_frame(number: int, frames: int) -> Mesh:
    """A square that shows one of a strip's frames."""
    square = shapes.polygon(_SQUARE, 0)
    return replace(square, uvs=(square.uvs + 0.5 + np.array((number, 0))) / (frames, 1))


def _wrapped(mesh: Mesh) -> Mesh:
    return replace(mesh, uvs=mesh.uvs / mesh.uvs.max(0))


def _faced(profile: tuple[shapes.Pair, ...], sides: int) -> Mesh:
    """Turned about z."""
    mesh = transformed(shapes.lathe(profile, sides), LIE_DOWN.T)
    return replace(mesh, uvs=mesh.positions[:, :2] + 0.5)


def _faceted(mesh: Mesh) -> Mesh:
    flat = welded(mesh.positions, mesh.triangles.astype(np.int64), None, None, None)[0]
    return replace(flat, uvs=flat.positions[:, :2] + 0.5)


def _pillow(outline: Floats) -> Mesh:
    """An anticlockwise outline, drawn out to a point on each side."""
    count = len(outline)
    points = np.vstack((np.insert(outline, 2, 0, axis=1), (0, 0, 0.5), (0, 0, -0.5)))
    here, after = np.arange(count), np.roll(np.arange(count), -1)
    front, back = (
        np.stack((here, after, 0 * here + count), 1),
        np.stack((after, here, 0 * here + count + 1), 1),
    )
    return _faceted(Mesh(points, points, points[:, :2], np.vstack((front, back))))
