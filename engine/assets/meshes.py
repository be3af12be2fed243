"""Building, moving and joining meshes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.model import Material, Mesh, Part
from engine.assets.transforms import normalised
from engine.core.arrays import Floats, Ints

_HASH_BITS = 36  # two different corners of one point are taken for the same once in 2 ** 36
_HASH_FACTORS = np.random.default_rng(0).integers(2**63, size=16, dtype=np.uint64) * 2 + 1


class Indexed(NamedTuple):
    """Values that corners share. A corner whose index is negative, or whose row is not finite, has none."""

    rows: Floats
    indices: Ints  # one for each corner


def indexed(rows: Floats, indices: Ints) -> Indexed:
    """In float32, and with no more rows than corners: many small meshes may draw on one large table."""
    indices = indices.reshape(-1)
    if len(rows) > len(indices):
        rows, indices = (
            rows.take(indices, axis=0, mode="clip"),
            np.where(indices < 0, -1, np.arange(len(indices))),
        )
    return Indexed(np.add(rows, 0, dtype=np.float32, order="C"), indices)  # adding zero clears minus zero


def welded(
    positions: Floats, points: Ints, normals: Indexed | None, uvs: Indexed | None, colours: Indexed | None
) -> tuple[Mesh, Ints]:
    """A mesh from triangles or segments `points` `[t, 3 or 2]`, which index `positions`, and their corners' values.

    Corners that agree become one vertex. Where there is no normal, or one of no length, the face's is used.
    Also returns the row of `positions` that each vertex came from.
    """
    normals = _with_face_normals(normals and _filled_in(normals, 0), positions, points)
    uvs, colours = uvs and _filled_in(uvs, 0), colours and _filled_in(colours, 1)
    keys = _keys(points.reshape(-1), [values for values in (normals, uvs, colours) if values])
    corners, vertices = _distinct(keys, points.reshape(-1), len(positions))
    origins = points.reshape(-1)[corners]
    mesh = Mesh(
        positions=positions[origins],
        normals=normals.rows[normals.indices[corners]],
        uvs=uvs.rows[uvs.indices[corners]] if uvs else np.zeros((len(corners), 2), np.float32),
        triangles=vertices.reshape(points.shape),
        colours=colours.rows[colours.indices[corners]] if colours else None,
    )
    return mesh, origins


def _filled_in(values: Indexed, otherwise: float) -> Indexed:
    """With `otherwise` at the corners that have none."""
    rows, indices = values
    if not (finite := np.isfinite(rows)).all():
        rows = np.where(finite.all(axis=1, keepdims=True), rows, otherwise)
    if indices.min() < 0:
        rows, indices = np.pad(rows, ((0, 1), (0, 0)), constant_values=otherwise), np.maximum(indices, -1)
    return Indexed(rows, indices)


def _with_face_normals(normals: Indexed | None, positions: Floats, points: Ints) -> Indexed:
    if normals and np.einsum("ri,ri->r", normals.rows, normals.rows).all():
        return normals
    flat = indexed(_face_normals(positions, points), np.arange(len(points)).repeat(points.shape[1]))
    if not normals:
        return flat
    is_given = np.any(normals.rows, axis=1)[normals.indices]
    indices = np.where(is_given, normals.indices % len(normals.rows), flat.indices + len(normals.rows))
    return Indexed(np.concatenate((normals.rows, flat.rows)), indices)


def _keys(points: Ints, values: list[Indexed]) -> Ints:
    """For each corner, a hash of its values below its point's index."""
    keys, factors = np.zeros(len(points), np.uint64), iter(_HASH_FACTORS)
    for rows, indices in values:
        keys += (rows.view(np.uint32) @ np.fromiter(factors, np.uint64, rows.shape[1]))[indices]
    keys >>= 64 - _HASH_BITS
    keys |= np.left_shift(points, _HASH_BITS, dtype=np.uint64, casting="unsafe")
    return keys


