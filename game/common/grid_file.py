"""Text files in which each character is a tile. Each game gives the characters their meaning."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.core.arrays import Bools, Bytes
from engine.core.errors import UserError
from engine.core.files import read_lines

MAX_SIDE = 512  # unless a game asks for more
MAX_FILE_BYTES, MAX_FILE_LINES = 5_000_000, 100_000
BLANK = ord(" ")


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of characters that remembers where each came from, so that faults can be pointed at."""

    cells: Bytes  # [y, x] of ASCII codes; short rows end in BLANK
    file: Path | str
    line_numbers: Sequence[int]  # of each row, from 1

    @property
    def rows(self) -> list[str]:
        """The cells as text."""
        return text_rows(self.cells)

    def marks(self, characters: str) -> Bools:
        """Which cells hold any of `characters`."""
        return np.isin(np.arange(256), list(characters.encode("ascii")))[self.cells]

    def fault(self, x: int, y: int, cause: str, cure: str) -> UserError:
        """An error that names a cell's file, line and column."""
        return UserError(f"{cause} at column {x + 1}", cure, self.file, self.line_numbers[y])

    def refuse_any(self, wrong: Bools, cause: str, cure: str) -> None:
        """Raise a fault at the first `wrong` cell in reading order, if there is one."""
        if wrong.any():
            y, x = np.argwhere(wrong)[0]
            raise self.fault(x, y, cause, cure)

    def only(self, character: str, meaning: str) -> tuple[int, int]:
        """The (x, y) of a character that must appear exactly once; `meaning` is a noun, for messages."""
        if place := self.at_most_one(character, meaning):
            return place
        raise UserError(f"has no {meaning}", f"Mark one with {character}", self.file)

    def at_most_one(self, character: str, meaning: str) -> tuple[int, int] | None:
        """The same, of a character that may be left out."""
        places = [(x, y) for y, x in np.argwhere(self.marks(character))[:2].tolist()]
        if len(places) > 1:
            raise self.fault(*places[1], f"a second {meaning}", f"Keep only one {character}")
        return places[0] if places else None


def text_rows(cells: Bytes) -> list[str]:
    """A `[y, x]` array of ASCII codes as strings."""
    return [row.tobytes().decode("ascii") for row in cells]


def read_numbered_lines(path: Path) -> list[tuple[int, str]]:
    """The lines of a user's file with their numbers, from which a game picks those that make a grid."""
    if len(lines := read_lines(path, MAX_FILE_BYTES)) > MAX_FILE_LINES:
        raise UserError(f"has more than {MAX_FILE_LINES:,} lines", "Use a smaller map", path)
    return list(enumerate(lines, 1))


def parse_grid(
    numbered_lines: Iterable[tuple[int, str]],
    alphabet: str,
    file: Path | str,
    max_side: int = MAX_SIDE,
    spaces_are_rows: bool = False,
) -> Grid:
    """The grid that some lines draw, in the characters of `alphabet` and spaces.

    Letters of either case are spelled as in `alphabet`. Trailing white space is dropped, and so are empty lines,
    and lines of nothing but spaces unless `spaces_are_rows`. Tabs may only indent every row alike.
    An ellipsis is the three dots that an editor made it from.
    """
    lines = [
        (number, text)
        for number, line in numbered_lines
        if (text := line.rstrip().replace("\N{HORIZONTAL ELLIPSIS}", "...")) or (line and spaces_are_rows)
    ]
    if not (drawn := [text for _, text in lines if text]):
        raise UserError("has no rows of tiles", f"Draw some with the characters {alphabet}", file)
    width = max(map(len, drawn))
    if max(width, len(lines)) > max_side:
        cause = f"is {width:,} tiles wide and {len(lines):,} long"
        raise UserError(cause, f"Keep to {max_side:,} each way", file)
    margin = _shared_indent(drawn)
    spellings = str.maketrans(alphabet.swapcase() + alphabet + "\N{NO-BREAK SPACE}", alphabet * 2 + " ")
    rows = [(" " * margin + text[margin:].translate(spellings)).ljust(width) for _, text in lines]
    for (number, _), row in zip(lines, rows, strict=True):
        if from_stranger := row.lstrip(alphabet + " "):
            cause = f"unknown character {_shown(from_stranger[0])} at column {width - len(from_stranger) + 1}"
            cure = (
                "Put spaces in its place"
                if from_stranger[0] == "\t"
                else f"Use only the characters {' '.join(alphabet)}"
            )
            raise UserError(cause, cure, file, number)
    cells = np.frombuffer(bytearray("".join(rows), "ascii"), np.uint8).reshape(-1, width)
    return Grid(cells, file, [number for number, _ in lines])


def _shared_indent(texts: list[str]) -> int:
    """How many characters of white space they all begin with alike."""
    columns = zip(*texts, strict=False)
    return next(at for at, column in enumerate(columns) if len(set(column)) > 1 or not column[0].isspace())


def _shown(character: str) -> str:
    """With its name, where it may be invisible or look like another."""
    name = "" if character.isascii() else unicodedata.name(character, "")
    return f"{character!r} ({name.lower()})" if name else repr(character)
