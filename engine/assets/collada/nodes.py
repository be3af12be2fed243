"""The visual scene as a flat list of nodes, with every <instance_node> expanded."""

from dataclasses import dataclass

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.assets.transforms import normalised, rotation_matrices, turn_about
from engine.core.arrays import Floats

MAX_NODES = 100_000
MAX_DEPTH = 500
TRANSFORM_SIZES = {"matrix": 16, "translate": 3, "rotate": 4, "scale": 3, "lookat": 9}
_TURNS_UPRIGHT = {"X_UP": ((0, 0, 1), 90), "Y_UP": ((0, 1, 0), 0), "Z_UP": ((1, 0, 0), -90)}


@dataclass(frozen=True)
class Node:
    """One place in the scene. Node 0 is the scene itself, which turns the file's space into ours."""

    element: Element
    parent: int
    depth: int
    local: Floats  # [4, 4], as written
    world: Floats  # [4, 4], into metres with y up

    @property
    def name(self) -> str:
        """What its author called it."""
        return self.element.get("name") or self.element.get("sid") or self.element.get("id", "")


def read_nodes(document: Document) -> list[Node]:
    """The nodes of the file's scene, parents first."""
    instance = document.root.find("scene/instance_visual_scene")
    scene = None if instance is None else document.follow(instance, "url", "visual_scene")
    if scene is None and (scene := document.root.find("library_visual_scenes/visual_scene")) is None:
        raise document.refusal(document.root, "has no <visual_scene>")
    correction = _to_metres_y_up(document)
    nodes = [Node(scene, -1, 0, correction, correction)]
    locals_: dict[Element, Floats] = {}
    for index, parent in enumerate(nodes):  # the list grows as it is walked
        for child in parent.element.iterchildren("node", "instance_node"):
            element = child if child.tag == "node" else document.follow(child, "url", "node")
            if element is None:
                continue
            if len(nodes) >= MAX_NODES or parent.depth >= MAX_DEPTH:
                cause = f"has more than {MAX_NODES:,} nodes or {MAX_DEPTH} levels, or a node inside itself"
                raise document.refusal(child, cause, "Flatten the scene, and export it again")
            if element not in locals_:
                locals_[element] = _local_matrix(document, element)
            local = locals_[element]
            nodes.append(Node(element, index, parent.depth + 1, local, parent.world @ local))
    return nodes


def transform_elements(document: Document, node: Element) -> list[tuple[Element, Floats]]:
    """A node's transforms with their values, outermost first."""
    if (skew := node.find("skew")) is not None:
        raise document.refusal(skew, "uses <skew>, which is not supported", "Export with matrices baked")
    elements = node.iterchildren(*TRANSFORM_SIZES)
    return [(element, document.numbers(element, TRANSFORM_SIZES[element.tag])) for element in elements]


def transform_matrices(tag: str, values: Floats) -> Floats:
    """The matrices `[..., 4, 4]` of one kind of transform element, from its values `[..., size]`."""
    if tag == "matrix":
        return values.reshape(*values.shape[:-1], 4, 4)
    matrices = np.tile(np.eye(4), (*values.shape[:-1], 1, 1))
    if tag == "translate":
        matrices[..., :3, 3] = values
    elif tag == "scale":
        matrices[..., :3, :3] *= values[..., None]
    elif tag == "rotate":
        matrices[..., :3, :3] = rotation_matrices(turn_about(values[..., :3], values[..., 3]))
    else:
        eye, target, up = np.split(values, 3, axis=-1)
        back = normalised(eye - target)
        right = normalised(np.cross(up, back))
        matrices[..., :3, :] = np.stack((right, np.cross(back, right), back, eye), axis=-1)
    return matrices


def _local_matrix(document: Document, node: Element) -> Floats:
    matrix = np.eye(4)
    for element, values in transform_elements(document, node):
        matrix = matrix @ transform_matrices(element.tag, values)
    return matrix


def _to_metres_y_up(document: Document) -> Floats:
    metres, up_axis = 1.0, (document.root.findtext("asset/up_axis") or "Y_UP").strip().upper()
    if up_axis not in _TURNS_UPRIGHT:
        raise document.refusal(document.root, f"has the up axis {up_axis!r}", "Use X_UP, Y_UP or Z_UP")
    if (unit := document.root.find("asset/unit")) is not None:
        with document.reading(unit):
            metres = float(unit.get("meter", "1").replace(",", "."))
            if not 1e-12 < metres < 1e12:
                raise ValueError(f"a unit cannot be {metres} metres")
    matrix = np.eye(4)
    matrix[:3, :3] = rotation_matrices(turn_about(*_TURNS_UPRIGHT[up_axis])).round() * metres
    return matrix
