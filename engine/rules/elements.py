"""Declaring an XML element as a class, which is all that the schema, the reference and the reader know of it.

    @register
    class Drift(Event):
        '''The docstring is its entry in the reference.'''

        speed: Value = attribute("Tiles a second", default="1")

An attribute's annotation is `float`, `int`, `bool`, `str`, a `Literal`, or any class with `parse(text, scope)`.
"""

import inspect
import re
import typing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

if TYPE_CHECKING:
    from lxml.etree import _Element as Node

    from engine.rules.scope import Scope

PLUG_INS = "afterimage.rules"  # the group of entry points
Declared = TypeVar("Declared", bound="Element")
Class = TypeVar("Class", bound=type)
_registered: list[type["Element"]] = []
_attributes: dict[type["Element"], dict[str, "Attribute"]] = {}  # those that have been asked for


@dataclass(frozen=True)
class Attribute:
    """One attribute of an element. It is required if `default` is `...`, and is None if that is."""

    about: str
    default: Any = ...
    name: str = ""
    kind: Any = str

    @property
    def choices(self) -> tuple[str, ...]:
        """The words that it may be, if it is a `Literal`."""
        return typing.get_args(self.kind) if typing.get_origin(self.kind) is typing.Literal else ()

    def parse(self, text: str, scope: "Scope") -> Any:
        """Its value, from text that the schema has passed."""
        if self.choices or self.kind is str:
            return text.strip()
        if self.kind is bool:
            return text.strip() in ("true", "1")
        if self.kind in (float, int):
            return self.kind(scope.number(text))
        return self.kind.parse(text.strip(), scope)


def attribute(about: str, default: Any = ..., name: str = "") -> Any:
    """Declare an attribute. `default` is text as an author would write it, or None. `name` is its name in XML."""
    return Attribute(about, default, name)


class Element:
    """An element that has been read: each declared attribute is a Python attribute."""

    tag: ClassVar[str]  # by default the class's name, as in `gust-of-wind`
    holds: ClassVar[tuple[type["Element"], ...]] = ()  # the classes of its children, or their bases
    holds_text: ClassVar[bool] = False
    names_properties: ClassVar[bool] = False  # it takes attributes of the author's own
    example: ClassVar[str] = ""  # for the reference

    line: int
    text: str
    children: list["Element"]

    def __init_subclass__(cls) -> None:
        if "tag" not in vars(cls):
            cls.tag = re.sub(r"(?<=.)([A-Z])", r"-\1", cls.__name__).lower()

    @classmethod
    def scope_of(cls, node: "Node", scope: "Scope") -> "Scope":
        """What names mean in its attributes, from what they mean around it."""
        return scope

    def scope_within(self, scope: "Scope") -> "Scope":
        """What names mean in its children. Its attributes have been read."""
        return scope

    def prepare(self, properties: dict[str, str], scope: "Scope") -> None:
        """Check and work out what it needs, once its children are read. `properties` are undeclared attributes."""

    def each(self, kind: type[Declared]) -> list[Declared]:
        """Its children of one class."""
        return [child for child in self.children if isinstance(child, kind)]


def register(element: Class) -> Class:
    """Make a class part of the vocabulary. A package names its module in the entry points `afterimage.rules`."""
    _registered.append(element)
    return element


def registered(*bases: type[Declared]) -> list[type[Declared]]:
    """The classes so far that derive from any of these, in the order of their declarations."""
    return [element for element in _registered if issubclass(element, bases)]


def attributes_of(element: type[Element]) -> dict[str, Attribute]:
    """By Python name: its own, and then those that it inherits. The result is shared: do not change it."""
    if element in _attributes:
        return _attributes[element]
    found: dict[str, Attribute] = {}
    for base in element.__mro__:
        for field, declared in vars(base).copy().items():  # reading annotations adds to it
            if isinstance(declared, Attribute) and field not in found:
                kind = inspect.get_annotations(base, eval_str=True)[field]
                if type(None) in typing.get_args(kind):
                    kind = typing.get_args(kind)[0]
                found[field] = replace(declared, name=declared.name or field.replace("_", "-"), kind=kind)
    return _attributes.setdefault(element, found)


def children_of(element: type[Element]) -> dict[str, type[Element]]:
    """What it may hold, by tag."""
    return {child.tag: child for child in registered(*element.holds)}


def build(kind: type[Declared], node: "Node", scope: "Scope") -> Declared:
    """An element and all within it, from XML that the schema has passed."""
    element, texts = kind(), dict(node.attrib)
    scope = kind.scope_of(node, scope.at(node))
    element.line, element.text = scope.line, node.text or ""
    for field, declared in attributes_of(kind).items():
        text = texts.pop(declared.name, declared.default)
        setattr(element, field, None if text is None else declared.parse(text, scope))
    inner, allowed = element.scope_within(scope), children_of(kind) if len(node) else {}
    element.children = [build(allowed[child.tag], child, inner) for child in node]
    element.prepare(texts, scope)
    return element
