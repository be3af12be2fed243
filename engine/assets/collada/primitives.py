"""One primitive of a mesh as triangles or segments, each corner a row of indices into its inputs' sources."""

from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from collada.polylist import Polylist
from collada.source import FloatSource
from collada.triangleset import TriangleSet
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.assets.collada.sources import Sources
from engine.assets.polygons import TooIntricateError, segments, triangulate
from engine.core.arrays import Bools, Floats, Ints

PRIMITIVES = ("triangles", "tristrips", "trifans", "polylist", "polygons", "lines", "linestrips")
WIDTHS = {"POSITION": 3, "NORMAL": 3, "TEXCOORD": 2, "COLOR": 3}  # the inputs that are used
_MOST_INPUTS = 64
_NO_NAMESPACE = SimpleNamespace(tag=str)  # all that pycollada's primitives ask of their document


class Ring(NamedTuple):
    """The indices in one <p> or <h>."""

    text: str
    is_hole: bool


@dataclass(frozen=True)
class Input:
    """Values that corners index."""

    semantic: str
    uv_set: str | None
    offset: int
    source: Element
    values: Floats  # [n, WIDTHS[semantic]]


@dataclass(frozen=True)
class Primitive:
    """`inputs` begin with the positions."""

    inputs: list[Input]
    corners: Ints  # [t, 3 or 2, offsets]


class Primitives:
    """Hands each primitive to pycollada in a form that it reads right, with sources read by `Sources`."""

    def __init__(self, document: Document, sources: Sources) -> None:
        self._document, self._sources = document, sources
        self.values = cache(self._values)

    def read(self, element: Element) -> Primitive | None:
        """None if it is empty, or has no positions. Its `count` is ignored, since exporters get it wrong."""
        rings = [
            Ring(text, ring.tag == "h")
            for ring in element.iter("p", "h")
            if (text := (ring.text or "").strip())
        ]
        with self._document.reading(element):
            inputs = self._inputs(element) if rings else []
            if not inputs or inputs[0].semantic != "POSITION":
                if rings:
                    self._document.warn(f"a <{element.tag}> that has no positions is left out")
                return None
            width = 1 + max(int(entry.get("offset", 0)) for entry in element.iterchildren("input"))
            if width > _MOST_INPUTS or min(entry.offset for entry in inputs) < 0:
                raise ValueError("an input's offset is out of range")
            corners = self._corners(element, rings, inputs[0], width)
            self._document.surroundings.check_size(len(corners), 1)
            return Primitive(inputs, corners) if len(corners) else None

    def _values(self, source: Element, semantic: str) -> Floats:
        """A source's rows, cut or padded with zeros to the semantic's width."""
        width = WIDTHS[semantic]
        rows = self._sources.rows(source, min(width, 2), indexed=True)[:, :width]
        if rows.dtype != float:
            raise ValueError(f"{source.get('id')} holds names, not numbers")
        return rows if rows.shape[1] == width else np.pad(rows, ((0, 0), (0, width - rows.shape[1])))

    def _inputs(self, element: Element) -> list[Input]:
        mesh, inputs = element.getparent(), []
        for entry in element.findall("input")[:_MOST_INPUTS]:
            semantic = entry.get("semantic", "")
            if semantic in (*WIDTHS, "VERTEX") and (source := self._sources.of(entry, mesh)) is not None:
                shared = source.tag == "vertices"
                found = self._sources.by_semantic(source, mesh) if shared else {semantic: source}
                for name, source in found.items():
                    if (name := "POSITION" if name == "VERTEX" else name) in WIDTHS:
                        offset, values = int(entry.get("offset", 0)), self.values(source, name)
                        inputs.append(Input(name, entry.get("set"), offset, source, values))
        return sorted(inputs, key=lambda entry: entry.semantic != "POSITION")

    def _corners(self, element: Element, rings: list[Ring], positions: Input, width: int) -> Ints:
        if element.tag in ("triangles", "tristrips", "trifans"):
            texts = [ring.text for ring in rings]
            texts = [" ".join(texts)] if element.tag == "triangles" else texts
            return self._load(TriangleSet, element.tag, texts, positions, width).index
        texts = [" ".join(ring.text for ring in rings)]
        corners = self._load(Polylist, "polylist", texts, positions, width).index
        if element.tag == "lines":
            return corners[: len(corners) // 2 * 2].reshape(-1, 2, width)
        counts, holes = self._ring_sizes(element, rings, width)
        if counts.min(initial=0) < 0 or counts.max(initial=0) > len(corners) or counts.sum() != len(corners):
            raise ValueError("its counts of corners do not match its indices")
        self._document.surroundings.check_size(len(corners) - 2 * len(counts), 1)
        if element.tag == "linestrips":
            return corners[segments(counts)]
        try:
            return corners[triangulate(positions.values[corners[:, positions.offset]], counts, holes)]
        except TooIntricateError as error:
            raise self._document.refusal(element, str(error), "Export with faces triangulated") from None

    def _ring_sizes(self, element: Element, rings: list[Ring], width: int) -> tuple[Ints, Bools | None]:
        if element.tag == "polylist" and (counts := element.find("vcount")) is not None:
            return self._document.values(counts, int), None
        sizes = np.array([len(ring.text.split()) for ring in rings])
        return sizes // width, np.array([ring.is_hole for ring in rings])

    def _load(
        self, kind: type[TriangleSet | Polylist], tag: str, texts: list[str], positions: Input, width: int
    ) -> TriangleSet | Polylist:
        """pycollada stops at any flaw in any input, so it is told only of the positions and a row's width."""
        element = ElementTree.Element(tag)  # lxml's would copy each text in, and out again
        ElementTree.SubElement(
            element, "input", semantic="VERTEX", source="#xyz", offset=str(positions.offset)
        )
        ElementTree.SubElement(element, "input", semantic="COLOR", source="#xyz", offset=str(width - 1))
        ElementTree.SubElement(element, "vcount")
        for text in texts:
            ElementTree.SubElement(element, "p").text = text
        source = FloatSource(positions.source.get("id"), positions.values, ("X", "Y", "Z"), positions.source)
        return kind.load(_NO_NAMESPACE, {"xyz": source}, element)
