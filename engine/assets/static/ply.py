"""PLY: scans and sculpts, with colours or one texture."""

import re
from dataclasses import replace

import numpy as np

from engine.assets.colours import from_display
from engine.assets.meshes import indexed, welded
from engine.assets.polygons import triangulate
from engine.assets.static.pieces import UNPAINTED, VERTEX_COLOURS, Piece, as_shares, check_indices
from engine.assets.static.ply_tables import Table, read_tables
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Array, Floats, Ints
from engine.core.files import legible

_TEXTURE_FILE = re.compile(r"^[^\S\n]*comment\s+TextureFile\s+(.*\S)", re.IGNORECASE | re.MULTILINE)
_COLOURS = ("red green blue", "diffuse_red diffuse_green diffuse_blue", "r g b")
_UVS = ("s t", "u v", "texture_u texture_v")


def read_ply(surroundings: Surroundings) -> list[Piece]:
    """The faces, with the colours of their vertices or their own, or a texture."""
    header, vertices, faces = read_tables(surroundings)
    if not faces:
        surroundings.warn("points are not drawn")
        return []
    if (positions := _properties([vertices], "x y z")) is None:
        raise ValueError("it has faces, but no vertices")
    points, counts = _lists(faces, "vertex_index" if "vertex_index" in faces[0] else "vertex_indices")
    if not (triangles := int(np.maximum(counts - 2, 0).sum())):
        return []
    surroundings.check_size(triangles, 1)
    positions, points = positions.astype(float), points.astype(np.int64)
    check_indices(points, positions)
    corners = triangulate(positions[points], counts).ravel()
    points = points[corners]
    normals, uvs = (
        None if (rows := _properties([vertices], *names)) is None else indexed(rows, points)
        for names in (["nx ny nz"], _UVS)
    )
    if "texcoord" in faces[0] and len(listed := _lists(faces, "texcoord")[0]) == 2 * counts.sum():
        uvs = indexed(listed.reshape(-1, 2), corners)
    colours = None
    if (of_vertices := _properties([vertices], *_COLOURS)) is not None:
        colours = indexed(_linear(of_vertices), points)
    elif (of_faces := _properties(faces, *_COLOURS)) is not None:
        colours = indexed(_linear(of_faces), np.arange(len(counts)).repeat(counts)[corners])
    mesh = welded(positions, points.reshape(-1, 3), normals, uvs, colours)[0]
    named = _TEXTURE_FILE.findall(header)
    if len(named) > 1 or (named and uvs is None):
        surroundings.warn("its textures are left out: only one is read, and it needs texture coordinates")
    elif named and (image := surroundings.image(named[0], surroundings.name)):
        return [Piece(mesh, replace(VERTEX_COLOURS, name=legible(image.stem), colour_map=image))]
    return [Piece(mesh, UNPAINTED if mesh.colours is None else VERTEX_COLOURS)]


def _properties(tables: list[Table], *spellings: str) -> Array | None:
    """The columns of the first spelling whose names the tables have."""
    for names in map(str.split, spellings):
        if all(name in tables[0] for name in names):
            return np.column_stack([np.concatenate([table[name] for table in tables]) for name in names])
    return None


def _lists(tables: list[Table], name: str) -> tuple[Array, Ints]:
    """Every row's list, end to end, and their lengths."""
    values, lengths = [], []
    for rows in (table[name] for table in tables):
        is_ragged = rows.dtype == object
        values.append(np.concatenate(rows) if is_ragged else rows.ravel())
        lengths.append([len(row) for row in rows] if is_ragged else np.full(len(rows), rows.shape[1]))
    return np.concatenate(values), np.concatenate(lengths)


def _linear(colours: Array) -> Floats:
    is_bytes_or_shorts = colours.dtype.itemsize <= 2
    shares = as_shares(colours) if is_bytes_or_shorts else colours / (255 if (colours > 1).any() else 1)
    return from_display(shares.clip(0, 1))