def _distinct(keys: Ints, points: Ints, point_count: int) -> tuple[Ints, Ints]:
    """A corner for each different key, in their order, and for each corner the number of its key.

    Most corners are like all the others at their point, so one stands in for them, and few need sorting.
    """
    corners, at_point = np.arange(len(keys), dtype=np.int32), np.empty(point_count, np.int32)
    at_point[points] = corners
    stand_ins = at_point[points]
    np.copyto(stand_ins, corners, where=keys[stand_ins] != keys)
    sorted_out = np.flatnonzero(stand_ins == corners)
    _, firsts, ranks = np.unique(keys[sorted_out], return_index=True, return_inverse=True)
    numbers = np.empty(len(keys), np.uint32)
    numbers[sorted_out] = ranks
    return sorted_out[firsts], numbers[stand_ins]


def _face_normals(positions: Floats, points: Ints) -> Floats:
    """Up, for a segment or a triangle of no area."""
    first = positions[points[:, 0]]
    normals = normalised(np.cross(positions[points[:, 1]] - first, positions[points[:, -1]] - first))
    normals[~normals.any(axis=1), 1] = 1
    return normals.astype(np.float32)


def transformed(mesh: Mesh, matrices: Floats) -> Mesh:
    """The mesh moved by a matrix `[4, 4]`, or a copy of it for each of `[n, 4, 4]`.

    Under a mirror its triangles are rewound to face outward.
    """
    matrices = matrices.reshape(-1, *matrices.shape[-2:])
    count, axes = len(matrices), matrices[:, :3, :3].swapaxes(1, 2)
    cofactors = np.cross(axes[:, (1, 2, 0)], axes[:, (2, 0, 1)])  # they turn normals even with no inverse
    mirrored = np.sum(axes[:, :1] * cofactors[:, :1], axis=2, keepdims=True) < 0
    normals = normalised(mesh.normals @ np.where(mirrored, -cofactors, cofactors))
    starts = np.arange(count, dtype=np.uint32)[:, None, None] * np.uint32(len(mesh.positions))
    triangles = np.where(mirrored, mesh.triangles[:, ::-1], mesh.triangles) + starts
    unmoved = {
        name: np.tile(values, (count, 1))
        for name in ("uvs", "colours", "joints", "weights")
        if (values := getattr(mesh, name)) is not None
    }
    return Mesh(
        positions=(mesh.positions @ axes + matrices[:, None, :3, 3]).reshape(-1, 3).astype(np.float32),
        normals=normals.reshape(-1, 3).astype(np.float32),
        triangles=triangles.reshape(-1, mesh.triangles.shape[1]),
        **unmoved,
    )


def with_uvs_moved(mesh: Mesh, rows: ArrayLike) -> Mesh:
    """The mesh with its texture coordinates moved by the two rows of an affine matrix."""
    matrix = np.reshape(rows, (2, 3))
    return replace(mesh, uvs=(mesh.uvs @ matrix[:, :2].T + matrix[:, 2]).astype(np.float32))


def parts_of(placed: Iterable[tuple[Material, Mesh]], corners: int) -> tuple[Part, ...]:
    """One part for each material, of the meshes of triangles (3 `corners`) or of segments (2)."""
    by_material: dict[Material, list[Mesh]] = {}
    for material, mesh in placed:
        if mesh.triangles.shape[1] == corners:
            by_material.setdefault(material, []).append(mesh)
    return tuple(Part(joined(meshes), material) for material, meshes in by_material.items())


def joined(meshes: Sequence[Mesh]) -> Mesh:
    """One mesh of all. If any has colours, the others are white; all or none must have weights."""
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])], dtype=np.uint32)
    whole = Mesh(
        positions=np.concatenate([mesh.positions for mesh in meshes]),
        normals=np.concatenate([mesh.normals for mesh in meshes]),
        uvs=np.concatenate([mesh.uvs for mesh in meshes]),
        triangles=np.concatenate(
            [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]
        ).astype(np.uint32, copy=False),
    )
    if any(mesh.colours is not None for mesh in meshes):
        colours = [np.ones_like(mesh.positions) if mesh.colours is None else mesh.colours for mesh in meshes]
        whole = replace(whole, colours=np.ascontiguousarray(np.concatenate(colours)))
    if meshes[0].weights is not None:
        joints = np.concatenate([mesh.joints for mesh in meshes])
        weights = np.concatenate([mesh.weights for mesh in meshes])
        width = 8 if weights[:, 4:].any() else 4
        whole = replace(
            whole, joints=joints[:, :width].astype(np.uint16), weights=weights[:, :width].astype(np.float32)
        )
    return whole
