"""What a file is made of: the game, its types, their properties and looks, layouts and levels."""

import functools
import itertools
import operator
import re
import textwrap
import unicodedata
from dataclasses import replace
from typing import Literal

import numpy as np
from lxml.etree import _Element as Node

from engine.core.arrays import Floats, Ints
from engine.rules import limits
from engine.rules.attributes import LayoutNames, TypeNames
from engine.rules.elements import Element, attribute, register
from engine.rules.parts import Behaviour
from engine.rules.properties import GAME
from engine.rules.scope import Scope, quoted, suggestion
from engine.rules.showing import Layer, Setting

EMPTY = " ."
_NAME = operator.attrgetter("name")


def _starting_values(properties: dict[str, str], scope: Scope) -> dict[str, float]:
    words = {"true": "1", "false": "0"}
    return {name: scope.number(words.get(text.strip(), text)) for name, text in properties.items()}


@register
class Has(Element):
    """Declares properties: each attribute is one's name and the number that it starts at.

    Flags are numbers too, and `true` and `false` are 1 and 0. The name of a `<behaviour>` with 1 attaches it from
    the start. Within a `<behaviour>`, the properties are set whenever it is attached.
    """

    names_properties = True
    example = '<has width="2" points="10" scared="false"/>'

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Read the numbers."""
        self.values = _starting_values(properties, scope)


@register
class Look(Element):
    """An appearance, of one or more layers. A type wears its first, or else its parent's, or else is unseen."""

    holds = (Layer,)
    name: str = attribute("What `<show>` calls it", "usual")


class Owner(Element):
    """Something that has properties and behaviours."""

    name: str

    @classmethod
    def scope_of(cls, node: Node, scope: Scope) -> Scope:
        """`self` and bare names are whatever has it."""
        name = node.get("name", GAME).strip()
        return replace(scope, owner=name, target=scope.names.families[name])

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Check that its looks can be told apart."""
        for name, (_, *repeats) in itertools.groupby(sorted(self.each(Look), key=_NAME), _NAME):
            if repeats:
                cure = "Give it another name, or put its layers in the first"
                raise replace(scope, line=repeats[0].line).fault(f"there is already a look {name!r}", cure)

    @property
    def values(self) -> dict[str, float]:
        """The properties that it declares."""
        return {name: value for has in self.each(Has) for name, value in has.values.items()}


@register
class Type(Owner):
    """A kind of entity. Wherever a type is named, all that descend from it count too."""

    holds = (Has, Look, Behaviour)
    example = '<type name="brick" symbol="b" is="solid"> <has points="10"/> </type>'
    name: str = attribute("Its name: letters, digits and `_`")
    parents: TypeNames = attribute(
        "Types whose properties, looks, blockers and behaviours it has too", "", "is"
    )
    symbol: str = attribute("The characters that stand for it in layouts. Several types may share one", "")
    blocked_by: TypeNames = attribute("Types that it cannot move into", "")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Warn of a symbol that looks like one thing, and is several."""
        super().prepare(properties, scope)
        if re.search(r"[^\W\d]{3}", self.symbol):
            cause = f"each letter of {quoted(self.symbol)} is a symbol, and fills a tile by itself"
            scope.warn(cause, "Give one character, or put spaces between several")
        elif any(unicodedata.category(each) in ("Mn", "Cf") for each in self.symbol):
            cause = f"the symbol {self.symbol[:8]!a} looks like one character, but each part fills a tile"
            scope.warn(cause, "Use a plainer one")


@register
class NamedBehaviour(Owner):
    """Behaviours that `<attach>` gives to any entity in play, and `<detach>` takes away.

    Its name is also a flag of those that have it, and a target that stands for them all.
    """

    tag, holds = "behaviour", (Has, Behaviour)
    example = '<behaviour name="armed"> <key name="space"><spawn type="shot"/></key> </behaviour>'
    name: str = attribute("Its name: letters, digits and `_`")


