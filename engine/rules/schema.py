"""The XSD, made from the registered classes, those of installed packages included."""

import functools
import inspect
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.builder import ElementMaker
from lxml.etree import _Element as Node

from engine.core.errors import UserError
from engine.rules.elements import PLUG_INS, Attribute, Element, attributes_of, registered
from engine.rules.formulas import Condition
from engine.rules.vocabulary.structure import Game

SCHEMA_FILE = Path(__file__).with_name("well.xsd")  # for editors
_NAMESPACE = "http://www.w3.org/2001/XMLSchema"
_XS = ElementMaker(namespace=_NAMESPACE, nsmap={"xs": _NAMESPACE})
_SIMPLE_TYPES = {float: "xs:double", int: "xs:integer", bool: "xs:boolean"}


@functools.cache
def load_plug_ins() -> None:
    """Import each module that an installed package names in the entry points `afterimage.rules`."""
    for entry in sorted(entry_points(group=PLUG_INS), key=lambda entry: entry.name):
        try:
            import_module(entry.module)
        except Exception as error:
            cause = f"the plug-in {entry.name!r} cannot be loaded ({type(error).__name__}: {error})"
            raise UserError(cause, "Repair or uninstall its package") from None


def vocabulary() -> tuple[Any, ...]:
    """Every registered class."""
    return tuple(registered(Element))


def schema_text(classes: tuple[type[Element], ...]) -> str:
    """The XSD of a vocabulary."""
    return etree.tostring(_schema(classes), pretty_print=True, encoding="unicode")


@functools.lru_cache(maxsize=1)
def validator(classes: tuple[type, ...]) -> etree.XMLSchema:
    """That XSD, compiled."""
    try:
        return etree.XMLSchema(_schema(classes))
    except etree.XMLSchemaParseError as error:
        cause = f"a plug-in declares a name that is taken or is not allowed ({error})"
        raise UserError(cause, "Rename its class, or uninstall its package") from None


def _schema(classes: tuple[type[Element], ...]) -> Node:
    elements = [element for element in classes if not issubclass(element, Condition)]
    bases = dict.fromkeys(base for element in elements for base in element.holds)
    groups = (_group(base, [element for element in elements if issubclass(element, base)]) for base in bases)
    return _XS.schema(_element(Game), *groups, *map(_complex_type, elements))


def _group(base: type[Element], members: list[type[Element]]) -> Node:
    return _XS.group(_XS.choice(*map(_element, members)), name=base.__name__)


def _element(element: type[Element]) -> Node:
    return _XS.element(name=element.tag, type=element.__name__)


def _complex_type(element: type[Element]) -> Node:
    groups = [_XS.group(ref=base.__name__) for base in element.holds]
    node = _XS.complexType(_note(inspect.cleandoc(element.__doc__ or "")), name=element.__name__)
    if groups:
        node.append(_XS.choice(*groups, minOccurs="0", maxOccurs="unbounded"))
    elif element.holds_text:
        node.set("mixed", "true")
    else:  # an empty type would refuse even a line break between its tags
        node.append(_XS.sequence(_XS.sequence()))
    node.extend(map(_attribute, attributes_of(element).values()))
    if element.names_properties:
        node.append(_XS.anyAttribute(namespace="##local", processContents="skip"))
    return node


def _attribute(declared: Attribute) -> Node:
    node = _XS.attribute(_note(declared.about), name=declared.name)
    if declared.choices:
        words = (_XS.enumeration(value=word) for word in declared.choices)
        node.append(_XS.simpleType(_XS.restriction(*words, base="xs:token")))
    else:
        node.set("type", _SIMPLE_TYPES.get(declared.kind, "xs:string"))
    if declared.default is ...:
        node.set("use", "required")
    elif declared.default:
        node.set("default", declared.default)
    return node


def _note(text: str) -> Node:
    return _XS.annotation(_XS.documentation(" ".join(text.split())))
