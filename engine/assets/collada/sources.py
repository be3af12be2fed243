"""A <source> as rows of values, through its accessor's offset, stride and named params."""

import re
from functools import cache

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.core.arrays import Array, Floats

_NUMBER_ARRAYS = ("float_array", "int_array")
_ARRAYS = (*_NUMBER_ARRAYS, "Name_array", "IDREF_array", "SIDREF_array", "token_array")
_DIMENSIONS = re.compile(r"[a-z]+([2-4])(?:x([2-4]))?")  # as in float3 and float4x4


class Sources:
    """Reads each array once, however many sources share it."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._array, self._own = cache(self._parse), cache(_by_reference)
        self._vertices = cache(lambda mesh: mesh.find("vertices"))

    def of(self, entry: Element, holder: Element) -> Element | None:
        """What an <input> names. Exporters reuse ids, so `holder`'s own sources come first."""
        reference = entry.get("source", "").strip()
        own = self._own(holder).get(reference.removeprefix("#"))
        if (
            own is None
            and entry.get("semantic") == "VERTEX"
            and self._document.find(entry, reference) is None
        ):
            # A mesh has just one, whatever it is called: ROS and OpenRAVE write "#geometry/vertices".
            own = self._vertices(holder)
        return self._document.follow(entry, "source", "source", "vertices") if own is None else own

    def by_semantic(self, inputs: Element, holder: Element) -> dict[str, Element]:
        """The sources that an element's <input>s name, without those that dangle."""
        found = {entry.get("semantic"): self.of(entry, holder) for entry in inputs.iterchildren("input")}
        return {semantic: source for semantic, source in found.items() if source is not None}

    def rows(self, source: Element, width: int = 1, indexed: bool = False) -> Array:
        """Numbers or names `[count, values]`. Unnamed params are skipped, unless fewer than `width` would be left.

        Counts are often wrong, so an `indexed` source with an array of its own gives all the rows there are.
        """
        accessor, own = source.find("technique_common/accessor"), next(source.iterchildren(*_ARRAYS), None)
        with self._document.reading(source):
            if accessor is None:
                return self._array(own).reshape(-1, width)
            array = self._document.find(accessor, accessor.get("source"), *_ARRAYS) if own is None else own
            if array is None:
                raise ValueError("it has no array")
            values, (named, described) = self._array(array), _columns(accessor)
            offset, count = int(accessor.get("offset", 0)), int(accessor.get("count", 0))
            stride = max(int(accessor.get("stride", 1)), described, 1)
            if offset < 0 or count < 0 or stride > max(len(values), 16):
                raise ValueError("its accessor does not fit its array")
            columns = np.array(named) if len(named) >= width else np.arange(stride)
            starts = np.arange(offset, len(values) - columns[-1], stride)
            if count and not (indexed and own is not None):
                starts = starts[:count]
            if len(columns) == stride:
                return values[offset : offset + len(starts) * stride].reshape(-1, stride)
            return values[starts[:, None] + columns]

    def numbers(self, source: Element, width: int = 1, indexed: bool = False) -> Floats:
        """`rows` that must be finite numbers."""
        rows = self.rows(source, width, indexed)
        if rows.dtype != float or not np.isfinite(rows).all():
            raise self._document.refusal(
                source, f"<source {source.get('id')}> holds a number that is not finite"
            )
        return rows

    def names(self, source: Element) -> list[str]:
        """The first of each row of names."""
        return [str(name) for name in self.rows(source, indexed=True)[:, 0]]

    def _parse(self, array: Element) -> Array:
        if array.tag in _NUMBER_ARRAYS:
            return self._document.values(array)
        return np.array((array.text or "").split(), object)


def _by_reference(holder: Element) -> dict[str, Element]:
    return {child.get("id"): child for child in holder.iterchildren("source", "vertices")}


def _columns(accessor: Element) -> tuple[list[int], int]:
    """The places in a row of the named params' values, and how many values all the params describe."""
    named: list[int] = []
    described = 0
    for param in accessor.iterchildren("param"):
        dimensions = _DIMENSIONS.fullmatch(param.get("type", ""))
        size = int(dimensions[1]) * int(dimensions[2] or 1) if dimensions else 1
        if param.get("name"):
            named += range(described, described + size)
        described += size
    return named, described
