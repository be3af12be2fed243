"""STL: bare triangles from CAD."""

import io
import re

from trimesh.exchange.stl import HeaderError, load_stl_ascii, load_stl_binary

from engine.assets.static.pieces import UNPAINTED, Piece, mesh_of
from engine.assets.surroundings import Surroundings

_STL_COMMENT_BYTES = 80  # blanked, since trimesh would try to decode them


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
