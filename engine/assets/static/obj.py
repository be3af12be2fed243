"""Wavefront OBJ. It is rewritten as plain triangles first, since trimesh fans concave polygons and takes a
negative index from the end of the whole file.
"""

import io
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from trimesh.exchange.obj import load_obj

from engine.assets.colours import from_display
from engine.assets.model import line_material
from engine.assets.polygons import triangulate
from engine.assets.static.mtl import read_libraries, statements
from engine.assets.static.pieces import UNPAINTED, VERTEX_COLOURS, Piece, mesh_of
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Floats

_NOT_DRAWN = {"p": "points", "curv": "curves", "surf": "curved surfaces"}


@dataclass
class _Faces:
    corners: list[str] = field(default_factory=list)  # each is v, v/vt, v//vn or v/vt/vn
    counts: list[int] = field(default_factory=list)


class _Contents:
    """The file's statements, sorted by kind."""

    def __init__(self, surroundings: Surroundings) -> None:
        self.vertices: dict[str, list[str]] = {"v": [], "vt": [], "vn": []}
        self.faces: dict[tuple[str, int, bool], _Faces] = {}  # by material, and by what their corners hold
        self.segments: list[int] = []
        self.libraries: list[str] = []
        material = ""
        for keyword, rest in statements(surroundings.contents):
            if keyword in self.vertices:
                self.vertices[keyword].append(rest)
            elif keyword == "f" and len(corners := self._corners(rest)) >= 3:
                key = material, corners[0].count("/"), "//" in corners[0]
                faces = self.faces.get(key) or self.faces.setdefault(key, _Faces())
                faces.corners += corners
                faces.counts.append(len(corners))
            elif keyword == "l":
                points = [int(corner.partition("/")[0]) - 1 for corner in self._corners(rest)]
                self.segments += [end for segment in pairwise(points) for end in segment]
            elif keyword == "usemtl":
                material = rest
            elif keyword == "mtllib":
                self.libraries.append(rest)
            elif keyword in _NOT_DRAWN:
                surroundings.warn(f"{_NOT_DRAWN[keyword]} are not drawn")

    @cached_property
    def positions(self) -> Floats:
        return np.array([vertex.split()[:3] for vertex in self.vertices["v"]], float)

    def triangles(self, faces: _Faces) -> list[str]:
        """The faces' corners, in threes."""
        if max(faces.counts) == 3:
            return faces.corners
        points = [int(corner.partition("/")[0]) - 1 for corner in faces.corners]
        return [faces.corners[at] for at in triangulate(self.positions[points], np.array(faces.counts)).flat]

    def _corners(self, text: str) -> list[str]:
        if "-" not in text:
            return text.split()
        return [
            "/".join(map(_from_start, corner.split("/"), self.vertices.values())) for corner in text.split()
        ]


def _from_start(index: str, listed: list[str]) -> str:
    if not index.startswith("-"):
        return index
    if -int(index) > len(listed):
        raise ValueError(f"the index {index} lies outside its vertices")
    return str(len(listed) + 1 + int(index))


def read_obj(surroundings: Surroundings) -> list[Piece]:
    """A piece for each material's faces, and one for the lines."""
    contents = _Contents(surroundings)
    groups = list(contents.faces.values())
    surroundings.check_size(sum(len(faces.corners) - 2 * len(faces.counts) for faces in groups), len(groups))
    materials = read_libraries(surroundings, contents.libraries, {name for name, _, _ in contents.faces})
    names, pieces = [name for name, _, _ in contents.faces], []
    for loaded in _load(contents, groups) if groups else ():
        visual, colours = loaded["visual"], loaded.get("vertex_colors")
        if colours is not None:
            colours = from_display(colours / (255 if colours.max() > 1.5 else 1)).clip(0, 1)
        name = names[int(visual.material.name)]
        material = materials.get(name, UNPAINTED if colours is None else VERTEX_COLOURS)
        if material.colour_map and visual.uv is None:
            surroundings.warn(f"material {name} has a map, but its mesh has no texture coordinates")
        mesh = mesh_of(loaded["vertices"], loaded["faces"], loaded.get("vertex_normals"), visual.uv, colours)
        pieces.append(Piece(mesh, material))
    if contents.segments:
        lines = mesh_of(contents.positions, np.reshape(contents.segments, (-1, 2)))
        pieces.append(Piece(lines, line_material("lines", UNPAINTED.colour)))
    return pieces


def _load(contents: _Contents, groups: list[_Faces]) -> list[dict[str, Any]]:
    """trimesh's meshes, each with a material whose name is its group's number."""
    text = ["mtllib numbers"]
    text += [
        f"{keyword} " + f"\n{keyword} ".join(rows) for keyword, rows in contents.vertices.items() if rows
    ]
    for number, faces in enumerate(groups):
        corners = contents.triangles(faces)
        text.append(f"usemtl {number}" + "\nf %s %s %s" * (len(corners) // 3) % tuple(corners))
    library = {"numbers": "".join(f"newmtl {number}\n" for number in range(len(groups)))}
    loaded = load_obj(io.StringIO("\n".join(text)), library)["geometry"]
    if not loaded:
        raise ValueError("it has faces, but no vertices")
    return sorted(loaded.values(), key=lambda mesh: int(mesh["visual"].material.name))
