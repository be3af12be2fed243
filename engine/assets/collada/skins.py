"""A <skin>: which joints move each point, and which nodes those joints are."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.assets.collada.nodes import Node
from engine.assets.collada.sources import Sources
from engine.core.arrays import Floats, Ints

MAX_WEIGHTS = 8
NO_JOINT = -1  # COLLADA's name for the bind shape itself


@dataclass(frozen=True, eq=False)
class Skin:
    """Joints and weights for each row of a geometry's positions."""

    bind_shape: Floats  # [4, 4]
    joint_names: list[str]
    names_are_ids: bool
    inverse_binds: Floats  # [joints, 4, 4]
    joints: Ints  # [points, MAX_WEIGHTS]: rows of `joint_names`, or NO_JOINT
    weights: Floats  # [points, MAX_WEIGHTS], heaviest first, adding up to 1
    has_still_points: bool  # whether NO_JOINT has any weight


def read_skin(document: Document, sources: Sources, skin: Element) -> Skin | None:
    """None, and a warning, if it has no joints or weights to go by."""
    listed, weighing = skin.find("joints"), skin.find("vertex_weights")
    of_joints, of_weights = (
        {} if part is None else sources.by_semantic(part, skin) for part in (listed, weighing)
    )
    if not ({"JOINT", "INV_BIND_MATRIX"} <= of_joints.keys() and {"JOINT", "WEIGHT"} <= of_weights.keys()):
        document.warn(
            f"skin {skin.getparent().get('id')} lacks its joints or weights, so its mesh stays still"
        )
        return None
    with document.reading(skin.getparent()):
        names = sources.names(of_joints["JOINT"])
        inverse_binds = sources.numbers(of_joints["INV_BIND_MATRIX"], 16, indexed=True).reshape(-1, 4, 4)
        if len(inverse_binds) != len(names):
            raise ValueError(f"it has {len(names)} joint names and {len(inverse_binds)} matrices")
        counts, named, weighed = _influences(document, weighing)
        # The weights may list the joints in an order of their own.
        rows = {name: row for row, name in enumerate(names)}
        own_order = of_weights["JOINT"] is not of_joints["JOINT"]
        order = (
            [rows[name] for name in sources.names(of_weights["JOINT"])] if own_order else range(len(names))
        )
        shares = sources.numbers(of_weights["WEIGHT"], indexed=True)[:, 0]
        if ((named < NO_JOINT) | (named >= len(order)) | (weighed < 0) | (weighed >= len(shares))).any():
            raise ValueError("an index lies outside its joints or weights")
        joints, weights, dropped = _heaviest(counts, np.array([*order, NO_JOINT])[named], shares[weighed])
    if dropped:
        document.warn(f"only the {MAX_WEIGHTS} heaviest weights of each vertex are used")
    shape = skin.find("bind_shape_matrix")
    bind_shape = np.eye(4) if shape is None else document.numbers(shape, 16).reshape(4, 4)
    by_id = of_joints["JOINT"].find("IDREF_array") is not None
    return Skin(
        bind_shape, names, by_id, inverse_binds, joints, weights, bool(weights[joints == NO_JOINT].any())
    )


def _influences(document: Document, weighing: Element) -> tuple[Ints, Ints, Ints]:
    """How many each point has, and end to end, the index of each one's joint and of its weight."""
    offsets = {entry.get("semantic"): int(entry.get("offset", 0)) for entry in weighing.iterchildren("input")}
    if (counted := weighing.find("vcount")) is None or (listed := weighing.find("v")) is None:
        raise ValueError("it lacks <vcount> or <v>")
    counts, indices, width = (
        document.values(counted, int),
        document.values(listed, int),
        max(offsets.values()) + 1,
    )
    if ((counts < 0) | (counts > len(indices))).any() or counts.sum() * width != len(indices):
        raise ValueError("its weights do not match their counts")
    pairs = indices.reshape(-1, width)
    return counts, pairs[:, offsets["JOINT"]], pairs[:, offsets["WEIGHT"]]


def _heaviest(counts: Ints, joints: Ints, weights: Floats) -> tuple[Ints, Floats, bool]:
    """Each point's influences as rows, and whether any was dropped. A point with none follows no joint."""
    points = np.repeat(np.arange(len(counts)), counts)
    order = np.lexsort((-weights, points))
    ranks = np.arange(len(points)) - (np.cumsum(counts) - counts)[points]
    felt = weights[order] > 0
    kept = felt & (ranks < MAX_WEIGHTS)
    joint_rows = np.full((len(counts), MAX_WEIGHTS), NO_JOINT, np.int32)
    weight_rows = np.zeros((len(counts), MAX_WEIGHTS), np.float32)
    joint_rows[points[kept], ranks[kept]] = joints[order[kept]]
    weight_rows[points[kept], ranks[kept]] = weights[order[kept]]
    weight_rows[weight_rows[:, 0] == 0, 0] = 1
    return joint_rows, weight_rows / weight_rows.sum(axis=1, keepdims=True), bool((felt & ~kept).any())


class JointFinder:
    """Looks for a joint under the instance's <skeleton> roots, and then ever further from the instance."""

    def __init__(self, document: Document, nodes: list[Node]) -> None:
        self._document, self._nodes = document, nodes
        self._places: dict[object, list[int]] = {}  # by element, and by attribute and value
        for index, node in enumerate(nodes[1:], start=1):
            for key in (node.element, *((name, node.element.get(name)) for name in ("sid", "id", "name"))):
                self._places.setdefault(key, []).append(index)

    def find(self, skin: Skin, instance: Element, holder: int) -> list[int | None]:
        """The node of each joint, for the copy of `instance` that is in node `holder`."""
        around = list(self._lineage(holder))
        named = (self._document.find(root, root.text, "node") for root in instance.iterchildren("skeleton"))
        roots = [root for element in named if (root := self._first(element, around)) is not None]
        attributes = ("id", "sid", "name") if skin.names_are_ids else ("sid", "id", "name")
        searches = [(attribute, scopes) for scopes in (roots, around) for attribute in attributes]
        found = [
            next(
                filter(None, (self._first((attribute, name), scopes) for attribute, scopes in searches)), None
            )
            for name in skin.joint_names
        ]
        if missing := [name for name, node in zip(skin.joint_names, found, strict=True) if node is None]:
            self._document.warn(f"the scene lacks these joints, so they stay still: {', '.join(missing)}")
        return found

    def _lineage(self, node: int) -> Iterator[int]:
        while node >= 0:
            yield node
            node = self._nodes[node].parent

    def _first(self, key: object, scopes: list[int]) -> int | None:
        places = self._places.get(key, [])
        for scope in scopes if places else ():
            if (at := bisect_left(places, scope)) < len(places) and places[at] < self._nodes[scope].end:
                return places[at]
        return None
