"""A channel's `target`: which values of which transform element it drives."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.assets.collada.placing import TRANSFORM_SIZES
from engine.core.arrays import Ints

_MEMBERS = {name: column for names in ("XYZW", "RGBA", "STPQ", "UV") for column, name in enumerate(names)}
_SELECTOR = re.compile(r"(?:\.(ANGLE|[XYZWRGBASTPQUV])|\((\d{1,2})\)(?:\((\d)\))?)$", re.IGNORECASE)


@dataclass(frozen=True)
class Target:
    """Some of one transform element's values."""

    transform: Element
    columns: Ints
    is_cell: bool = False  # named as (column)(row), which some files mean the other way round

    def transposed(self) -> "Target":
        """The cell on the other side of the matrix's diagonal."""
        return Target(self.transform, self.columns % 4 * 4 + self.columns // 4)


class Targets:
    """Resolves addresses such as `arm/rotateX.ANGLE`, `arm/place(1)` and `arm/frame(3)(1)`."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._sids = cache(_nearest_by_sid)

    def find(self, channel: Element) -> Target | None:
        """None if it drives anything but a node's transform."""
        address = channel.get("target", "").strip().removeprefix("#")
        selector = _SELECTOR.search(address)
        element = self._element(channel, address)
        if element is not None or selector is None:
            selector = None
        else:
            element = self._element(channel, address[: selector.start()])
        if element is None or element.tag not in TRANSFORM_SIZES:
            return None
        size = TRANSFORM_SIZES[element.tag]
        if selector is None:
            return Target(element, np.arange(size))
        member, first, second = selector.groups()
        if member:
            column = _MEMBERS.get(member.upper(), 0 if element.tag == "skew" else 3)
        else:
            column = (
                int(first) + 4 * int(second or 0)
                if element.tag == "matrix"
                else int(first) + int(second or 0)
            )
        if column >= size:
            raise self._document.refusal(channel, f"<{element.tag}> has no such value as {address}")
        return Target(element, np.array([column]), element.tag == "matrix" and second is not None)

    def _element(self, channel: Element, path: str) -> Element | None:
        name, *steps = path.split("/")
        element = self._document.find(channel, f"#{name}", "node", "visual_scene")
        for step in steps:
            if element is None:
                return None
            own = (child for child in element if child.get("sid") == step)
            found = next(own, None)
            if found is None and step in ("matrix", "transform"):  # named for what it is, and not by its sid
                found = element.find("matrix")
            element = self._sids(element).get(step) if found is None else found
        return element


def _nearest_by_sid(element: Element) -> dict[str, Element]:
    """Its descendants, breadth first, as the specification searches them."""
    found: dict[str, Element] = {}
    level = list(element)
    while level:
        for child in level:
            found.setdefault(child.get("sid"), child)
        level = [grandchild for child in level if child.tag == "node" for grandchild in child]
    return found
