"""A <controller>'s skin: which joints move each point, and which nodes those joints are."""

from dataclasses import dataclass

import numpy as np
from collada.controller import Controller
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.assets.collada.nodes import Node
from engine.core.arrays import Floats, Ints

MAX_WEIGHTS = 8
NO_JOINT = -1  # COLLADA's name for the bind shape itself


@dataclass(frozen=True)
class Skin:
    """Joints and weights for each row of a geometry's positions."""

    bind_shape: Floats  # [4, 4]
    joint_names: list[str]
    names_are_ids: bool
    inverse_binds: Floats  # [joints, 4, 4]
    joints: Ints  # [points, MAX_WEIGHTS]: rows of `joint_names`, or NO_JOINT
    weights: Floats  # [points, MAX_WEIGHTS], heaviest first, adding up to 1


def controlled_geometry(document: Document, controller: Element) -> Element | None:
    """The <geometry> under a skin, a morph, or a skin on a morph."""
    source: Element | None = controller
    for kind in ("skin", "morph"):
        if source is not None and (deformer := source.find(kind)) is not None:
            if kind == "morph":
                document.warn("morph targets are not applied: the base shape is drawn")
            source = document.follow(deformer, "source", "geometry", "controller")
    if source is not None and source.tag != "geometry":
        raise document.refusal(
            controller, "has a controller that is not a skin, a morph or a skin on a morph"
        )
    return source


def read_skin(document: Document, controller: Element, geometry: Element) -> Skin:
    """The controller's skin. Its `geometry` must have been loaded."""
    with document.reading(controller):
        controller.find("skin").set("source", f"#{geometry.get('id')}")  # pycollada cannot see past a morph
        skin = Controller.load(document.pycollada, {}, controller)
        names = skin.sourcebyid[skin.joint_source]
        joint_names = names.data.ravel().tolist()
        pairs = skin.vertex_weight_index.reshape(-1, skin.nindices)[:, skin.offsets]
        if len(pairs) != skin.vcounts.sum() or (pairs < (NO_JOINT, 0)).any():
            raise ValueError("its weights do not match their counts")
        # The weights may list the joints in an order of their own.
        rows = {name: row for row, name in enumerate(joint_names)}
        listed = np.array([*(rows[name] for name in skin.weight_joints.data.ravel()), NO_JOINT])
        joints, weights = _heaviest(skin.vcounts, listed[pairs[:, 0]], skin.weights.data[pairs[:, 1], 0])
    if skin.vcounts.max() > MAX_WEIGHTS:
        document.warn(f"only the {MAX_WEIGHTS} heaviest weights of each vertex are used")
    inverse_binds = skin.sourcebyid[skin.joint_matrix_source].data.reshape(-1, 4, 4)
    by_id = names.xmlnode.find("IDREF_array") is not None
    return Skin(skin.bind_shape_matrix.astype(float), joint_names, by_id, inverse_binds, joints, weights)


def find_joints(document: Document, skin: Skin, instance: Element, nodes: list[Node]) -> list[int | None]:
    """The node of each of the skin's joints: under the instance's <skeleton> roots, or else anywhere."""
    roots = {document.find(skeleton.text, "node") for skeleton in instance.iterchildren("skeleton")}
    under_roots: set[int] = set()
    for index, node in enumerate(nodes):
        if node.element in roots or node.parent in under_roots:
            under_roots.add(index)
    known: dict[str, int] = {}
    for scope in (sorted(under_roots), range(1, len(nodes))):
        for attribute in ("id", "sid", "name") if skin.names_are_ids else ("sid", "id", "name"):
            for index in scope:
                known.setdefault(nodes[index].element.get(attribute), index)
    if missing := [name for name in skin.joint_names if name not in known]:
        document.warn(f"the scene lacks the joints {', '.join(missing)}, so they stay still")
    return [known.get(name) for name in skin.joint_names]


def _heaviest(counts: Ints, joints: Ints, weights: Floats) -> tuple[Ints, Floats]:
    """Each point's influences, given end to end, as rows. A point with none follows no joint."""
    points = np.repeat(np.arange(len(counts)), counts)
    order = np.lexsort((-weights, points))
    ranks = np.arange(len(points)) - (np.cumsum(counts) - counts)[points]
    kept = (ranks < MAX_WEIGHTS) & (weights[order] > 0)
    joint_rows, weight_rows = (
        np.full((len(counts), MAX_WEIGHTS), NO_JOINT),
        np.zeros((len(counts), MAX_WEIGHTS)),
    )
    joint_rows[points[kept], ranks[kept]] = joints[order[kept]]
    weight_rows[points[kept], ranks[kept]] = weights[order[kept]]
    weight_rows[weight_rows[:, 0] == 0, 0] = 1
    return joint_rows, weight_rows / weight_rows.sum(axis=1, keepdims=True)
