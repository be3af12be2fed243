"""A COLLADA file's XML, and that of any it refers to: parsing safely, following references, reporting faults."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import unquote

import numpy as np
from collada.common import DaeError
from lxml import etree
from lxml.etree import _Element as Element

from engine.assets import limits
from engine.assets.collada.exporters import Habits, habits_of
from engine.assets.spelling import plain_numbers
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Array, Floats
from engine.core.errors import UserError
from engine.core.files import CTRL_Z

EXPORT_AGAIN = "Export the model again"
_SIGNS_OF_DAMAGE = (DaeError, ValueError, TypeError, AttributeError, LookupError, ArithmeticError)


@dataclass
class File:
    """One parsed file, under its name among the model's surroundings."""

    name: str
    root: Element
    habits: Habits
    by_id: dict[str, list[Element]] = field(default_factory=dict)


class Document:
    """The model's file and those that it has led to. Tags have no namespace, so that both versions read alike."""

    def __init__(self, surroundings: Surroundings) -> None:
        self.surroundings, self.warn = surroundings, surroundings.warn
        self.files: dict[Element, File] = {}  # by root
        self._named: dict[tuple[str, str], File | None] = {}
        self._tags = 0
        self.root = self._open(surroundings.name, surroundings.contents).root

    def file_of(self, element: Element) -> File:
        """The file that holds an element."""
        return self.files[element.getroottree().getroot()]

    def refusal(self, element: Element, cause: str, cure: str = EXPORT_AGAIN) -> UserError:
        """An error that points at an element's line."""
        return UserError(cause, cure, self.surroundings.label(self.file_of(element).name), element.sourceline)

    @contextmanager
    def reading(self, element: Element) -> Iterator[None]:
        """Turns whatever a damaged element causes into a refusal that names it."""
        try:
            yield
        except _SIGNS_OF_DAMAGE as error:
            name = " ".join(filter(None, (element.tag, element.get("id"))))
            raise self.refusal(element, f"<{name}> is damaged ({getattr(error, 'msg', error)})") from None

    def find(self, origin: Element, reference: str | None, *tags: str) -> Element | None:
        """The element that `id`, `#id` or `file#id` names from `origin`. Exporters reuse ids, so `tags` choose."""
        reference, file = (reference or "").strip(), self.file_of(origin)
        address, _, name = ("", "", reference) if reference in file.by_id else reference.partition("#")
        if not name:
            address, name = "", address
        if (holder := self._referred_to(address, file) if address else file) is None:
            return None
        candidates = holder.by_id.get(name) or holder.by_id.get(unquote(name), [])
        return next((element for element in candidates if not tags or element.tag in tags), None)

    def follow(self, element: Element, attribute: str, *tags: str) -> Element | None:
        """What an attribute refers to. A dangling reference is a warning."""
        reference = element.get(attribute, "")
        if (target := self.find(element, reference, *tags)) is None:
            where = "in the model's folder" if reference.strip().find("#") > 0 else "in the file"
            self.warn(f"<{element.tag}> refers to {reference or 'nothing'}, which is not {where}")
        return target

    def values(self, element: Element, dtype: type = float) -> Array:
        """The numbers in an element's text, some of which may not be finite."""
        if not (text := element.text) or text.isspace():
            return np.zeros(0, dtype)
        try:
            return np.fromstring(plain_numbers(text), dtype, sep=" ")
        except ValueError:
            raise self.refusal(element, f"<{element.tag}> holds something that is not a number") from None

    def numbers(self, element: Element, count: int | None = None) -> Floats:
        """The numbers in an element's text, which must be finite, and `count` in all if that is given."""
        values = self.values(element)
        if not np.isfinite(values).all():
            raise self.refusal(element, f"<{element.tag}> holds a number that is not finite")
        if count is not None and len(values) != count:
            raise self.refusal(element, f"<{element.tag}> holds {len(values)} numbers, not {count}")
        return values

    def _referred_to(self, address: str, origin: File) -> File | None:
        if (address, origin.name) not in self._named:
            if len(self._named) >= limits.FILES:
                raise self.surroundings.too_large(f"{limits.FILES:,} references to other files")
            file = None
            if found := self.surroundings.file(address, origin.name):
                opened = (known for known in self.files.values() if known.name == found[0])
                file = next(opened, None) or self._open(*found)
            self._named[address, origin.name] = file
        return self._named[address, origin.name]

    def _open(self, name: str, contents: bytes) -> File:
        root = self._parse(contents, self.surroundings.label(name))
        by_id: dict[str, list[Element]] = {}
        for element in root.iter("*"):
            element.tag = element.tag.rpartition("}")[2]
            if element_id := element.get("id"):
                by_id.setdefault(element_id.strip(), []).append(element)
        self.files[root] = file = File(name, root, habits_of(root), by_id)
        if root.tag != "COLLADA":
            raise self.refusal(root, f"holds <{root.tag}>, not <COLLADA>", "Give a COLLADA model")
        return file

    def _parse(self, contents: bytes, label: str) -> Element:
        self._tags += contents.count(b"<")
        if self._tags > limits.XML_TAGS:
            raise self.surroundings.too_large(f"{limits.XML_TAGS:,} XML tags")
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(contents.removesuffix(CTRL_Z.encode()), parser)
        except etree.XMLSyntaxError as error:
            cause, cure = f"is not well-formed XML, and may be cut short ({error.msg})", EXPORT_AGAIN
            if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
                cause, cure = "holds letters that are not in its stated encoding", "Save it as UTF-8"
            elif re.search("Excessive depth|entity amplification", error.msg):
                cause = "is nested too deep, or has entities that multiply"
            elif error.code == etree.ErrorTypes.ERR_RESERVED_XML_NAME:
                cause, cure = "has something before <?xml", "Make that the very start of the file"
            raise UserError(cause, cure, label, error.lineno or None) from None
        doctype = root.getroottree().docinfo.internalDTD
        if doctype is not None and (doctype.entities() or any(map(_is_unknown_entity, parser.error_log))):
            raise UserError(
                "has a DOCTYPE with entities, which are never read", "Write them out in full", label
            )
        return root


def _is_unknown_entity(fault: etree._LogEntry) -> bool:
    return bool(fault.type == etree.ErrorTypes.WAR_UNDECLARED_ENTITY)


def name_of(element: Element) -> str:
    """What its author called it."""
    return element.get("name") or element.get("sid") or element.get("id", "")


def decimal(text: str) -> float:
    """A number in an attribute, with a decimal point or comma."""
    return float(plain_numbers(text))