class Drawing(Element):
    """Rows of characters."""

    holds_text = True

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Take off the indent, and check every character."""
        first, _, rest = self.text.replace("\N{NO-BREAK SPACE}", " ").expandtabs(4).partition("\n")
        lines = [first.lstrip(), *textwrap.dedent(rest).split("\n")]  # a row beside the tag has no indent
        if not rest[:1].isspace():
            lines = textwrap.dedent(f"{first}\n{rest}").split("\n")
        filled = [index for index, line in enumerate(lines) if line.strip()] or [len(lines)]
        self.rows = [line.rstrip() for line in lines[filled[0] : filled[-1] + 1]]
        self.size = max(map(len, self.rows), default=0), len(self.rows)
        if max(self.size) > limits.LAYOUT_SIDE:
            raise scope.fault(
                f"the layout is over the limit of {limits.LAYOUT_SIDE} tiles a side", "Draw less"
            )
        self._warn_of_spacing(scope)
        self._symbols = scope.names.symbols
        for index, row in enumerate(self.rows, filled[0]):
            if unknown := [symbol for symbol in row if symbol not in self._symbols and symbol not in EMPTY]:
                cure = suggestion(unknown[0], {".", *self._symbols})
                raise replace(scope, line=self.line + index).fault(
                    f"no type has the symbol {unknown[0]!r}", cure
                )
        if sum(len(self._symbols.get(symbol, ())) for symbol in "".join(self.rows)) >= limits.ENTITIES:
            raise scope.fault(f"the layout is over the limit of {limits.ENTITIES:,} entities", "Draw less")

    def _warn_of_spacing(self, scope: Scope) -> None:
        indents = {line[0] for line in self.text.split("\n")[1:] if line.strip()}
        if indents >= {" ", "\t"} or re.search(r"\S *\t[ \t]*\S", self.text):
            scope.warn(
                "these rows are lined up with both tabs and spaces, whose widths vary", "Use only spaces"
            )
        elif len(self.rows) > 4 and all(self.rows[::2]) and not any(self.rows[1::2]):
            scope.warn(
                "every second row is empty, as if line ends were doubled", "If that is meant, put a . in one"
            )

    @functools.cached_property
    def entities(self) -> tuple[Ints, Floats]:
        """Their types in reading order, and their places `[3, n]` from the top left corner."""
        tiles = ((x + 0.5, y + 0.5, each) for y, row in enumerate(self.rows) for x, each in enumerate(row))
        found = [(kind, x, y, 0) for x, y, symbol in tiles for kind in self._symbols.get(symbol, ())]
        columns = np.array(found, np.float64).reshape(-1, 4).T
        return columns[0].astype(np.int64), columns[1:]


@register
class Layout(Drawing):
    """Rows of characters, for levels to share or for `<spawn>` to make as a group.

    Each character is a tile, in whose middle appears every type with that `symbol`. A space is empty, and so is
    `.` unless a type claims it. The indent that all the rows share is ignored. A tab reaches to the next fourth column.
    """

    example = '<layout name="tee">\n  .t.\n  ttt\n  ...\n</layout>'
    name: str = attribute("Its name")


@register
class Level(Drawing):
    """A level, drawn as a `<layout>` is. Any other attribute sets that property of the game as the level begins.

    Only the game entity lasts from one level to the next.
    """

    names_properties = True
    example = '<level title="Shallows" layouts="court" pace="9">\n  .bbb.\n</level>'
    title: str = attribute("What the player is told", "")
    layouts: LayoutNames = attribute("Layouts to lay under its own rows, all from the top left", "")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Read the rows and the numbers."""
        super().prepare(properties, scope)
        for name in properties:
            scope.check_property(name, scope.target, ("title", "layouts"))
        self.values = _starting_values(properties, scope)


@register
class Game(Owner):
    """The whole file. It is also an entity called `game`, at 0, 0, 0, which keeps the score and lasts throughout.

    Its property `level` counts the levels from 1.
    """

    name, parents, symbol, blocked_by = GAME, TypeNames(), "", TypeNames()
    holds = (Has, Look, Behaviour, Type, NamedBehaviour, Layout, Level, Setting)
    example = '<game version="1" title="Bricks"> ... </game>'
    version: Literal["1"] = attribute("The version of this format")
    title: str = attribute("Its name, for players. By default, the file's", "")
    about: str = attribute("A sentence or two on how to play", "")

    def prepare(self, properties: dict[str, str], scope: Scope) -> None:
        """Warn of a level that was probably meant to replace another."""
        super().prepare(properties, scope)
        firsts: dict[str, Level] = {}
        for level in self.each(Level):
            if level.title and (first := firsts.setdefault(level.title, level)) is not level:
                cause = f"the level on line {first.line} has this title too, and both are played"
                replace(scope, line=level.line).warn(cause, "Delete one of the two, or give it another title")
