"""STL: bare triangles from CAD."""

import re

import numpy as np

from engine.assets.spelling import model_lines, plain_numbers
from engine.assets.static.pieces import UNPAINTED, Piece, mesh_of
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Floats

_COMMENT_BYTES, _HEADER_BYTES = 80, 84  # a binary file's count of triangles lies between
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_FIRST_LINES = 1000  # bytes
_LOOP = re.compile(r"outer\s+loop\s+vertex\s([^v]*)vertex\s([^v]*)vertex\s([^vl]*)endloop")
_CUT_SHORT = "it is cut short, or its count of triangles is wrong"


def read_stl(surroundings: Surroundings) -> list[Piece]:
    """Every solid, shaded flat. The normals in these files are often zero or wrong, so they are not used."""
    contents = surroundings.contents
    count = int.from_bytes(contents[_COMMENT_BYTES:_HEADER_BYTES], "little")
    if len(contents) == _HEADER_BYTES + count * _FACET.itemsize:
        surroundings.check_size(count, 1)
        corners = np.frombuffer(contents, _FACET, offset=_HEADER_BYTES)["corners"].reshape(-1, 3)
    elif b"facet" in contents[:_FIRST_LINES].replace(b"\0", b"").lower() or b"\0" not in contents:
        corners = _written_corners(surroundings)  # "solid" would prove nothing: binary files begin so too
    else:
        raise ValueError(_CUT_SHORT)
    return (
        [Piece(mesh_of(corners, np.arange(len(corners)).reshape(-1, 3)), UNPAINTED)] if len(corners) else []
    )


def _written_corners(surroundings: Surroundings) -> Floats:
    text = "\n".join(model_lines(surroundings.contents, str(surroundings.path))).lower()
    if "endsolid" not in text.rpartition("endloop")[2] or text.rfind("outer loop") > text.rfind("endloop"):
        raise ValueError(_CUT_SHORT)
    surroundings.check_size(count := text.count("endloop"), 1)
    numbers = np.fromstring(plain_numbers(" ".join(map(" ".join, _LOOP.findall(text)))), sep=" ")
    if len(numbers) != 9 * count:
        raise ValueError("a facet does not have three vertices of three numbers")
    return numbers.reshape(-1, 3)
