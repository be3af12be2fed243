"""Kinds of attribute beyond numbers and formulas."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from engine.rules.formulas import Value
from engine.rules.scope import Scope, quoted, suggestion

MOST_PIECES = 401  # of a text. Its first 200 formulas fill all that a view shows of it


class TypeNames(tuple[str, ...]):
    """Names of types, with spaces between."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "TypeNames":
        """Read it."""
        return TypeNames(scope.each_known(text, scope.names.lineage, "type"))


class LayoutNames(tuple[str, ...]):
    """Names of layouts, with spaces between."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "LayoutNames":
        """Read it."""
        return LayoutNames(scope.each_known(text, scope.names.declared("layout"), "layout"))


class BehaviourName(str):
    """The name of a `<behaviour>`."""

    @staticmethod
    def parse(text: str, scope: Scope) -> "BehaviourName":
        """Read it."""
        return BehaviourName(scope.known(text, scope.names.behaviours, "behaviour"))


class Colour(NamedTuple):
    """A colour, as `#rrggbb` or `#rgb`."""

    red: float  # sRGB, 0 to 1
    green: float
    blue: float

    @staticmethod
    def parse(text: str, scope: Scope) -> "Colour":
        """Read it."""
        if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text):
            raise scope.fault(f"{quoted(text)} is not a colour", "Write it like #ff8800")
        digits = text[1:] if len(text) > 4 else "".join(digit * 2 for digit in text[1:])
        return Colour(*(byte / 255 for byte in bytes.fromhex(digits)))


@dataclass(frozen=True)
class File:
    """A file in the game's folder, or in a folder within that."""

    path: Path

    @staticmethod
    def parse(text: str, scope: Scope) -> "File":
        """Read it. Links are followed before it is judged."""
        folder = Path(os.path.realpath(scope.names.path.parent))
        path = Path(os.path.realpath(folder / text.replace("\\", "/")))
        if not path.is_relative_to(folder) or re.match(r"\w+:", text):
            raise scope.fault(
                f"{quoted(text)} is outside the game's folder", "Copy the file into that folder"
            )
        if scope.names.check_files and not os.path.isfile(path):  # noqa: PTH113 (pathlib raises at a long name)
            beside = [each.name for each in path.parent.glob("*.*")] if os.path.isdir(path.parent) else []  # noqa: PTH112
            beside = [name for name in beside if not name.lower().endswith(".xml")]
            cure = suggestion(path.name, beside) if beside else "Put it in the game's folder"
            raise scope.fault(f"there is no file {quoted(text)}", cure)
        scope.names.files.append(path)
        return File(path)


@dataclass(frozen=True)
class Wording:
    """Text, in which each formula in braces stands for its value: `Score {game.score}`."""

    pieces: tuple[str | Value, ...]

    @staticmethod
    def parse(text: str, scope: Scope) -> "Wording":
        """Read it."""
        pieces = list(enumerate(re.split(r"\{([^{}]*)\}", text)))[:MOST_PIECES]
        if any(re.search(r"\{\s*\w|\w\s*\}", piece) for _, piece in pieces):
            scope.warn(
                f"a brace in {quoted(text)} has no partner, so it is shown as it stands",
                "Write it like {points}",
            )
        return Wording(tuple(Value.parse(piece, scope) if odd % 2 else piece for odd, piece in pieces))
