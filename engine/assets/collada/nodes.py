"""The visual scene as a flat list of nodes, with every <instance_node> expanded."""

from dataclasses import dataclass
from functools import cache, partial

from lxml import etree
from lxml.etree import _Element as Element

from engine.assets import limits
from engine.assets.collada.document import Document
from engine.assets.collada.placing import OUR_SPACE, Space, bone_tail, conversion, local_matrix, space_within
from engine.core.arrays import Floats

SCENE = 0


@dataclass
class Node:
    """One place in the scene. Node 0 is the scene itself, which turns the file's space into ours."""

    element: Element
    parent: int
    depth: int
    adapter: Floats | None  # [4, 4], into its parent's unit, up axis and origin, where they are not its own
    local: Floats  # [4, 4], as written, and adapted
    world: Floats  # [4, 4], into metres with y up
    end: int = 0  # the index after its last descendant's


class Tree:
    """`nodes` holds each node just before its descendants."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._children, self._local = cache(self._children_of), cache(partial(local_matrix, document))
        self._tail = cache(partial(bone_tail, document))
        self._spaces: dict[Element | None, Space] = {None: OUR_SPACE}
        scene = self._scene()
        upright = conversion(self.space_of(scene))
        self.nodes = [Node(scene, -1, 0, None, upright, upright)]
        waiting = [(SCENE, child) for child in self._children(scene)]
        while waiting:
            self._add(*waiting.pop())
            waiting += [(len(self.nodes) - 1, child) for child in self._children(self.nodes[-1].element)]
            if len(self.nodes) + len(waiting) > limits.NODES or self.nodes[-1].depth > limits.DEPTH:
                cause = (
                    f"has more than {limits.NODES:,} nodes or {limits.DEPTH} levels, or a node inside itself"
                )
                raise document.refusal(
                    self.nodes[-1].element, cause, "Flatten the scene, and export it again"
                )
        for index, node in reversed(list(enumerate(self.nodes))):
            node.end = max(node.end, index + 1)
            if index != SCENE:
                self.nodes[node.parent].end = max(self.nodes[node.parent].end, node.end)

    def rescale(self, inner: Element, outer: Element) -> Floats | None:
        """The matrix from one element's unit and up axis to another's, or None if they are the same."""
        spaces = self.space_of(inner), self.space_of(outer)
        return None if spaces[0] == spaces[1] else conversion(*spaces)

    def _add(self, parent: int, element: Element) -> None:
        above = self.nodes[parent]
        adapter, local = self.rescale(element, above.element), self._local(element)
        is_carried = above.element.get("type") == "JOINT" and element.get("type") != "JOINT"
        if is_carried and adapter is None and self._document.file_of(element).habits.hangs_on_tails:
            adapter = self._tail(above.element)
        local = local if adapter is None else adapter @ local
        self.nodes.append(Node(element, parent, above.depth + 1, adapter, local, above.world @ local))

    def _scene(self) -> Element:
        root = self._document.root
        instance = root.find("scene/instance_visual_scene")
        scene = None if instance is None else self._document.follow(instance, "url", "visual_scene")
        if scene is None and (scene := root.find("library_visual_scenes/visual_scene")) is None:
            self._document.warn("there is no <visual_scene>, so each geometry is shown where it lies")
            node = etree.SubElement(scene := etree.SubElement(root, "visual_scene"), "node")
            for geometry in root.iterfind("library_geometries/geometry[@id]"):
                etree.SubElement(node, "instance_geometry", url=f"#{geometry.get('id')}")
        return scene

    def _children_of(self, element: Element) -> list[Element]:
        """Last first."""
        children = []
        for child in element.iterchildren("node", "instance_node", "instance_camera", "instance_light"):
            kind = child.tag.removeprefix("instance_")
            found = child if child.tag == "node" else self._document.follow(child, "url", kind)
            if found is not None and kind == "node":
                children.append(found)
        return children[::-1]

    def space_of(self, element: Element) -> Space:
        """The unit and up axis that hold within an element."""
        unknown, holder = [], element
        while holder not in self._spaces:
            unknown.append(holder)
            holder = holder.getparent()
        for holder in reversed(unknown):
            self._spaces[holder] = space_within(self._document, holder, self._spaces[holder.getparent()])
        return self._spaces[element]
