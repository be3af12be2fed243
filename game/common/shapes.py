"""The raw shapes from which props are built, in the forge or in play. Their `uvs` are in metres over the surface."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.meshes import joined
from engine.assets.model import Mesh
from engine.assets.polygons import triangulate
from engine.assets.transforms import normalised
from engine.core.arrays import Floats
from game.common.tile_mesh import grid_triangles

Pair = tuple[float, float]
CREASE = np.cos(np.radians(50))  # a profile that turns by more than this has a sharp edge


def sized(profile: Sequence[Pair], radius: float, height: float) -> tuple[Pair, ...]:
    """A profile of radius 1 and height 1, at another size."""
    return tuple((across * radius, up * height) for across, up in profile)


def symmetric(*right_half: Pair) -> Floats:
    """An anticlockwise outline, from its right half going up."""
    return np.array([*right_half, *((-x, y) for x, y in reversed(right_half) if x)], float)


def hoop(radius: float, points: int) -> Floats:
    """An upright circle about the origin, as a path that ends where it starts."""
    angles = np.linspace(0, 2 * np.pi, points + 1)
    return radius * np.stack((np.cos(angles), np.sin(angles), np.zeros_like(angles)), 1)


def surface(points: Floats, closed: bool = False) -> Mesh:
    """A smooth sheet through `[rows, columns, 3]` points, seen from where columns run right and rows up.

    A repeated row makes a crease. In a `closed` sheet the last column repeats the first.
    """
    up, across = np.gradient(points, axis=0), np.gradient(points, axis=1)
    if closed:
        across[:, 0] = across[:, -1] = points[:, 1] - points[:, -2]
    uvs = np.zeros((*points.shape[:2], 2))
    uvs[:, 1:, 0] = np.cumsum(np.linalg.norm(np.diff(points, axis=1), axis=-1).max(0))
    uvs[1:, :, 1] = np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=-1).max(1))[:, None]
    normals = normalised(np.cross(across, up))
    return Mesh(
        points.reshape(-1, 3), normals.reshape(-1, 3), uvs.reshape(-1, 2), grid_triangles(*points.shape[:2])
    )


def creased(profile: ArrayLike) -> Floats:
    """The profile with each sharp corner's point repeated."""
    points = np.asarray(profile, float)
    directions = normalised(np.diff(points, axis=0))
    sharp = np.sum(directions[1:] * directions[:-1], axis=1) < CREASE
    return np.repeat(points, [1, *(1 + sharp), 1], axis=0)


def simplified(profile: ArrayLike, least_bend: float) -> Floats:
    """The profile without the points that add less than this area to it (Visvalingam and Whyatt, 1993)."""
    points = np.asarray(profile, float)
    while len(points) > 2:
        before, after = points[:-2] - points[1:-1], points[2:] - points[1:-1]
        bends = abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) / 2
        if bends.min() >= least_bend:
            break
        points = np.delete(points, bends.argmin() + 1, axis=0)
    return points


def lathe(profile: ArrayLike, sides: int, flutes: int = 0, flute_depth: float = 0.0) -> Mesh:
    """A profile of (radius, height), rising on the outside, turned about y. Flutes take a share of the radius."""
    radii, heights = creased(profile).T
    angles = np.linspace(-np.pi, np.pi, sides + 1)
    radii = np.maximum(radii, 1e-5)[:, None] * (1 + flute_depth * np.cos(angles * flutes))
    points = np.stack(
        np.broadcast_arrays(radii * np.sin(angles), heights[:, None], radii * np.cos(angles)), -1
    )
    return surface(points, closed=True)


def mitred(half_width: float, half_depth: float, profile: ArrayLike, open_front: bool = False) -> Mesh:
    """A profile of (outset, height) run around a rectangle in the x-z plane, with mitred corners."""
    outsets, heights = creased(profile).T
    corners = [
        np.stack((x * (half_width + outsets), heights, z * (half_depth + outsets)), 1)
        for x, z in ((-1, 1), (1, 1), (1, -1), (-1, -1), (-1, 1))
    ]
    if open_front:
        corners[1][:, 2] = corners[4][:, 2] = half_depth
    return joined([surface(np.stack(side, 1)) for side in itertools.pairwise(corners[open_front:])])


