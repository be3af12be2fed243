"""Gathers the nodes that skins and moving meshes depend on into one skeleton, with one palette."""

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.clips import Take, bake_clips, poses_of
from engine.assets.collada.document import Document
from engine.assets.collada.nodes import Node
from engine.assets.collada.skins import NO_JOINT, Skin, find_joints
from engine.assets.model import Clip, Skeleton
from engine.core.arrays import Floats, Ints

MAX_PALETTE_ROWS = 4096
SCENE = 0


class Rigging:
    """Hands out palette rows as meshes are placed. A rigid mesh that moves is a skin with one joint."""

    def __init__(self, document: Document, nodes: list[Node], takes: list[Take]) -> None:
        self._document, self._nodes, self._takes = document, nodes, takes
        self._rows: dict[tuple[int, bytes], int] = {}  # by node and inverse bind matrix
        self._skin_joints: set[int | str] = set()
        animated = {channel.transform.getparent() for take in takes for channel in take.channels}
        self._carriers = [SCENE]  # for each node, the nearest one at or above it that moves
        for index, node in enumerate(nodes[1:], start=1):
            self._carriers.append(index if node.element in animated else self._carriers[node.parent])

    def rigid_row(self, node: int) -> int:
        """The row that moves a mesh along with `node`, once the mesh is placed as the node is written."""
        carrier = self._carriers[node]
        world = self._nodes[carrier].world
        if np.linalg.matrix_rank(world[:3, :3]) < 3:
            element = self._nodes[carrier].element
            raise self._document.refusal(element, "has a moving node with a scale of 0", "Scale it up")
        return self._row(carrier, np.linalg.inv(world))

    def skin_rows(self, skin: Skin, instance: Element) -> Ints:
        """The rows `[points, MAX_WEIGHTS]` that move a skinned mesh, once it is in metres with y up."""
        to_file_space = np.linalg.inv(self._nodes[SCENE].world)
        found = find_joints(self._document, skin, instance, self._nodes)
        rows = []
        for name, node, inverse_bind in zip(skin.joint_names, found, skin.inverse_binds, strict=True):
            self._skin_joints.add(name if node is None else node)
            rows.append(
                self.rigid_row(SCENE) if node is None else self._row(node, inverse_bind @ to_file_space)
            )
        needs_still_row = ((skin.joints == NO_JOINT) & (skin.weights > 0)).any()
        rows.append(self.rigid_row(SCENE) if needs_still_row else 0)  # NO_JOINT indexes this, the last
        return np.array(rows)[skin.joints]

    def _row(self, node: int, inverse_bind: Floats) -> int:
        row = self._rows.setdefault((node, inverse_bind[:3].astype(np.float32).tobytes()), len(self._rows))
        if row >= MAX_PALETTE_ROWS:
            cause = f"has more than {MAX_PALETTE_ROWS:,} joints and moving parts"
            raise self._document.refusal(self._nodes[node].element, cause, "Use a simpler rig")
        return row

    def finish(self) -> tuple[Skeleton, tuple[Clip, ...]]:
        """The skeleton of all rows handed out, with their ancestors, and the clips that move it."""
        needed = {node for node, _ in self._rows}
        for index in range(len(self._nodes) - 1, SCENE, -1):
            parent = self._nodes[index].parent
            if index in needed and (parent != SCENE or (self._nodes[SCENE].local != np.eye(4)).any()):
                needed.add(parent)
        joint_of = {node: joint for joint, node in enumerate(sorted(needed))}
        joints = [self._nodes[node] for node in joint_of]
        skeleton = Skeleton(
            names=tuple(joint.name for joint in joints),
            parents=np.array([joint_of.get(joint.parent, -1) for joint in joints], np.int32),
            rest=np.array([poses_of(self._document, joint, joint.local) for joint in joints], np.float32),
            palette_joints=np.array([joint_of[node] for node, _ in self._rows], np.int32),
            inverse_binds=np.stack([np.frombuffer(bind, np.float32).reshape(3, 4) for _, bind in self._rows]),
            skin_joint_count=len(self._skin_joints),
        )
        return skeleton, bake_clips(self._document, self._takes, joints, skeleton.rest)
