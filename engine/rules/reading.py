"""A file's bytes into XML that the schema has passed, and the names that it declares."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.etree import _Element as Node

from engine.core.errors import UserError
from engine.rules import limits
from engine.rules.elements import Element, attributes_of, children_of, registered
from engine.rules.formulas import KEYWORDS
from engine.rules.parts import Event
from engine.rules.properties import BODY, BUILT_IN, GAME
from engine.rules.schema import validator, vocabulary
from engine.rules.scope import Names, Scope, quoted, suggestion
from engine.rules.vocabulary.structure import Game

VERSION = 1
_FOR_EDITORS = "{http://www.w3.org/2001/XMLSchema-instance}*"
_NOT_PROPERTIES = ("id", "type", "look", "jumped")  # traces and tables use these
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
        raise _syntax_fault(error, path) from None
    scope = Scope(Names(path, check_files, root), root.sourceline)
    etree.strip_attributes(root, _FOR_EDITORS)
    _check_outline(root, scope)
    schema = validator(vocabulary())
    if not schema.validate(root):
        raise _schema_fault(schema.error_log[0], scope)
    _gather(scope)
    return scope.names


def _syntax_fault(error: etree.XMLSyntaxError, path: Path) -> UserError:
    cause, cure = re.sub(r",? line \d+, column \d+$", "", error.msg).strip()[:200], "Correct the XML"
    if error.code == etree.ErrorTypes.ERR_LT_IN_ATTRIBUTE:
        cure = "In a formula, write 'below' or &lt; for <"
    elif error.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
        cure = "Save it with the encoding UTF-8"
    elif "depth" in cause:
        cause, cure = f"elements are over the limit of {limits.NESTING} deep", "Nest them less"
    return UserError(f"this is not well-formed XML ({cause})", cure, path, max(error.lineno or 1, 1))


def _check_outline(root: Node, scope: Scope) -> None:
    if root.tag != GAME:
        raise scope.fault(
            f"the outermost element is {quoted(root.tag)}", 'A definition is one <game version="1">'
        )
    if re.fullmatch(r"[0-9]{1,9}", version := root.get("version", "")) and int(version) > VERSION:
        raise scope.fault(f"this is a definition of version {version}", "Update Afterimage to play it")
    if root.xpath("count(//*)") > limits.ELEMENTS:
        raise scope.fault(f"there are more than the limit of {limits.ELEMENTS:,} elements", "Use fewer")
    if crowded := root.xpath(f"//*[@*[{limits.PROPERTIES}]]"):
        raise _at(crowded[0], scope).fault(
            f"attributes are over the limit of {limits.PROPERTIES:,}", "Use fewer"
        )
    if (deep := root.find("/".join("*" * limits.NESTING))) is not None:
        raise _at(deep, scope).fault(
            f"elements are over the limit of {limits.NESTING} deep", "Nest them less"
        )


def _schema_fault(error: Any, scope: Scope) -> UserError:
    """libxml2 has found the element. This finds better words."""
    (node,) = scope.names.root.xpath(error.path) if ":" not in error.path else [None]
    scope = replace(scope, line=error.line)
    if node is None:
        return scope.fault("elements have no namespace", "Delete the prefix, or the xmlns")
    kind: type[Element] = Game
    for child in (*reversed([node, *node.iterancestors()][:-1]), *node):
        holder, allowed = child.getparent(), children_of(kind)
        if child.tag not in allowed:
            is_known = any(child.tag == each.tag for each in registered(Element))
            homes = [f"<{each.tag}>" for each in registered(Element) if child.tag in children_of(each)]
            if any(child.tag == each.tag for each in registered(Event)):
                homes = ["a behaviour such as <start>", "<always>", "<hit>"]
            cure = f"It goes within {' or '.join(homes[:6])}" if homes else suggestion(child.tag, allowed)
            cause = f"<{holder.tag}> cannot hold" if is_known else "there is no element"
            return _at(child, scope).fault(f"{cause} <{child.tag[:40]}>", cure)
        if holder is not node:
            kind = allowed[child.tag]
    declared = {each.name: each for each in attributes_of(kind).values()}
    named = re.search(r"attribute '([^']*)'", error.message)
    if not named:
        return scope.fault(f"<{node.tag}> cannot hold text", "Delete it, or make it a <!-- comment -->")
    if (name := named[1]) not in declared:
        return scope.fault(f"<{node.tag}> has no attribute {quoted(name)}", suggestion(name, declared))
    if (text := node.get(name)) is None:
        example = f", as in {' '.join(kind.example.split())}" if kind.example else ""
        return scope.fault(f"<{node.tag}> needs the attribute {name!r}", f"Add it{example}")
    choices = declared[name].choices
    cure = suggestion(text, choices) if choices else f"Write {_WANTED[declared[name].kind]}"
    return scope.fault(f"the {name} of <{node.tag}> cannot be {quoted(text)}", cure)


def _gather(scope: Scope) -> None:
    names, nodes = scope.names, {GAME: scope.names.root}
    for node in names.root.iterchildren("type", "behaviour"):
        nodes[_new_name(node.get("name").strip(), (*nodes, *BODY, "level"), _at(node, scope))] = node
    if len(nodes) > limits.TYPES:
        raise scope.fault(
            f"there are more than the limit of {limits.TYPES} types and behaviours", "Use fewer"
        )
    layouts: list[str] = []
    for node in names.root.iterchildren("layout"):
        layouts.append(_new_name(node.get("name").strip(), layouts, _at(node, scope)))
    names.behaviours = {name for name, node in nodes.items() if node.tag == "behaviour"}
    _gather_properties(nodes, scope)
    names.lineage = _lineages({name: node for name, node in nodes.items() if node.tag != "behaviour"}, scope)
    names.families = dict.fromkeys(names.behaviours)  # any type can be given one
    for index, name in enumerate(names.lineage):
        for symbol in set("".join(nodes[name].get("symbol", "").split())):
            names.symbols.setdefault(symbol, []).append(index)
        names.families[name] = frozenset(each for each, lineage in names.lineage.items() if name in lineage)


def _gather_properties(owners: dict[str, Node], scope: Scope) -> None:
    """A misspelling would declare a new property, so a built-in one with its letters jumbled is refused."""
    properties, jumbled = scope.names.properties, {"".join(sorted(name)): name for name in BUILT_IN}
    properties["level"] = {GAME}
    for owner, node in owners.items():
        for has in node.iterchildren("has"):
            here = _at(has, scope)
            for name in has.attrib:
                if (meant := jumbled.get("".join(sorted(name.lower())), name)) != name:
                    raise here.fault(f"{name!r} is too like a built-in property", f"The nearest is {meant!r}")
                properties.setdefault(_new_name(name, _NOT_PROPERTIES, here), set()).add(owner)
                if len(properties) > limits.PROPERTIES:
                    raise here.fault(f"properties are over the limit of {limits.PROPERTIES:,}", "Use fewer")


def _lineages(types: dict[str, Node], scope: Scope) -> dict[str, list[str]]:
    parents = {
        name: [
            _at(node, scope).known(each, types.keys() - {GAME}, "type") for each in node.get("is", "").split()
        ]
        for name, node in types.items()
    }
    found: dict[str, list[str]] = {}
    while waiting := [name for name in types if name not in found]:
        if not (ready := [name for name in waiting if all(parent in found for parent in parents[name])]):
            raise _at(types[waiting[0]], scope).fault(
                f"the ancestry of {waiting[0]} goes in a circle", "Change an is="
            )
        for name in ready:
            found[name] = [*dict.fromkeys(each for parent in parents[name] for each in found[parent]), name]
    return {name: found[name] for name in types}


def _new_name(name: str, taken: Any, scope: Scope) -> str:
    if not re.fullmatch(r"[^\W\d]\w{0,39}", name):
        raise scope.fault(
            f"{quoted(name)} cannot be a name", "Use up to 40 letters, digits and _, a letter first"
        )
    if name in taken or name in KEYWORDS:
        raise scope.fault(f"the name {name!r} is taken", "Choose another")
    return name


def _at(node: Node, scope: Scope) -> Scope:
    return replace(scope, line=node.sourceline)
