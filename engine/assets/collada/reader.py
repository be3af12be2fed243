"""Walks a COLLADA scene, places every mesh in it, and joins those that share a material."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from collada.geometry import Geometry
from lxml.etree import _Element as Element

from engine.assets.collada.clips import read_takes
from engine.assets.collada.document import Document
from engine.assets.collada.geometry import Surface, load_geometry, read_surface
from engine.assets.collada.materials import STAND_IN, read_material, register_images
from engine.assets.collada.nodes import read_nodes
from engine.assets.collada.rigging import SCENE, Rigging
from engine.assets.collada.skins import MAX_WEIGHTS, controlled_geometry, read_skin
from engine.assets.meshes import joined, transformed
from engine.assets.model import Material, Mesh, Model, Part
from engine.core.arrays import Ints

MAX_TRIANGLES = 2_000_000  # with every instance expanded
MAX_SURFACES = 100_000  # primitives, likewise


def read_collada(contents: bytes, path: Path) -> Model:
    """The model in a .dae file's contents. Its maps are paths as the file spells them."""
    document = Document(contents, path)
    with document.reading(document.root), np.errstate(all="ignore"):
        model = _Reader(document).read()
        arrays = [array for part in model.parts for array in (part.mesh.positions, part.mesh.normals)]
        arrays += [part.mesh.weights for part in model.parts if part.mesh.weights is not None]
        arrays += [array for clip in model.clips for array in (clip.times, clip.poses)]
        arrays += [model.skeleton.rest, model.skeleton.inverse_binds] if model.skeleton else []
        if not all(np.isfinite(array).all() for array in arrays):
            raise ValueError("its numbers are too large")
    return model


class _Reader:
    """Reads each geometry, material and skin once, however often the scene uses it."""

    def __init__(self, document: Document) -> None:
        register_images(document)
        self.document = document
        self.nodes = read_nodes(document)
        takes = read_takes(document)
        self.rigging = Rigging(document, self.nodes, takes)
        self.rigged = bool(takes) or document.root.find("library_controllers/controller/skin") is not None
        self.geometry = cache(partial(load_geometry, document))
        self.surface = cache(partial(read_surface, document))
        self.material = cache(partial(read_material, document))
        self.skin = cache(partial(read_skin, document))
        self.skin_rows: dict[Element, Ints] = {}
        self.two_sided = cache(partial(replace, two_sided=True))

    def read(self) -> Model:
        by_material: dict[Material, list[Mesh]] = {}
        triangles = 0
        for surfaces, (material, mesh) in enumerate(self._placed_meshes(), start=1):
            by_material.setdefault(material, []).append(mesh)
            triangles += len(mesh.triangles)
            if triangles > MAX_TRIANGLES or surfaces > MAX_SURFACES:
                cause = f"has more than {MAX_TRIANGLES:,} triangles or {MAX_SURFACES:,} meshes"
                raise self.document.refusal(self.nodes[SCENE].element, cause, "Use a simpler model")
        if not by_material:
            cure = "Export it with a mesh selected, and with everything in one file"
            raise self.document.refusal(self.nodes[SCENE].element, "has no triangles in its scene", cure)
        parts = tuple(Part(joined(meshes), material) for material, meshes in by_material.items())
        skeleton, clips = self.rigging.finish() if self.rigged else (None, ())
        return Model(parts, tuple(dict.fromkeys(self.document.warnings)), skeleton, clips)

    def _placed_meshes(self) -> Iterator[tuple[Material, Mesh]]:
        for index, node in enumerate(self.nodes):
            for instance in node.element.iterchildren("instance_geometry", "instance_controller"):
                source = self.document.follow(instance, "url", instance.tag.removeprefix("instance_"))
                if source is None:
                    continue
                geometry = source if source.tag == "geometry" else controlled_geometry(self.document, source)
                if geometry is None:
                    continue
                if source.find("skin") is None:
                    yield from self._rigid(instance, geometry, index)
                else:
                    yield from self._skinned(instance, geometry, source)

    def _rigid(self, instance: Element, geometry: Element, node: int) -> Iterator[tuple[Material, Mesh]]:
        for material, surface in self._surfaces(instance, self.geometry(geometry)):
            mesh = transformed(surface.mesh, self.nodes[node].world)
            if self.rigged:
                shape = (len(mesh.positions), MAX_WEIGHTS)
                joints = np.broadcast_to(self.rigging.rigid_row(node), shape)
                mesh = replace(mesh, joints=joints, weights=np.broadcast_to(np.eye(1, MAX_WEIGHTS), shape))
            yield material, mesh

    def _skinned(
        self, instance: Element, geometry: Element, controller: Element
    ) -> Iterator[tuple[Material, Mesh]]:
        """A skinned mesh goes where its joints take it, whatever node holds it."""
        loaded = self.geometry(geometry)
        skin = self.skin(controller, geometry)
        if instance not in self.skin_rows:
            self.skin_rows[instance] = self.rigging.skin_rows(skin, instance)
        rows = self.skin_rows[instance]
        for material, surface in self._surfaces(instance, loaded):
            if surface.points.max() >= len(rows):
                raise self.document.refusal(controller, "has a skin with fewer vertices than its mesh")
            mesh = transformed(surface.mesh, self.nodes[SCENE].world @ skin.bind_shape)
            yield material, replace(mesh, joints=rows[surface.points], weights=skin.weights[surface.points])

    def _surfaces(self, instance: Element, geometry: Geometry) -> Iterator[tuple[Material, Surface]]:
        bindings = {binding.get("symbol"): binding for binding in instance.iter("instance_material")}
        for primitive in geometry.primitives:
            source, uv_set = self.document.find(primitive.material, "material"), None
            if (binding := bindings.get(primitive.material)) is not None:
                source = self.document.follow(binding, "target", "material")
                uv_set = next((entry.get("input_set") for entry in binding.iter("bind_vertex_input")), None)
            material = STAND_IN if source is None else self.material(source)
            if len((surface := self.surface(primitive, uv_set)).mesh.triangles):
                yield self.two_sided(material) if geometry.double_sided else material, surface
