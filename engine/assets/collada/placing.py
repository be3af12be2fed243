"""The transform elements of a node as matrices, and the units and up axes of <asset>s."""

import numpy as np
from lxml.etree import _Element as Element

from engine.assets import limits
from engine.assets.collada.document import Document, decimal
from engine.assets.transforms import normalised, rotation_matrices, turn_about
from engine.core.arrays import Floats

TRANSFORM_SIZES = {"matrix": 16, "translate": 3, "rotate": 4, "scale": 3, "lookat": 9, "skew": 7}
Space = tuple[float, str]  # metres to a unit, and the up axis
OUR_SPACE: Space = (1.0, "Y_UP")
_TURNS_UPRIGHT = {
    "X_UP": ((0, -1, 0), (1, 0, 0), (0, 0, 1)),
    "Y_UP": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "Z_UP": ((1, 0, 0), (0, 0, 1), (0, -1, 0)),
}


def transform_elements(document: Document, node: Element) -> list[tuple[Element, Floats]]:
    """A node's transforms with their values, outermost first."""
    if len(elements := list(node.iterchildren(*TRANSFORM_SIZES))) > limits.NODE_TRANSFORMS:
        cause = f"has a node with more than {limits.NODE_TRANSFORMS} transforms"
        raise document.refusal(node, cause, "Export with matrices baked")
    ends = [element.tag for element in elements[:1] + elements[-1:]]
    if ends == ["scale", "translate"] and document.file_of(node).habits.scale_comes_first:
        elements[0], elements[-1] = elements[-1], elements[0]
    return [(element, document.numbers(element, TRANSFORM_SIZES[element.tag])) for element in elements]


def local_matrix(document: Document, node: Element) -> Floats:
    """The product of a node's transforms, as written."""
    matrix = np.eye(4)
    for element, values in transform_elements(document, node):
        matrix = matrix @ transform_matrices(element.tag, values)
    return matrix


def transform_matrices(tag: str, values: Floats) -> Floats:
    """The matrices `[..., 4, 4]` of one kind of transform element, from its values `[..., size]`."""
    matrices = np.tile(np.eye(4), (*values.shape[:-1], 1, 1))
    if tag == "matrix":
        matrices[..., :3, :] = values.reshape(matrices.shape)[..., :3, :]
    elif tag == "translate":
        matrices[..., :3, 3] = values
    elif tag == "scale":
        matrices[..., :3, :3] *= values[..., None]
    elif tag == "rotate":
        angles = values[..., 3] * values[..., :3].any(axis=-1)  # exporters write 0 0 0 for no axis
        matrices[..., :3, :3] = rotation_matrices(turn_about(values[..., :3], angles))
    elif tag == "skew":
        matrices[..., :3, :3] += _slide(values[..., :1], values[..., 1:4], values[..., 4:])
    else:
        eye, target, up = np.split(values, 3, axis=-1)
        back = normalised(eye - target)
        right = normalised(np.cross(up, back))
        matrices[..., :3, :] = np.stack((right, np.cross(back, right), back, eye), axis=-1)
    return matrices


def _slide(degrees: Floats, turned: Floats, along: Floats) -> Floats:
    """RenderMan's skew, less the identity: points slide `along`, so that `turned` turns toward it by `degrees`."""
    turned, along = normalised(turned), normalised(along)
    lean = np.sum(turned * along, axis=-1, keepdims=True).clip(-1, 1)
    across, before = normalised(turned - lean * along), np.arcsin(lean)
    slope = np.tan(before + np.radians(degrees)) - np.tan(before)
    return (slope * along)[..., :, None] * across[..., None, :]


def bone_tail(document: Document, joint: Element) -> Floats:
    """The move `[4, 4]` along one of Blender's bones: to its tip, or else to the bone that is joined on there."""
    tip = [
        document.numbers(axis, 1) for axis in joint.xpath("extra/technique/*[starts-with(name(), 'tip_')]")
    ]
    joined = joint.xpath("node[extra/technique/connect = 1]")
    reach = local_matrix(document, joined[0])[:3, 3] if joined else np.ravel(tip)
    return transform_matrices("translate", np.array([0, np.linalg.norm(reach), 0]))


def space_within(document: Document, element: Element, outer: Space) -> Space:
    """The space of an element's contents: that of its own <asset>, as far as it has one."""
    if (asset := element.find("asset")) is None:
        return outer
    metres, up_axis = outer[0], (asset.findtext("up_axis") or "").strip().upper() or outer[1]
    if up_axis not in _TURNS_UPRIGHT:
        raise document.refusal(asset, f"has the up axis {up_axis[:20]!r}", "Use X_UP, Y_UP or Z_UP")
    if (unit := asset.find("unit")) is not None:
        with document.reading(unit):
            metres = decimal(unit.get("meter", "1"))
            if not 1 / limits.LARGEST_NUMBER < metres < limits.LARGEST_NUMBER:
                raise ValueError(f"a unit cannot be {metres} metres")
    return metres, up_axis


def conversion(inner: Space, outer: Space = OUR_SPACE) -> Floats:
    """The matrix `[4, 4]` from one space to another."""
    matrix = np.eye(4)
    matrix[:3, :3] = np.transpose(_TURNS_UPRIGHT[outer[1]]) @ _TURNS_UPRIGHT[inner[1]] * (inner[0] / outer[0])
    return matrix
