"""Walks a COLLADA scene, places every mesh in it, and joins those that share a material."""

from dataclasses import replace

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.channels import read_channels
from engine.assets.collada.clips import read_takes
from engine.assets.collada.controllers import warn_of_unused_morphs
from engine.assets.collada.document import Document
from engine.assets.collada.instances import Instances, Piece
from engine.assets.collada.nodes import Tree
from engine.assets.collada.placing import conversion
from engine.assets.collada.rigging import Rigging
from engine.assets.collada.skins import MAX_WEIGHTS, Skin
from engine.assets.collada.sources import Sources
from engine.assets.meshes import parts_of, transformed
from engine.assets.model import Mesh, Model
from engine.assets.surroundings import Surroundings

Places = list[tuple[int, Element]]  # the node and the instance of each copy


def read_collada(surroundings: Surroundings) -> Model:
    """The model in a .dae file. Its warnings are left with `surroundings`."""
    document = Document(surroundings)
    with document.reading(document.root):
        tree, sources = Tree(document), Sources(document)
        copies = _copies(document, tree, Instances(document, sources))
        warn_of_unused_morphs(document, sources, {piece.shape for piece in copies})
        channels, last_key = read_channels(document, sources)
        takes = read_takes(document, channels)
        has_joints = any(node.element.get("type") == "JOINT" for node in tree.nodes)
        is_bare_rig = not copies and (last_key is not None or has_joints)
        if is_bare_rig:
            document.warn("there is no mesh, only a skeleton or its animation")
        is_rigged = takes or is_bare_rig or any(piece.skin for piece in copies)
        rigging = Rigging(document, tree.nodes, takes) if is_rigged else None
        placed = [(piece.material, _placed(piece, places, tree, rigging)) for piece, places in copies.items()]
        skeleton, clips = rigging.finish() if rigging else (None, ())
    return Model(parts_of(placed, 3), (), skeleton, clips, parts_of(placed, 2), max(last_key or 0.0, 0.0))


def _copies(document: Document, tree: Tree, instances: Instances) -> dict[Piece, Places]:
    copies: dict[Piece, Places] = {}
    triangles = meshes = 0
    for index, node in enumerate(tree.nodes):
        for instance, piece in instances.pieces_in(node.element):
            copies.setdefault(piece, []).append((index, instance))
            triangles, meshes = triangles + len(piece.surface.mesh.triangles), meshes + 1
        document.surroundings.check_size(triangles, meshes)
    return copies


def _placed(piece: Piece, places: Places, tree: Tree, rigging: Rigging | None) -> Mesh:
    """All the copies of a piece, as one mesh."""
    if rigging and piece.skin:
        return _skinned(piece, piece.skin, places, tree, rigging)
    rows, matrices = [], []
    for node, _ in places:
        row, matrix = rigging.rigid(node) if rigging else (0, tree.nodes[node].world)
        rescale = tree.rescale(piece.shape.geometry, tree.nodes[node].element)
        rows.append(row)
        matrices.append(matrix if rescale is None else matrix @ rescale)
    mesh = transformed(piece.surface.mesh, np.array(matrices))
    if not rigging:
        return mesh
    shape, joints = (
        (len(mesh.positions), MAX_WEIGHTS),
        np.repeat(np.array(rows, np.uint16), len(piece.surface.points)),
    )
    weights = np.broadcast_to(np.eye(1, MAX_WEIGHTS, dtype=np.float32), shape)
    return replace(mesh, joints=np.broadcast_to(joints[:, None], shape), weights=weights)


def _skinned(piece: Piece, skin: Skin, places: Places, tree: Tree, rigging: Rigging) -> Mesh:
    """A skinned mesh goes where its joints take it, whatever node holds it."""
    upright, points = conversion(tree.space_of(piece.shape.geometry)), piece.surface.points
    bound = [rigging.skin_rows(skin, instance, node, upright) for node, instance in places]
    rows, matrices = map(np.array, zip(*bound, strict=True))
    mesh = replace(piece.surface.mesh, weights=skin.weights[points])
    mesh = transformed(mesh, matrices)
    return replace(mesh, joints=rows[:, skin.joints[points]].reshape(-1, MAX_WEIGHTS))
