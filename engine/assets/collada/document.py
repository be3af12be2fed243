"""One COLLADA file's XML: parsing it safely, following its references, and reporting its faults."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import collada
import numpy as np
from collada.common import DaeError
from lxml import etree
from lxml.etree import _Element as Element

from engine.core.arrays import Floats
from engine.core.errors import UserError

MAX_TAGS = 2_000_000
EXPORT_AGAIN = "Export the model again"
_HOLDS_DECIMALS = (
    *("float_array", "bind_shape_matrix", "color", "float"),
    *("matrix", "translate", "rotate", "scale", "lookat"),
)
# pycollada checks little before it indexes, so a damaged element can raise any of these.
_SIGNS_OF_DAMAGE = (DaeError, ValueError, TypeError, AttributeError, LookupError, ArithmeticError)


class Document:
    """A parsed file. Tags have no namespace, so that versions 1.4 and 1.5 read alike."""

    def __init__(self, contents: bytes, path: Path) -> None:
        self.path = path
        self.root = self._parse(contents)
        self.warnings: list[str] = []
        self._by_id: dict[str, list[Element]] = {}
        for element in self.root.iter("*"):
            element.tag = element.tag.rpartition("}")[2]
            if name := element.get("id"):
                self._by_id.setdefault(name, []).append(element)
        if self.root.tag != "COLLADA":
            raise self.refusal(self.root, f"holds <{self.root.tag}>, not <COLLADA>", "Give a COLLADA model")
        for element in self.root.iter(*_HOLDS_DECIMALS):
            element.text = (element.text or "").replace(",", ".")  # some exporters follow the user's locale
        self.pycollada = collada.Collada(ignore=[DaeError])
        self.pycollada.tag = str

    def _parse(self, contents: bytes) -> Element:
        if contents.count(b"<") > MAX_TAGS:
            raise UserError(f"has more than {MAX_TAGS:,} XML tags", "Use a simpler model", self.path)
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(contents, parser)
        except etree.XMLSyntaxError as error:
            cause = f"is not well-formed XML, and may be cut short ({error.msg})"
            raise UserError(cause, EXPORT_AGAIN, self.path, error.lineno or None) from None
        if root.getroottree().docinfo.doctype:
            raise UserError("has a DOCTYPE, which COLLADA never needs", "Remove it", self.path)
        return root

    def refusal(self, element: Element, cause: str, cure: str = EXPORT_AGAIN) -> UserError:
        """An error that points at an element's line."""
        return UserError(cause, cure, self.path, element.sourceline)

    def warn(self, message: str) -> None:
        """Note, once, something that will not be shown as its author meant."""
        if message not in self.warnings[-100:]:
            self.warnings.append(message)

    @contextmanager
    def reading(self, element: Element) -> Iterator[None]:
        """Turns whatever a damaged element causes into a refusal that names it."""
        try:
            yield
        except _SIGNS_OF_DAMAGE as error:
            name = " ".join(filter(None, (element.tag, element.get("id"))))
            raise self.refusal(element, f"<{name}> is damaged ({getattr(error, 'msg', error)})") from None

    def find(self, reference: str | None, *tags: str) -> Element | None:
        """The element with this id or `#id`, and one of `tags` if any are given: exporters reuse ids."""
        name = (reference or "").strip().removeprefix("#")
        candidates = self._by_id.get(name) or self._by_id.get(unquote(name), [])
        return next((element for element in candidates if not tags or element.tag in tags), None)

    def follow(self, element: Element, attribute: str, *tags: str) -> Element | None:
        """What an attribute refers to. A dangling reference, or one to another file, is a warning."""
        if (target := self.find(element.get(attribute), *tags)) is None:
            self.warn(f"<{element.tag}> refers to {element.get(attribute)}, which is not in the file")
        return target

    def numbers(self, element: Element, count: int | None = None) -> Floats:
        """The numbers in an element's text, which must be finite, and `count` in all if that is given."""
        with self.reading(element):
            values = np.array((element.text or "").split(), float)
        if not np.isfinite(values).all():
            raise self.refusal(element, f"<{element.tag}> holds a number that is not finite")
        if count is not None and len(values) != count:
            raise self.refusal(element, f"<{element.tag}> holds {len(values)} numbers, not {count}")
        return values