def bevelled_box(half: Floats, bevel: float) -> Mesh:
    """A box about the origin. Only its six faces have vertices, so light rolls around the bevels between."""
    signs = np.array(list(itertools.product((-1, 1), repeat=3)))
    positions, normals, uvs, triangles = [], [], [], []
    for axis in range(3):
        along, across = (axis + 1) % 3, (axis + 2) % 3
        outward = np.eye(3)[axis]
        positions.append(signs * (half - bevel * (1 - outward)))
        normals.append(signs * outward)
        uvs.append(positions[-1][:, sorted((along, across), reverse=axis == 0)])
        for side, end in itertools.product((-1, 1), repeat=2):
            face = 8 * axis + np.flatnonzero(signs[:, axis] == side)
            edge = np.flatnonzero((signs[:, axis] == side) & (signs[:, along] == end))
            triangles.append(face[:3] if end < 0 else face[1:])
            strip = [*(8 * axis + edge), *(8 * along + edge)]
            triangles += [np.array(strip[:3]), np.array(strip[1:])]
    triangles += [corner + np.array((0, 8, 16)) for corner in range(8)]
    box = Mesh(np.vstack(positions), np.vstack(normals), np.vstack(uvs), np.array(triangles))
    return wound_outward(box)


def wound_outward(mesh: Mesh) -> Mesh:
    """The mesh with each triangle wound to agree with its normals."""
    inward = np.sum(face_areas(mesh) * mesh.normals[mesh.triangles].sum(1), axis=1) < 0
    return replace(mesh, triangles=np.where(inward[:, None], mesh.triangles[:, ::-1], mesh.triangles))


def face_areas(mesh: Mesh) -> Floats:
    """Each triangle's normal, as long as its area."""
    first, second, third = np.moveaxis(mesh.positions[mesh.triangles], 1, 0)
    return np.cross(second - first, third - first) / 2


def superellipsoid(half: Floats, roundness: float, sides: int) -> Mesh:
    """An ellipsoid about the origin at `roundness` 1, and ever more like a box toward 0."""
    latitudes = np.linspace(-np.pi / 2 + 1e-6, np.pi / 2 - 1e-6, sides // 2 + 1)[:, None]
    angles = np.linspace(-np.pi, np.pi, sides + 1)
    sphere = np.stack(
        np.broadcast_arrays(
            np.cos(latitudes) * np.sin(angles), np.sin(latitudes), np.cos(latitudes) * np.cos(angles)
        ),
        -1,
    )
    squared_off = sphere / np.linalg.norm(sphere, ord=2 / roundness, axis=-1, keepdims=True)
    normals = normalised(np.sign(squared_off) * abs(squared_off) ** (2 / roundness - 1) / half)
    return replace(surface(squared_off * half), normals=normals.reshape(-1, 3))


def tube(path: Floats, radii: ArrayLike, sides: int) -> Mesh:
    """An open pipe along a path, with one radius or a radius at each point."""
    tangents = normalised(np.gradient(path, axis=0))
    least_followed = np.eye(3)[abs(tangents).max(0).argmin()]
    sideways = normalised(np.cross(tangents, least_followed))
    angles = np.linspace(0, 2 * np.pi, sides + 1)[None, :, None]
    ring = sideways[:, None] * np.cos(angles) + np.cross(tangents, sideways)[:, None] * np.sin(angles)
    return surface(path[:, None] + ring * np.reshape(radii, (-1, 1, 1)), closed=True)


def polygon(outline: Floats, z: float) -> Mesh:
    """An upright polygon that faces +z if its outline runs anticlockwise."""
    corners = np.insert(np.asarray(outline, float), 2, z, axis=1)
    normals = np.tile((0.0, 0.0, 1.0), (len(corners), 1))
    return Mesh(corners, normals, corners[:, :2], triangulate(corners, np.array([len(corners)])))


def prism(outline: Floats, thickness: float) -> Mesh:
    """An anticlockwise polygon, extruded from z = 0 to `thickness`."""
    rim = creased(np.vstack((outline, outline[:1])))
    edge = surface(np.stack([np.insert(rim, 2, z, axis=1) for z in (0, thickness)]))
    return joined([polygon(outline, thickness), edge, reversed_mesh(polygon(outline, 0))])


def reversed_mesh(mesh: Mesh) -> Mesh:
    """The other side of a mesh."""
    return replace(mesh, normals=-mesh.normals, triangles=mesh.triangles[:, ::-1])


def with_triangles(mesh: Mesh, kept: ArrayLike) -> Mesh:
    """Some of a mesh's triangles, and only the vertices that they use."""
    used, triangles = np.unique(mesh.triangles[np.asarray(kept)], return_inverse=True)
    colours = None if mesh.colours is None else mesh.colours[used]
    return Mesh(mesh.positions[used], mesh.normals[used], mesh.uvs[used], triangles.reshape(-1, 3), colours)
