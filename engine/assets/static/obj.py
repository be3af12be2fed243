"""Wavefront OBJ. trimesh is no help here: it fans concave polygons, and takes a negative index from the end of
the whole file.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.assets.colours import from_display
from engine.assets.meshes import Indexed, indexed, welded
from engine.assets.model import Mesh, line_material
from engine.assets.polygons import segments, triangulate
from engine.assets.spelling import plain_numbers
from engine.assets.static.mtl import read_libraries, statements
from engine.assets.static.pieces import UNPAINTED, VERTEX_COLOURS, Piece, check_indices, mesh_of
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Floats, Ints

_NOT_DRAWN = {"p": "points", "curv": "curves", "surf": "curved surfaces"}


@dataclass
class _Polygons:
    """Faces or lines whose corners are all written alike: as v, as v/vt, or as v/vt/vn, where vt may be left out."""

    slashes: int
    texts: list[str] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)  # of corners
    listed: list[int] = field(default_factory=list)  # for each, how many v, vt and vn came before it

    def corners(self) -> Ints:
        """`[corners, 3]` rows of v, vt and vn, from 0, or -1 for none."""
        text, count = " ".join((*self.texts, "")), sum(self.counts)
        written = np.fromstring(
            text.replace("//", "/0/").replace("/ ", "/0 ").replace("/", " "), int, sep=" "
        )
        if len(written) != count * (self.slashes + 1) or text.count("/") != count * self.slashes:
            raise ValueError("the corners of a face are not all written alike")
        corners = np.pad(written.reshape(count, -1), ((0, 0), (0, 2 - self.slashes)))
        if written.min() < 0:  # they count back from where they stand
            listed = np.reshape(self.listed, (-1, 3)).repeat(self.counts, axis=0)
            if len(outside := corners[corners < -listed]):
                raise ValueError(f"the index {outside[0]} lies outside its vertices")
            corners = np.where(corners < 0, corners + listed + 1, corners)
        return corners - 1


class _Contents:
    """The file's statements, sorted by kind."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._warn = surroundings.warn
        self._rows: dict[str, list[str]] = {"v": [], "vt": [], "vn": []}
        self.faces: dict[tuple[str, int], _Polygons] = {}  # by material and slashes
        self.lines: dict[tuple[str, int], _Polygons] = {}
        self.libraries: list[str] = []
        material, drawn = "", 0
        for keyword, rest in statements(surroundings.contents, str(surroundings.path)):
            if keyword in self._rows:
                self._rows[keyword].append(rest)
            elif keyword in ("f", "l"):
                groups, name, ends = (self.faces, material, 2) if keyword == "f" else (self.lines, "", 1)
                if len(corners := rest.partition("#")[0].split()) > ends:
                    drawn += len(corners) - ends
                    surroundings.check_size(drawn, len(groups))
                    self._add(groups, name, corners)
            elif keyword == "usemtl":
                material = rest
            elif keyword == "mtllib":
                self.libraries.append(rest)
            elif keyword in _NOT_DRAWN:
                surroundings.warn(f"{_NOT_DRAWN[keyword]} are not drawn")

    def mesh(self, faces: _Polygons) -> tuple[Mesh, bool]:
        """Their triangles, and whether they have texture coordinates."""
        corners = faces.corners()
        check_indices(corners[:, 0], self._positions)
        if max(faces.counts) > 3:
            corners = corners[triangulate(self._positions[corners[:, 0]], np.array(faces.counts)).ravel()]
        points = corners[:, 0].reshape(-1, 3)
        uvs, normals = (
            self._values("vt", self._uvs, corners[:, 1]),
            self._values("vn", self._normals, corners[:, 2]),
        )
        colours = None if self._colours is None else indexed(self._colours, points)
        return welded(self._positions, points, normals, uvs, colours)[0], uvs is not None

    def strips(self, lines: _Polygons) -> Mesh:
        """Segments that join each corner to the next."""
        return mesh_of(self._positions, lines.corners()[segments(np.array(lines.counts)), 0])

    def _add(self, groups: dict[tuple[str, int], _Polygons], material: str, corners: list[str]) -> None:
        key = material, min(corners[0].count("/"), 2)
        polygons = groups.get(key) or groups.setdefault(key, _Polygons(key[1]))
        polygons.texts.append(" ".join(corners))
        polygons.counts.append(len(corners))
        polygons.listed += map(len, self._rows.values())

    def _values(self, keyword: str, rows: Floats, indices: Ints) -> Indexed | None:
        if (last := indices.max()) >= len(rows):
            self._warn(
                f"faces refer to {keyword} {last + 1}, which is not in the file, so theirs are left out"
            )
        return indexed(rows, indices) if 0 <= last < len(rows) else None

    @cached_property
    def _positions(self) -> Floats:
        return self._columns("v", range(3))

    @cached_property
    def _normals(self) -> Floats:
        return self._columns("vn", range(3))

    @cached_property
    def _uvs(self) -> Floats:
        return self._columns("vt", range(2), ending=" 0")

    @cached_property
    def _colours(self) -> Floats | None:
        if not all(len(row.split()) >= 6 for row in self._rows["v"]):
            return None
        colours = self._columns("v", range(3, 6))
        return from_display(colours / (255 if (colours > 1.5).any() else 1)).clip(0, 1)

    def _columns(self, keyword: str, columns: range, ending: str = "") -> Floats:
        """Of every statement of one kind. `ending` stands for numbers that may be left out."""
        if not (rows := self._rows[keyword]):
            return np.zeros((0, len(columns)))
        if not all(rows):
            raise ValueError(f"{keyword} number {rows.index('') + 1} is empty")
        return np.loadtxt(
            (plain_numbers(row) + ending for row in rows), comments=None, usecols=columns, ndmin=2
        )


def read_obj(surroundings: Surroundings) -> list[Piece]:
    """A piece for each material's faces, and one for the lines."""
    contents, pieces = _Contents(surroundings), []
    materials = read_libraries(surroundings, contents.libraries, {name for name, _ in contents.faces})
    for (name, _), faces in contents.faces.items():
        mesh, has_uvs = contents.mesh(faces)
        material = materials.get(name, UNPAINTED if mesh.colours is None else VERTEX_COLOURS)
        if material.colour_map and not has_uvs:
            surroundings.warn(f"material {name} has a map, but its mesh has no texture coordinates")
        pieces.append(Piece(mesh, material))
    of_lines = line_material("lines", UNPAINTED.colour)
    return pieces + [Piece(contents.strips(lines), of_lines) for lines in contents.lines.values()]
