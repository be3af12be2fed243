"""Finding the names that a file declares, before any element is built."""

import re
from collections.abc import Collection

from lxml.etree import _Element as Node

from engine.rules import limits
from engine.rules.formulas import KEYWORDS
from engine.rules.properties import BODY, BUILT_IN, GAME
from engine.rules.scope import Scope, quoted

_NOT_PROPERTIES = ("id", "type", "look", "jumped")  # traces and tables use these


def gather_names(scope: Scope) -> None:
    """Fill in `scope.names` from its XML, which the schema has passed."""
    names, nodes = scope.names, {GAME: scope.names.root}
    for node in names.root.iterchildren("type", "behaviour"):
        if (name := node.get("name").strip()) != GAME and name in nodes:
            cause = (
                f"there is already a <{nodes[name].tag}> called {name!r}, on line {nodes[name].sourceline}"
            )
            raise scope.at(node).fault(cause, "Delete one of the two, or give it another name")
        nodes[_new_name(name, (GAME, *BODY, "level"), scope.at(node))] = node
        if len(nodes) > limits.TYPES:
            raise scope.at(node).fault(
                f"types and behaviours are over the limit of {limits.TYPES}", "Use fewer"
            )
    layouts: list[str] = []
    for node in names.root.iterchildren("layout"):
        layouts.append(_new_name(node.get("name").strip(), layouts, scope.at(node)))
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
            here = scope.at(has)
            for name in has.attrib:
                if (meant := jumbled.get("".join(sorted(name.lower())), name)) != name:
                    raise here.fault(f"{name!r} is too like a built-in property", f"The nearest is {meant!r}")
                properties.setdefault(_new_name(name, _NOT_PROPERTIES, here), set()).add(owner)
                if len(properties) > limits.PROPERTIES:
                    raise here.fault(f"properties are over the limit of {limits.PROPERTIES:,}", "Use fewer")


def _lineages(types: dict[str, Node], scope: Scope) -> dict[str, list[str]]:
    parents, valid = {}, types.keys() - {GAME}
    for name, node in types.items():
        parents[name] = [*dict.fromkeys(scope.at(node).each_known(node.get("is", ""), valid, "type"))]
    found: dict[str, list[str]] = {}
    while waiting := [name for name in types if name not in found]:
        if not (ready := [name for name in waiting if all(parent in found for parent in parents[name])]):
            raise scope.at(types[waiting[0]]).fault(
                f"the ancestry of {waiting[0]} goes in a circle", "Change an is="
            )
        for name in ready:
            found[name] = [*dict.fromkeys(each for parent in parents[name] for each in found[parent]), name]
    return {name: found[name] for name in types}


def _new_name(name: str, taken: Collection[str], scope: Scope) -> str:
    if not re.fullmatch(r"[^\W\d]\w{0,39}", name):
        raise scope.fault(
            f"{quoted(name)} cannot be a name", "Use up to 40 letters, digits and _, a letter first"
        )
    if name in taken or name in KEYWORDS:
        raise scope.fault(f"the name {name!r} is taken", "Choose another")
    return name
