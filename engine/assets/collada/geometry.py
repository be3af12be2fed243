"""A <geometry>'s primitives as indexed meshes, in the geometry's own space."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from lxml.etree import _Element as Element

from engine.assets import limits
from engine.assets.collada.controllers import Shape
from engine.assets.collada.document import Document, name_of
from engine.assets.collada.primitives import PRIMITIVES, Input, Primitive, Primitives
from engine.assets.collada.sources import Sources
from engine.assets.colours import from_display
from engine.assets.meshes import Indexed, indexed, welded
from engine.assets.model import Mesh
from engine.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Surface:
    """One primitive, ready to place in the scene."""

    mesh: Mesh
    points: Ints  # the row of the geometry's positions that each vertex came from, which skins weigh
    has_uvs: bool


class Geometries:
    """Reads each primitive once for each shape and set of texture coordinates that the scene asks for."""

    def __init__(self, document: Document, sources: Sources) -> None:
        self._document, self._sources = document, sources
        self._primitives = Primitives(document, sources)
        self.surface, self._morphed = cache(self._surface), cache(self._morph)

    def primitives_of(self, geometry: Element) -> list[Element]:
        """None, and a warning, for a curve or a solid."""
        mesh = next(geometry.iterchildren("mesh", "convex_mesh"), None)
        if mesh is None or mesh.get("convex_hull_of"):
            self._document.warn(
                f"geometry {name_of(geometry)} is a curve or a solid, not a mesh, and is left out"
            )
            return []
        return list(mesh.iterchildren(*PRIMITIVES))

    def _surface(self, element: Element, shape: Shape, uv_set: str | None) -> Surface | None:
        """With the texture coordinates `uv_set`, or else the first."""
        if (primitive := self._primitives.read(element)) is None:
            return None
        with self._document.reading(element):
            first = primitive.inputs[0]
            points, positions = primitive.corners[..., first.offset], self._values(first, shape)
            if points.min() < 0:
                raise ValueError(f"an index lies outside {first.source.get('id')}")
            normals, uvs, colours = (
                self._at_corners(primitive, semantic, shape, uv_set)
                for semantic in ("NORMAL", "TEXCOORD", "COLOR")
            )
            colours = colours and colours._replace(rows=colours.rows.clip(0, 1))
            mesh, origins = welded(positions, points, normals, uvs, colours)
            if mesh.colours is not None and self._document.file_of(element).habits.display_vertex_colours:
                mesh = replace(mesh, colours=from_display(mesh.colours).astype(np.float32))
            if not np.isfinite(mesh.positions).all():
                raise ValueError("a position is not a number")
        return Surface(mesh, origins, uvs is not None)

    def _at_corners(
        self, primitive: Primitive, semantic: str, shape: Shape, uv_set: str | None
    ) -> Indexed | None:
        """Exporters write an index of -1 for a corner that has none."""
        inputs = [entry for entry in primitive.inputs if entry.semantic == semantic and len(entry.values)]
        if not inputs:
            return None
        wanted = (entry for entry in inputs if semantic == "TEXCOORD" and uv_set and entry.uv_set == uv_set)
        chosen = next(wanted, inputs[0])
        indices, name = primitive.corners[..., chosen.offset], chosen.source.get("id")
        if indices.max() >= len(chosen.values):
            raise ValueError(f"an index lies outside {name}")
        values = indexed(self._values(chosen, shape), indices)
        if not np.isfinite(values.rows).all():
            self._document.warn(f"{name} holds numbers that are not finite, which are left out")
        return values

    def _values(self, entry: Input, shape: Shape) -> Floats:
        return self._morphed(entry.source, entry.semantic, shape) if shape.targets else entry.values

    def _morph(self, source: Element, semantic: str, shape: Shape) -> Floats:
        """A source's values, mixed with the targets' if it is one of the <vertices>' inputs."""
        base = self._primitives.values(source, semantic)
        if self._vertex_source(shape.geometry, semantic) is not source:
            return base
        if len(base) * len(shape.targets) > limits.MORPHED_POINTS:
            raise self._document.surroundings.too_large(
                f"{limits.MORPHED_POINTS:,} points in a morph's targets"
            )
        mixed = base.copy()
        for geometry, weight in shape.targets:
            other = self._vertex_source(geometry, semantic)
            values = None if other is None else self._primitives.values(other, semantic)
            if values is not None and values.shape == base.shape:
                mixed += weight * (values if shape.relative else values - base)
            elif semantic == "POSITION":
                self._document.warn(
                    f"morph target {name_of(geometry)} does not match its base, and is left out"
                )
        return mixed

    def _vertex_source(self, geometry: Element, semantic: str) -> Element | None:
        vertices = geometry.find("mesh/vertices")
        return (
            None
            if vertices is None
            else self._sources.by_semantic(vertices, vertices.getparent()).get(semantic)
        )
