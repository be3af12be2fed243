"""Text files in which each character is a tile. Each game gives the characters their meaning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.core.arrays import Bools, Bytes
from engine.core.errors import UserError
from engine.core.files import read_lines

MAX_SIDE = 512
MAX_FILE_BYTES = 2_000_000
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
        return np.isin(self.cells, list(characters.encode("ascii")))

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
        places = np.argwhere(self.marks(character)).tolist()
        if not places:
            raise UserError(f"has no {meaning}", f"Mark one with {character}", self.file)
        if len(places) > 1:
            y, x = places[1]
            raise self.fault(x, y, f"a second {meaning}", f"Keep only one {character}")
        y, x = places[0]
        return x, y


def text_rows(cells: Bytes) -> list[str]:
    """A `[y, x]` array of ASCII codes as strings."""
    return [row.tobytes().decode("ascii") for row in cells]


def read_numbered_lines(path: Path) -> list[tuple[int, str]]:
    """The lines of a user's file with their numbers, from which a game picks those that make a grid."""
    return list(enumerate(read_lines(path, MAX_FILE_BYTES), 1))


def parse_grid(numbered_lines: Iterable[tuple[int, str]], alphabet: str, file: Path | str) -> Grid:
    """The grid that some lines draw, in the characters of `alphabet` and spaces.

    Empty lines and trailing white space are dropped, and letters of either case are spelled as in `alphabet`.
    """
    lines = [(number, text) for number, line in numbered_lines if (text := line.rstrip())]
    if not lines:
        raise UserError("has no rows of tiles", f"Draw some with the characters {alphabet}", file)
    width = max(len(text) for _, text in lines)
    if max(width, len(lines)) > MAX_SIDE:
        cause = f"is {width:,} tiles wide and {len(lines):,} long"
        raise UserError(cause, f"Keep to {MAX_SIDE} each way", file)
    spellings = str.maketrans(alphabet.swapcase() + alphabet, alphabet * 2)
    rows = [text.translate(spellings).ljust(width) for _, text in lines]
    for (number, _), row in zip(lines, rows, strict=True):
        if from_stranger := row.lstrip(alphabet + " "):
            cause = f"unknown character {from_stranger[0]!r} at column {width - len(from_stranger) + 1}"
            raise UserError(cause, f"Use only the characters {' '.join(alphabet)}", file, number)
    cells = np.array([list(row.encode("ascii")) for row in rows], np.uint8)
    return Grid(cells, file, [number for number, _ in lines])
