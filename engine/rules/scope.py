"""The names that a definition declares, what they mean at one place in it, and the message for a wrong one."""

import difflib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lxml.etree import _Element as Node

from engine.core.errors import UserError
from engine.rules import limits
from engine.rules.properties import BUILT_IN, GAME
from engine.rules.slips import SYNONYMS

LONGEST_QUOTE, MOST_LISTED, MOST_WARNINGS = 40, 12, 20
Types = frozenset[str] | None
"""The types that an entity may be of, or None where the file does not say."""


def quoted(text: str) -> str:
    """An author's text for a message, cut short."""
    return repr(text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}...")


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A cure that gives the nearest valid name, and lists them all if they are few."""
    names = {each.lower(): each for each in sorted(valid)[: limits.ELEMENTS]}
    if not names:
        return "There are none to choose from here"
    name = name[:LONGEST_QUOTE].lower()
    if name not in names and SYNONYMS.get(name) in names:
        name = SYNONYMS[name]
    (nearest,) = difflib.get_close_matches(name, names, 1, cutoff=0)
    others = f"; the choices are {', '.join(names.values())}" if 1 < len(names) <= MOST_LISTED else ""
    return f"The nearest is {names[nearest]!r}{others}"


@dataclass
class Names:
    """All that a file declares. It is gathered first, so that anything can name what comes after it."""

    path: Path
    check_files: bool
    root: Node
    lineage: dict[str, list[str]] = field(default_factory=dict)  # each type's ancestors, and last itself
    families: dict[str, Types] = field(
        default_factory=dict
    )  # a type's is itself and all that descend from it
    properties: dict[str, set[str]] = field(default_factory=dict)  # and who declares each
    behaviours: set[str] = field(default_factory=set)
    symbols: dict[str, list[int]] = field(default_factory=dict)  # the indices of the types that have each
    # Added to as elements are read:
    files: list[Path] = field(default_factory=list)
    cues: list[Any] = field(default_factory=list)
    rules: list[Any] = field(default_factory=list)
    memories: set[str] = field(default_factory=set)  # columns that elements keep for themselves
    behaviours_of: Counter[tuple[str, str]] = field(default_factory=Counter)  # by owner and tag
    warnings: list[UserError] = field(default_factory=list)
    _declared: dict[tuple[str, str], dict[str, None]] = field(default_factory=dict)

    def declared(self, path: str, attribute: str = "name") -> Collection[str]:
        """The values of an attribute of the elements at a path from the root, such as `layout` or `.//look`."""
        if (path, attribute) not in self._declared:
            values = (node.get(attribute) for node in self.root.iterfind(path))
            self._declared[path, attribute] = dict.fromkeys(value.strip() for value in values if value)
        return self._declared[path, attribute]


@dataclass(frozen=True)
class Scope:
    """One place in a file: whose behaviour it is in, and whom `other` and bare names refer to."""

    names: Names
    line: int = 1
    owner: str = GAME  # the type or named behaviour
    target: Types = frozenset((GAME,))
    other: Types = frozenset()  # empty where there is no other

    def at(self, node: Node) -> "Scope":
        """The same, on an element's line."""
        return replace(self, line=node.sourceline)

    def fault(self, cause: str, cure: str) -> UserError:
        """An error at this line."""
        return UserError(cause, cure, self.names.path, self.line)

    def warn(self, cause: str, cure: str) -> None:
        """Note something at this line that is allowed, and is probably not what its author meant."""
        if len(self.names.warnings) < MOST_WARNINGS:
            self.names.warnings.append(self.fault(cause, cure))

    def known(self, name: str, valid: Collection[str], what: str) -> str:
        """The name, if it is one of `valid`."""
        if name not in valid:
            raise self.fault(f"there is no {what} {quoted(name)}", suggestion(name, valid))
        return name

    def each_known(self, text: str, valid: Collection[str], what: str) -> list[str]:
        """The names in a list, which must all be `valid`."""
        if "," in text or {"and", "or"} & set(text.split()):
            raise self.fault(f"{quoted(text)} is not a list of {what}s", "Put only spaces between them")
        return [self.known(name, valid, what) for name in text.split()]

    def number(self, text: str) -> float:
        """A plain number within the limit."""
        try:
            number = float(text)
        except ValueError:
            cure = "Write one such as 3 or -0.5, with a point for decimals. A formula cannot go here"
            raise self.fault(f"{quoted(text)} is not a number", cure) from None
        if not abs(number) <= limits.LARGEST:
            raise self.fault(
                f"{quoted(text)} is not a number within ±{limits.LARGEST:,.0f}", "Write one that is"
            )
        return number

    def types_of(self, who: str) -> Types:
        """What `self`, `other`, or a type's or behaviour's name may stand for here."""
        if who == "other" and self.other == frozenset():
            raise self.fault("there is no 'other' here", "Use it only within <hit> or <on>")
        if who not in ("self", "other") and who not in self.names.families:
            self.known(who, ("self", "other", *self.names.families), "type or behaviour")
        return self.other if who == "other" else self.names.families[self.owner if who == "self" else who]

    def check_property(self, name: str, types: Types, rivals: Iterable[str] = ()) -> None:
        """Refuse a property that none of these types can have. `rivals` are other names that may have been meant."""
        names = self.names
        if name in BUILT_IN or name in names.behaviours:
            return
        if name not in names.properties:
            cure = suggestion(name, (*names.properties, *BUILT_IN, *names.behaviours, *rivals))
            if name in names.families:
                cure = f"Write count({name}), or one of its properties, as in {name}.x"
            elif name in ("colour", "color"):
                cure = "Give the type another <look>, and <show> that"
            raise self.fault(f"no <has> declares the property {quoted(name)}", cure)
        holders = names.properties[name]
        if types is None or holders & names.behaviours:
            return
        if all(types.isdisjoint(names.families[holder] or ()) for holder in holders):
            eldest = min(types, key=lambda each: (len(names.lineage[each]), each))
            cure = f'Write {min(holders)}.{name}, or give {eldest} one with <has {name}="0"/>'
            raise self.fault(f"{eldest} has no property {name!r}", cure)
