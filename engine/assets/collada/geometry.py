"""A <geometry>'s primitives as indexed triangles, in the geometry's own space."""

from dataclasses import dataclass

import numpy as np
from collada.geometry import Geometry
from collada.polylist import Polylist
from collada.primitive import Primitive
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.assets.model import Mesh
from engine.assets.polygons import MAX_CONCAVE_CORNERS, TooIntricateError, triangulate
from engine.assets.transforms import normalised
from engine.core.arrays import Floats, Ints

Attribute = tuple[Floats, Ints]  # values, and the row of them that each corner of each triangle uses


@dataclass(frozen=True)
class Surface:
    """One primitive, ready to place in the scene."""

    mesh: Mesh
    points: Ints  # the row of the geometry's positions that each vertex came from, which skins weigh


def load_geometry(document: Document, element: Element) -> Geometry:
    """pycollada's reading of a <geometry>, once all that it would misread is dealt with."""
    if (mesh := element.find("mesh")) is None:
        raise document.refusal(element, "holds a curve or a solid, not a mesh", "Convert it to a mesh")
    if (hole := mesh.find("polygons/ph")) is not None:
        raise document.refusal(hole, "has a polygon with a hole", "Export with faces triangulated")
    for lines in list(mesh.iterchildren("lines", "linestrips")):
        document.warn("lines are not drawn")
        mesh.remove(lines)
    for primitive in list(mesh.iterchildren("triangles", "tristrips", "trifans", "polylist", "polygons")):
        if not any((indices.text or "").strip() for indices in primitive.iterchildren("p")):
            mesh.remove(primitive)
    for accessor in mesh.iterfind("source/technique_common/accessor"):
        if accessor.get("offset", "0") != "0" or accessor.get("stride", "1") != str(len(accessor)):
            raise document.refusal(accessor, "has an <accessor> that skips values, which is not supported")
    with document.reading(element):
        geometry = Geometry.load(document.pycollada, {}, element)
        for positions in {primitive.sources["VERTEX"][0][4] for primitive in geometry.primitives}:
            if "nan" in positions.xmlnode.findtext("float_array").lower():
                raise ValueError("a position is not a number")  # pycollada would make it zero
    document.pycollada.geometries.append(geometry)
    return geometry


def read_surface(document: Document, primitive: Primitive, uv_set: str | None) -> Surface:
    """A primitive's triangles, with its texture coordinates `uv_set` or else its first.

    Without usable normals it is shaded flat.
    """
    with document.reading(primitive.xmlnode):
        corners = _triangle_corners(document, primitive)
        attributes = {
            semantic: _attribute(primitive, corners, semantic, uv_set if semantic == "TEXCOORD" else None)
            for semantic in ("VERTEX", "NORMAL", "TEXCOORD", "COLOR")
            if primitive.sources.get(semantic)
        }
        if "NORMAL" not in attributes or not attributes["NORMAL"][0].any():
            attributes["NORMAL"] = _flat_normals(attributes["VERTEX"])
        firsts, triangles = _weld(list(attributes.values()))
        values = {semantic: rows[indices[firsts]] for semantic, (rows, indices) in attributes.items()}
        mesh = Mesh(
            positions=values["VERTEX"],
            normals=values["NORMAL"],
            uvs=values.get("TEXCOORD", np.zeros((len(firsts), 2), np.float32)),
            triangles=triangles.reshape(-1, 3).astype(np.uint32),
            colours=values["COLOR"][:, (0, 1, 2)].clip(0, 1) if "COLOR" in values else None,
        )
    return Surface(mesh, attributes["VERTEX"][1][firsts])


def _triangle_corners(document: Document, primitive: Primitive) -> Ints:
    """The indices `[3 * triangles, inputs]` of every corner."""
    corners = primitive.index.reshape(-1, primitive.nindices)
    if not isinstance(primitive, Polylist):
        return corners
    if primitive.vcounts.min() < 0 or primitive.vcounts.sum() != len(corners):
        raise ValueError("its counts of corners do not match its indices")
    try:
        return corners[triangulate(primitive.vertex[primitive.vertex_index], primitive.vcounts).ravel()]
    except TooIntricateError:
        cause = f"has a concave polygon of more than {MAX_CONCAVE_CORNERS:,} corners"
        raise document.refusal(primitive.xmlnode, cause, "Export with faces triangulated") from None


def _attribute(primitive: Primitive, corners: Ints, semantic: str, wanted_set: str | None) -> Attribute:
    inputs = primitive.sources[semantic]
    offset, _, _, _, source = next((entry for entry in inputs if entry[3] == wanted_set), inputs[0])
    indices = corners[:, offset]
    if semantic == "TEXCOORD":
        indices = np.maximum(indices, 0)  # exporters write -1 for a corner that was never unwrapped
    if ((indices < 0) | (indices >= len(source.data))).any():
        raise ValueError(f"an index lies outside {source.id}")
    if not np.isfinite(source.data).all():
        raise ValueError(f"{source.id} holds a number that is not finite")
    return source.data, indices


def _flat_normals(positions: Attribute) -> Attribute:
    first, second, third = positions[0][positions[1]].reshape(-1, 3, 3).swapaxes(0, 1)
    # Adding zero clears minus zero, so that level neighbours share their vertices.
    return normalised(np.cross(second - first, third - first)) + 0.0, np.arange(len(positions[1])) // 3


def _weld(attributes: list[Attribute]) -> tuple[Ints, Ints]:
    """One vertex for each distinct mix of a position's index, which comes first, and the others' values.

    Returns a corner that uses each vertex, and each corner's vertex.
    """
    points = attributes[0][1]
    _, firsts, vertices = np.unique(points, return_index=True, return_inverse=True)
    for values, indices in attributes:
        if not np.array_equal(indices, points):
            # Exporters often write a value again for every corner that uses it.
            rows = np.ascontiguousarray(values).view(f"V{values.shape[1] * values.itemsize}").ravel()
            keys = vertices * len(values) + np.unique(rows, return_inverse=True)[1][indices]
            _, firsts, vertices = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, vertices
