"""A palette's nodes and their ancestors as a `Skeleton`, and each take as whole poses of it."""

import numpy as np

from engine.assets import limits
from engine.assets.collada.clips import Take
from engine.assets.collada.document import Document, name_of
from engine.assets.collada.nodes import SCENE, Node
from engine.assets.model import Clip, Skeleton
from engine.assets.transforms import decompose, normalised, solid_axes
from engine.core.arrays import Bools, Floats

Row = tuple[int, bytes]  # a node, and three float32 rows of an inverse bind matrix
_SHEAR_NOTICED = 0.01


def bake_skeleton(
    document: Document, nodes: list[Node], rows: list[Row], takes: list[Take], skin_joint_count: int
) -> tuple[Skeleton, tuple[Clip, ...]]:
    """A pose holds no shear, so a sheared node becomes two joints: one that stretches, and one turned within it."""
    names: list[str] = []
    parents, matrices = [], []
    outer: dict[int, int] = {}  # each node's first joint, and its last
    inner: dict[int, int] = {}
    unturn: dict[int, Floats] = {}
    chosen = _with_ancestors(nodes, {node for node, _ in rows})
    for index, sheared in zip(
        chosen, _are_sheared(np.array([nodes[at].local for at in chosen])), strict=True
    ):
        node, turn = nodes[index], _stretch_axes(nodes[index].local) if sheared else np.eye(4)
        outer[index], inner[index], unturn[index] = len(names), len(names) + int(sheared), turn.T
        names += [f"{name_of(node.element)} (stretch)"] * int(sheared) + [name_of(node.element)]
        parents += [inner.get(node.parent, -1)] + [outer[index]] * int(sheared)
        matrices += [node.local @ turn.T] + [turn] * int(sheared)
    skeleton = Skeleton(
        names=tuple(names),
        parents=np.array(parents, np.int32),
        rest=decompose(np.array(matrices)).astype(np.float32),
        palette_joints=np.array([inner[node] for node, _ in rows], np.int32),
        inverse_binds=np.stack([np.frombuffer(bind, np.float32).reshape(3, 4) for _, bind in rows]),
        skin_joint_count=skin_joint_count,
    )
    if sum(len(take.times) for take in takes) * len(names) > limits.JOINT_POSES:
        cause = f"has more than {limits.JOINT_POSES:,} keys, counted once for each joint"
        raise document.refusal(document.root, cause, "Export fewer or shorter clips")
    clips = []
    for take in takes:
        poses = np.tile(skeleton.rest, (len(take.times), 1, 1))
        for index in chosen:
            if nodes[index].element in take.by_node:
                moved = take.matrices(document, nodes[index]) @ unturn[index]
                poses[:, outer[index]] = decompose(moved)
                if _are_sheared(moved).any():
                    document.warn(f"the changing shear of node {name_of(nodes[index].element)} is left out")
        clips.append(
            Clip(take.name, np.maximum(take.times - take.start, 0).astype(np.float32), poses, take.start)
        )
    return skeleton, tuple(clips)


def _with_ancestors(nodes: list[Node], needed: set[int]) -> list[int]:
    """Level by level. The scene is left out if it moves nothing."""
    scene_moves = (nodes[SCENE].local != np.eye(4)).any()
    for index in range(len(nodes) - 1, SCENE, -1):
        if index in needed and (nodes[index].parent != SCENE or scene_moves):
            needed.add(nodes[index].parent)
    return sorted(needed, key=lambda index: (nodes[index].depth, index))


def _are_sheared(matrices: Floats) -> Bools:
    """Whether the axes of each of `[n, 4, 4]` are not at right angles."""
    axes = normalised(solid_axes(matrices).swapaxes(1, 2))
    return np.abs(np.sum(axes * np.roll(axes, 1, axis=1), axis=2)).max(axis=1) > _SHEAR_NOTICED


def _stretch_axes(matrix: Floats) -> Floats:
    """The rotation `[4, 4]` whose rows are the directions along which a matrix stretches."""
    turn = np.eye(4)
    turn[:3, :3] = np.linalg.svd(matrix[:3, :3])[2]
    turn[0] *= np.sign(np.linalg.det(turn))
    return turn
