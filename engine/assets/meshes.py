"""Building, moving and joining meshes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.model import Material, Mesh, Part
from engine.assets.transforms import normalised
from engine.core.arrays import Floats, Ints

_HASH_BITS = 36  # two different corners of one point are taken for the same once in 2 ** 36
_HASH_FACTORS = np.random.default_rng(0).integers(2**63, size=16, dtype=np.uint64) * 2 + 1


def welded(
    positions: Floats, points: Ints, normals: Floats | None, uvs: Floats | None, colours: Floats | None
) -> tuple[Mesh, Ints]:
    """A mesh from triangles or segments `points` `[t, 3 or 2]`, which index `positions`, and values for each corner.

    Corners that agree become one vertex. Where there is no normal, or one of no length, the face's is used.
    Also returns the row of `positions` that each vertex came from.
    """
    if normals is None or not np.einsum("ci,ci->c", normals, normals).all():
        flat = _face_normals(positions, points).repeat(points.shape[1], axis=0)
        normals = flat if normals is None else np.where(normals.any(axis=1, keepdims=True), normals, flat)
    keys, term = np.zeros(points.size, np.uint64), np.empty(points.size, np.uint64)
    columns = [column for values in (normals, uvs, colours) if values is not None for column in values.T]
    for column, factor in zip(columns, _HASH_FACTORS, strict=False):
        bits = np.add(column, 0, dtype=np.float32).view(np.uint32)  # adding zero clears minus zero
        keys += np.multiply(bits, factor, out=term)
    keys >>= 64 - _HASH_BITS  # a hash of the corner's values, below its point's index
    keys |= np.left_shift(points.ravel(), _HASH_BITS, out=term, dtype=np.uint64, casting="unsafe")
    order = np.argsort(keys)
    ordered = keys.take(order, out=term, mode="clip")
    is_new = np.append(True, ordered[1:] != ordered[:-1])
    vertices, firsts = np.empty(points.size, np.uint32), order[is_new]
    vertices[order] = np.cumsum(is_new, dtype=np.uint32) - 1
    origins = points.ravel()[firsts]
    mesh = Mesh(
        positions=positions[origins],
        normals=normals[firsts].astype(np.float32),
        uvs=np.zeros((len(firsts), 2), np.float32) if uvs is None else uvs[firsts].astype(np.float32),
        triangles=vertices.reshape(points.shape),
        colours=None if colours is None else colours[firsts].astype(np.float32),
    )
    return mesh, origins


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
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])])
    whole = Mesh(
        positions=np.concatenate([mesh.positions for mesh in meshes]),
        normals=np.concatenate([mesh.normals for mesh in meshes]),
        uvs=np.concatenate([mesh.uvs for mesh in meshes]),
        triangles=np.concatenate(
            [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]
        ).astype(np.uint32),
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
