"""Gathers the nodes that skins and moving meshes depend on into one palette."""

from functools import cache, cached_property

import numpy as np
from lxml.etree import _Element as Element

from engine.assets import limits
from engine.assets.collada.clips import Take
from engine.assets.collada.document import Document
from engine.assets.collada.nodes import SCENE, Node
from engine.assets.collada.skeleton import Row, bake_skeleton
from engine.assets.collada.skins import JointFinder, Skin
from engine.assets.model import Clip, Skeleton
from engine.core.arrays import Floats, Ints


class Rigging:
    """Hands out palette rows as meshes are placed. A rigid mesh that moves is a skin with one joint."""

    def __init__(self, document: Document, nodes: list[Node], takes: list[Take]) -> None:
        self._document, self._nodes, self._takes = document, nodes, takes
        self._rows: dict[Row, int] = {}
        self._skin_joints: set[Element | str] = set()
        self._joints_bound = 0
        self._carriage = cache(self._carriage_of)
        self._animated = {element for take in takes for element in take.by_node}
        self._carriers = [SCENE]  # for each node, the nearest one at or above it that moves
        for index, node in enumerate(nodes[1:], start=1):
            self._carriers.append(index if node.element in self._animated else self._carriers[node.parent])

    def rigid(self, node: int) -> tuple[int, Floats]:
        """The row that moves a mesh along with `node`, and the matrix that places the mesh for that row."""
        carrier = self._carriers[node]
        row, is_flat = self._carriage(carrier)
        if not is_flat:
            return row, self._nodes[node].world
        matrix = np.eye(4)
        while node != carrier:
            matrix, node = self._nodes[node].local @ matrix, self._nodes[node].parent
        return row, matrix

    def skin_rows(self, skin: Skin, instance: Element, holder: int, upright: Floats) -> tuple[Ints, Floats]:
        """The row of each of the skin's joints, and last of NO_JOINT; and the matrix that places the mesh for them.

        `upright` turns the mesh's space into ours.
        """
        self._joints_bound += len(skin.joint_names)
        if self._joints_bound > limits.SKIN_JOINTS:
            raise self._document.surroundings.too_large(
                f"{limits.SKIN_JOINTS:,} joints, counted once for each skin"
            )
        found, binds = self._finder.find(skin, instance, holder), skin.inverse_binds @ np.linalg.inv(upright)
        rows = []
        for name, node, inverse_bind in zip(skin.joint_names, found, binds, strict=True):
            self._skin_joints.add(name if node is None else self._nodes[node].element)
            rows.append(self.rigid(SCENE)[0] if node is None else self._row(node, inverse_bind))
        rows.append(self.rigid(SCENE)[0] if skin.has_still_points else 0)
        place = upright
        if self._document.file_of(instance).habits.binds_in_parent:
            place = self._parent_when_bound(holder, found, binds, upright)
        return np.array(rows, np.uint16), place @ skin.bind_shape

    def finish(self) -> tuple[Skeleton, tuple[Clip, ...]]:
        """The skeleton of all rows handed out, and the clips that move it. With none, that of the joints."""
        if not self._rows:
            for index, node in enumerate(self._nodes):
                if node.element in self._animated or node.element.get("type") == "JOINT":
                    self._carriage(index)
        if not self._rows:
            self._carriage(SCENE)
        return bake_skeleton(
            self._document, self._nodes, list(self._rows), self._takes, len(self._skin_joints)
        )

    @cached_property
    def _finder(self) -> JointFinder:
        return JointFinder(self._document, self._nodes)

    def _parent_when_bound(
        self, holder: int, joints: list[int | None], binds: Floats, upright: Floats
    ) -> Floats:
        """Where a node's parent stood when its skin was bound, going by how far a joint has moved since."""
        parent = max(self._nodes[holder].parent, SCENE)
        moves = (
            self._nodes[at].world @ bind for at, bind in zip(joints, binds, strict=True) if at is not None
        )
        move = next(moves, np.eye(4))
        if self._carriers[parent] != SCENE:  # a node that moves is written as at the last frame
            return np.linalg.pinv(move) @ self._nodes[parent].world
        if (
            parent != SCENE
            and move[:3, :3].diagonal().min() < 0.5
            and np.allclose(move, move.round(), atol=1e-4)
        ):
            self._document.warn(
                "a skin is turned away from its joints: export with Blender's own forward and up"
            )
        return upright if parent == SCENE else self._nodes[parent].world

    def _carriage_of(self, node: int) -> tuple[int, bool]:
        """A node written with a scale of 0 has no inverse, so its meshes stay in its own space."""
        world = self._nodes[node].world
        is_flat = bool(np.linalg.matrix_rank(world[:3, :3]) < 3)
        return self._row(node, np.eye(4) if is_flat else np.linalg.inv(world)), is_flat

    def _row(self, node: int, inverse_bind: Floats) -> int:
        row = self._rows.setdefault((node, inverse_bind[:3].astype(np.float32).tobytes()), len(self._rows))
        if row >= limits.PALETTE_ROWS:
            cause = f"has more than {limits.PALETTE_ROWS:,} joints and moving parts"
            raise self._document.refusal(self._nodes[node].element, cause, "Use a simpler rig")
        return row
