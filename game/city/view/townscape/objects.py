"""Models of the things that people can move or break, from the same kit as the city."""

from dataclasses import replace
from functools import cache

import numpy as np

from engine.assets.model import Material, Mesh, Model, Part
from engine.scene.outdoors.chunk import MIDDLE, NEAR
from game.city.view.townscape.kit import city_kit
from game.city.view.townscape.layers import materials

GLASS = Material("glass", gloss=1.0, opacity=0.35)
_IS_GLASS = 255  # as a vertex's `mirror`


@cache
def object_model(name: str, detailed: bool = True) -> Model:
    """One of the forge's `city.objects`, such as `jar`. It has a part for each layer, and one for its glass."""
    vertices, triangles = city_kit().shape(name, NEAR if detailed else MIDDLE)
    colours = np.minimum(vertices["tint"] / 128 * (0.5 + vertices["openness"][:, None] / 510), 1)
    kinds = np.where(vertices["mirror"] == _IS_GLASS, -1, vertices["layer"].astype(int))[triangles[:, 0]]
    parts = []
    for kind in np.unique(kinds).tolist():
        used, corners = np.unique(triangles[kinds == kind], return_inverse=True)
        columns = vertices["position"], vertices["normal"] / 127, vertices["uv"], colours
        positions, normals, uvs, tints = (np.ascontiguousarray(each[used], np.float32) for each in columns)
        mesh = Mesh(positions, normals, uvs, corners.reshape(-1, 3).astype(np.uint32), tints)
        parts.append(Part(mesh, GLASS if kind < 0 else _material(kind)))
    return Model(tuple(parts))


@cache
def _material(layer: int) -> Material:
    return replace(materials()[layer], normal_map=None)  # too faint to see on things so small
