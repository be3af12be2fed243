"""Reads `area.toml`: an area's title, its gate, and what each letter of its map stands for."""

import difflib
import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from engine.core.errors import UserError
from engine.core.files import legible, read_lines
from game.city.body.words import describe
from game.city.plan.areas.area import LETTERS, Mark
from game.city.plan.kinds import OBJECTS, Trade, Tree
from game.city.plan.rect import EAST, NORTH, SOUTH, WEST
from game.city.plan.survey import GATE_WAYS

VERSION = 1
MOST_BYTES, LONGEST_TEXT, MOST_LINES, MOST_STOREYS = 32_000, 40, 3, 7
PROPS = ("well", "bench", "planter", "trough", "fence", "cart", "column", "sacks", "barrels", "lamp")
CHOICES = {
    "building": ("flat", "dome", "tiled", "battlements"),
    "tree": tuple(species.name.lower() for species in Tree),
    "prop": PROPS,
    "stall": tuple(trade.name.lower() for trade in Trade),
    "object": OBJECTS,
    "place": ("meeting", "view", "post", "pasture", "work"),
}
KINDS = (*CHOICES, "sign", "person")
FACINGS = {"up": NORTH, "down": SOUTH, "left": WEST, "right": EAST}


class AreaFile:
    """Names and choices may be in either letter case. Each fault is a `UserError` with its line."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = [line.replace("\N{NO-BREAK SPACE}", " ") for line in read_lines(path, MOST_BYTES)]

    @property
    def gate(self) -> str | None:
        """The gate that it names, even if it is broken elsewhere."""
        named = (re.match(r"\s*gate\W+(\w+)", line.lower()) for line in self._lines)
        return next((match[1] for match in named if match and match[1] in GATE_WAYS), None)

    def read(self) -> tuple[str, str, dict[str, Mark]]:
        """Its title, its gate and its legend."""
        table = self._folded(self._parse())
        version = table.get("version")
        if type(version) is not int or version < 1:
            raise self._fault(
                "version", "has no version number", f"Begin the file with version = {VERSION}, with no quotes"
            )
        if version > VERSION:
            raise self._fault("version", f"is of version {version}", "Update the game to open it")
        for key in table:
            self._choice(key, key, ("version", "title", "gate", "legend"), "setting")
        if "gate" not in table:
            raise self._fault("gate", "names no gate", 'Add a line such as gate = "east", above [legend]')
        gate = self._choice("gate", table["gate"], GATE_WAYS, "gate")
        folder = legible(self._path.absolute().parent.name)
        title = self._text("title", table.get("title", folder[:LONGEST_TEXT]))
        legend = table.get("legend", {})
        if not isinstance(legend, dict):
            raise self._fault("legend", "the legend is no table", "Put its letters under a line [legend]")
        return (
            title,
            gate,
            {key.upper(): self._mark(key, entry) for key, entry in self._folded(legend).items()},
        )

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(self._lines))
        except (ValueError, RecursionError) as error:
            cause, _, where = str(error).partition(" (at ")
            line = int(number[1]) if (number := re.match(r"line (\d+)", where)) else len(self._lines)
            cure = 'Write each line as name = "value", with straight quotes, and each name once'
            raise UserError(f"is not TOML ({cause.lower()[:80]})", cure, self._path, line) from None

    def _folded(self, table: dict[str, Any]) -> dict[str, Any]:
        folded: dict[str, Any] = {}
        for key, value in table.items():
            if key.lower() in folded:
                raise self._fault(
                    key, f"{key!r} is given twice", "Capitals and small letters count as the same"
                )
            folded[key.lower()] = value
        return folded

    def _mark(self, letter: str, entry: Any) -> Mark:
        if len(letter) != 1 or not letter.isascii() or letter.upper() not in LETTERS:
            cure = "Use one letter from A to Z, or one digit. Other settings go above [legend]"
            raise self._fault(letter, f"{letter!r} cannot be in the legend", cure)
        entry = self._folded(entry) if isinstance(entry, dict) else {}
        for key in entry:
            self._choice(letter, key, (*KINDS, "facing", "storeys"), "setting")
        if len(kinds := [kind for kind in KINDS if kind in entry]) != 1:
            cure = f'Give it one of {", ".join(KINDS)}, as in {letter.upper()} = {{ tree = "olive" }}'
            raise self._fault(letter, f"{letter.upper()} must stand for exactly one thing", cure)
        kind, storeys = kinds[0], entry.get("storeys", 1)
        if type(storeys) is not int or not 1 <= storeys <= MOST_STOREYS:
            raise self._fault(letter, f"{storeys!r} is no number of storeys", f"Give 1 to {MOST_STOREYS}")
        facing = (
            FACINGS[self._choice(letter, entry["facing"], FACINGS, "facing")] if "facing" in entry else None
        )
        if kind == "sign":
            return Mark(kind, kind, self._sign(letter, entry[kind]), facing)
        if kind == "person":
            return Mark(kind, self._person(letter, entry[kind]), facing=facing)
        return Mark(
            kind, self._choice(letter, entry[kind], CHOICES[kind], kind), facing=facing, storeys=storeys
        )

    def _sign(self, letter: str, value: Any) -> tuple[str, ...]:
        lines = value if isinstance(value, list) else [value]
        if not 1 <= len(lines) <= MOST_LINES:
            raise self._fault(letter, f"a sign has {len(lines)} lines", f"Give it 1 to {MOST_LINES}")
        return tuple(self._text(letter, line) for line in lines)

    def _person(self, letter: str, value: Any) -> str:
        try:
            describe(str(value))
        except UserError as error:
            raise self._fault(letter, error.cause, error.cure) from None
        return str(value).lower()

    def _text(self, key: str, value: Any) -> str:
        text = " ".join(value.split()) if isinstance(value, str) else ""
        if not 0 < len(text) <= LONGEST_TEXT or min(text) < " ":
            cure = f"Write 1 to {LONGEST_TEXT} characters, in quotes"
            raise self._fault(key, f"{str(value)[:LONGEST_TEXT]!r} is too long, empty or not text", cure)
        return text

    def _choice(self, key: str, value: Any, choices: Collection[str], what: str) -> str:
        if (name := str(value).strip().lower()) in choices:
            return name
        close = difflib.get_close_matches(name[:LONGEST_TEXT], choices, n=1)
        cure = f"Write {close[0]!r}, or another of" if close else "Choose from"
        raise self._fault(key, f"{name[:LONGEST_TEXT]!r} is no {what}", f"{cure} {', '.join(choices)}")

    def _fault(self, key: str, cause: str, cure: str) -> UserError:
        """At the last line that begins with a key, or is the heading of its table."""
        start = re.compile(rf"""\s*(\[\s*(legend\.)?)?["']?{re.escape(key)}["']?\s*[=.\]]""", re.IGNORECASE)
        numbers = [number for number, line in enumerate(self._lines, 1) if start.match(line)]
        return UserError(cause, cure, self._path, numbers[-1] if numbers else None)
