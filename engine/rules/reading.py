"""A file's bytes into XML that the schema has passed; or else into the best words for what is wrong."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.etree import _Element as Node

from engine.core.errors import UserError
from engine.rules import limits
from engine.rules.elements import Element, attributes_of, children_of, registered
from engine.rules.naming import gather_names
from engine.rules.parts import Event
from engine.rules.properties import GAME
from engine.rules.schema import validator, vocabulary
from engine.rules.scope import Names, Scope, quoted, suggestion
from engine.rules.slips import syntax_fault
from engine.rules.vocabulary.structure import Game

VERSION = 1
_FOR_EDITORS = "{http://www.w3.org/2001/XMLSchema-instance}*"
_SPACES = " \t\r\n"  # all that XML counts as such
_WANTED = {float: "a number", int: "a whole number", bool: "true or false"}


class _NoDoctype:
    """A parser's target. It hears of a DOCTYPE before anything in that is read."""

    def __init__(self, source: bytes, path: Path) -> None:
        self._source, self._path = source, path

    def doctype(self, *_: object) -> None:
        line = self._source.replace(b"\0", b"").partition(b"<!DOCTYPE")[0].count(b"\n") + 1
        raise UserError("a DOCTYPE is not allowed", "Delete it", self._path, line)

    def close(self) -> None:
        pass


def read_xml(source: bytes, path: Path, check_files: bool) -> Names:
    """The names of a file whose elements and attributes are all in order."""
    safely = {"resolve_entities": False, "no_network": True}
    try:
        etree.fromstring(source, etree.XMLParser(target=_NoDoctype(source, path), **safely))
        root = etree.fromstring(source, etree.XMLParser(remove_comments=True, remove_pis=True, **safely))
    except etree.XMLSyntaxError as error:
        raise syntax_fault(error, source, path) from None
    scope = Scope(Names(path, check_files, root), root.sourceline)
    etree.strip_attributes(root, _FOR_EDITORS)
    _check_outline(root, scope)
    schema = validator(vocabulary())
    if not schema.validate(root):
        raise _schema_fault(schema.error_log[0], scope)
    gather_names(scope)
    return scope.names


def _check_outline(root: Node, scope: Scope) -> None:
    if root.tag.endswith(f"}}{GAME}"):
        raise scope.fault("elements have no namespace", "Delete the xmlns")
    if root.tag != GAME:
        raise scope.fault(
            f"the outermost element is {quoted(root.tag)}", 'A definition is one <game version="1">'
        )
    if re.fullmatch(r"[0-9]{1,9}", version := root.get("version", "")) and int(version) > VERSION:
        raise scope.fault(f"this is a definition of version {version}", "Update Afterimage to play it")
    if root.xpath("count(//*)") > limits.ELEMENTS:
        raise scope.fault(f"there are more than the limit of {limits.ELEMENTS:,} elements", "Use fewer")
    if crowded := root.xpath(f"//*[@*[{limits.PROPERTIES}]]"):
        raise scope.at(crowded[0]).fault(
            f"attributes are over the limit of {limits.PROPERTIES:,}", "Use fewer"
        )
    if (deep := root.find("/".join("*" * limits.NESTING))) is not None:
        raise scope.at(deep).fault(f"elements are over the limit of {limits.NESTING} deep", "Nest them less")


def _schema_fault(error: Any, scope: Scope) -> UserError:
    """libxml2 has found the element. This finds better words."""
    scope = replace(scope, line=error.line)
    if ":" in error.path:
        return scope.fault("elements have no namespace", "Delete the prefix, or the xmlns")
    (node,) = scope.names.root.xpath(error.path)
    kind: type[Element] = Game
    for child in (*reversed([node, *node.iterancestors()][:-1]), *node):
        if child.tag not in children_of(kind):
            return _misplaced(child.tag, kind, scope.at(child))
        if child.getparent() is not node:
            kind = children_of(kind)[child.tag]
    return _wrong_attribute(node, kind, error.message, scope)


def _misplaced(tag: str, holder: type[Element], scope: Scope) -> UserError:
    homes = [f"<{each.tag}>" for each in registered(Element) if tag in children_of(each)]
    if not homes:
        return scope.fault(f"there is no element <{tag[:40]}>", suggestion(tag, children_of(holder)))
    if any(tag == event.tag for event in registered(Event)):
        homes = ["a behaviour such as <start>", "<always>", "<hit>"]
    return scope.fault(f"<{holder.tag}> cannot hold <{tag}>", f"It goes within {' or '.join(homes)}")


def _wrong_attribute(node: Node, kind: type[Element], message: str, scope: Scope) -> UserError:
    declared = {each.name: each for each in attributes_of(kind).values()}
    named = re.search(r"attribute '([^']*)'", message)
    if not named:
        return _stray_text(node, scope)
    if (name := named[1]) not in declared:
        return scope.fault(f"<{node.tag}> has no attribute {quoted(name)}", suggestion(name, declared))
    if (text := node.get(name)) is None:
        example = f", as in {' '.join(kind.example.split())}" if kind.example else ""
        return scope.fault(f"<{node.tag}> needs the attribute {name!r}", f"Add it{example}")
    choices = declared[name].choices
    cure = suggestion(text, choices) if choices else f"Write {_WANTED[declared[name].kind]}"
    return scope.fault(f"the {name} of <{node.tag}> cannot be {quoted(text)}", cure)


def _stray_text(holder: Node, scope: Scope) -> UserError:
    """Text belongs to the element before it, and so begins on about the line of that one's last descendant."""
    texts = [(holder.text, holder), *((child.tail, [*child.iter()][-1]) for child in holder)]
    text, before = next(((text, each) for text, each in texts if text and text.strip(_SPACES)), ("", holder))
    stray = text.strip(_SPACES)
    scope = replace(scope, line=before.sourceline + text.partition(stray[:1] or "<")[0].count("\n"))
    if stray.isspace():
        return scope.fault(
            "there is a no-break space, as from a web page", "Replace all of them with plain spaces"
        )
    cure = "Delete it, or make it a <!-- comment -->"
    return scope.fault(f"<{holder.tag}> cannot hold text, such as {quoted(stray)}", cure)
