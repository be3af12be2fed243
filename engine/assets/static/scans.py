"""STL and PLY: bare triangles from CAD, and scans with colours or one texture."""

import io
import re
from dataclasses import replace
from typing import Any

import numpy as np
from trimesh.exchange.ply import load_ply
from trimesh.exchange.stl import HeaderError, load_stl_ascii, load_stl_binary

from engine.assets.colours import from_display
from engine.assets.meshes import welded
from engine.assets.polygons import triangulate
from engine.assets.static.pieces import UNPAINTED, VERTEX_COLOURS, Piece, as_shares, mesh_of
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Array, Floats, Ints

_STL_COMMENT_BYTES = 80  # blanked, since trimesh would try to decode them
_TEXTURE_FILE = re.compile(r"^comment\s+TextureFile\s+(.*\S)", re.IGNORECASE | re.MULTILINE)


def read_stl(surroundings: Surroundings) -> list[Piece]:
    """Every solid, shaded flat. The normals in these files are often zero or wrong, so they are not used."""
    contents = surroundings.contents
    try:
        loaded = load_stl_binary(io.BytesIO(bytes(_STL_COMMENT_BYTES) + contents[_STL_COMMENT_BYTES:]))
    except HeaderError:
        text = "\n".join(contents.decode("utf-8-sig", errors="replace").lower().splitlines())
        if not 0 < text.count("endsolid") * 2 >= len(re.findall(r"^[ \t]*(?:end)?solid", text, re.MULTILINE)):
            raise ValueError("it is cut short, or its count of triangles is wrong") from None
        loaded = load_stl_ascii(io.BytesIO(text.encode()))
    solids = list(loaded["geometry"].values()) if "geometry" in loaded else [loaded]
    surroundings.check_size(sum(len(solid["faces"]) for solid in solids), len(solids))
    return [Piece(mesh_of(solid["vertices"], solid["faces"]), UNPAINTED) for solid in solids]


def read_ply(surroundings: Surroundings) -> list[Piece]:
    """The faces, with the colours of their vertices or their own, or a texture."""
    header, end, body = surroundings.contents.removeprefix(b"\xef\xbb\xbf").partition(b"end_header")
    text = "\n".join([*header.decode(errors="replace").splitlines(), ""])
    body = b"\n".join(body.splitlines()) if "format ascii" in text else body
    loaded = load_ply(io.BytesIO(text.encode() + end + body), skip_materials=True)
    if loaded.get("faces") is None:
        surroundings.warn("points are not drawn")
        return []
    points, counts = _polygons(loaded)
    surroundings.check_size(len(points) - 2 * len(counts), 1)
    positions = np.asarray(loaded["vertices"], float)
    corners = triangulate(positions[points], counts)
    uvs = loaded["visual"].uv if "visual" in loaded else None
    normals, colours = (
        values if (values := loaded.get(name)) is not None and len(values) == len(positions) else None
        for name in ("vertex_normals", "vertex_colors")
    )
    mesh = mesh_of(positions, points[corners], normals, uvs, None if colours is None else _linear(colours))
    if colours is None and loaded.get("face_colors") is not None and uvs is None:
        faces = loaded["metadata"]["_ply_raw"]["face"]["data"]
        of_faces = _linear(np.column_stack([faces[channel] for channel in ("red", "green", "blue")]))
        normals = mesh.normals[mesh.triangles.ravel()]
        at_corners = of_faces.repeat(counts, axis=0)[corners.ravel()]
        mesh = welded(mesh.positions, mesh.triangles, normals, None, at_corners)[0]
    named = _TEXTURE_FILE.findall(text)
    if len(named) > 1 or (named and uvs is None):
        surroundings.warn("its textures are left out: only one is read, and it needs texture coordinates")
    elif named and (image := surroundings.image(named[0], surroundings.name)):
        return [Piece(mesh, replace(VERTEX_COLOURS, name=image.stem, colour_map=image))]
    return [Piece(mesh, UNPAINTED if mesh.colours is None else VERTEX_COLOURS)]


def _polygons(loaded: dict[str, Any]) -> tuple[Ints, Ints]:
    """Every corner's vertex and each polygon's size. trimesh would cut mixed sizes into fans, concave or not."""
    element, polygons = loaded["metadata"]["_ply_raw"]["face"], loaded["faces"]
    if isinstance(lists := element["data"], dict):
        written = lists.get("vertex_indices", lists.get("vertex_index", polygons))
        if len(written) != element["length"]:
            raise ValueError("it is cut short")
        if "visual" not in loaded and written.dtype == object:
            return np.concatenate(written).astype(np.int64), np.array([len(ring) for ring in written])
    return polygons.ravel().astype(np.int64), np.full(len(polygons), polygons.shape[1])


def _linear(colours: Array) -> Floats:
    shares = (
        as_shares(colours) if colours.dtype.itemsize <= 2 else colours / (255 if colours.max() > 1 else 1)
    )
    return from_display(shares.clip(0, 1))
