"""A dungeon as its file draws it, checked to be one that can be won."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np

from engine.core.arrays import Array, Bools
from engine.core.errors import UserError
from game.common.grid_file import Grid, parse_grid, read_numbered_lines
from game.common.regions import NO_REGION, label_regions
from game.doom.choices import HEADER, SIGHT, WAYS

ALPHABET = "#.GEPB"
WALL, FLOOR, GOLD, EXIT, PLAYER, BOT = ALPHABET.encode()
MAX_SIDE, LONGEST_NAME = 2000, 80

Place = int
"""An index into a map's tiles, which are kept row after row, inside a margin of wall as wide as sight."""


class Map:
    """The tiles and the gold needed. It never changes."""

    def __init__(self, lines: Sequence[str], file: Path | str = "the map") -> None:
        """From the lines of a file. Raises `UserError` if they are faulty, or if nobody could win."""
        self.lines, self.file_name = lines, Path(file).name.encode(errors="replace").decode()
        headers, rows = _split(lines, file)
        grid = parse_grid(rows, ALPHABET, file, MAX_SIDE, spaces_are_rows=True)
        name = " ".join(headers["name"][1].split()) if "name" in headers else ""
        self.name = "".join(filter(str.isprintable, name or Path(self.file_name).stem))[:LONGEST_NAME]

        cells = np.where(grid.marks("PB"), FLOOR, np.where(grid.marks(" "), WALL, grid.cells))
        cells = np.pad(cells, SIGHT, constant_values=WALL)
        self.tiles, self.width = cells.tobytes(), cells.shape[1]
        self.steps = {order: y * self.width + x for order, (x, y) in WAYS.items()}
        self.regions = label_regions(cells != WALL).ravel()

        player, bot = grid.at_most_one("P", "player"), grid.at_most_one("B", "bot")
        self.player_start: Place | None = self.place(*player) if player else None
        self.bot_start: Place | None = self.place(*bot) if bot else None
        self.gold_needed = _gold_needed(headers.get("win"), self.tiles.count(GOLD), grid)
        self.starts = self._winning_starts(grid)

    @classmethod
    def read(cls, path: Path) -> Self:
        """From a user's file."""
        return cls([line for _, line in read_numbered_lines(path)], path)

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return self.width - 2 * SIGHT, len(self.tiles) // self.width - 2 * SIGHT

    def place(self, x: int, y: int) -> Place:
        """The place at a column and row of the file's grid."""
        return (y + SIGHT) * self.width + x + SIGHT

    def tile(self, place: Place) -> tuple[int, int]:
        """The column and row of a place."""
        return place % self.width - SIGHT, place // self.width - SIGHT

    def view_from(self, place: Place) -> list[slice]:
        """The rows of the square that is seen from a place."""
        middles = range(place - SIGHT * self.width, place + SIGHT * self.width + 1, self.width)
        return [slice(middle - SIGHT, middle + SIGHT + 1) for middle in middles]

    def note_view(self, seen: bytearray, place: Place) -> None:
        """Put 1 in `seen`, which has a byte for each place, wherever is in view."""
        for row in self.view_from(place):
            seen[row] = b"\1" * (2 * SIGHT + 1)

    def in_view(self, place: Place, other: Place) -> bool:
        """Whether each is in the square that is seen from the other."""
        return all(abs(a - b) <= SIGHT for a, b in zip(self.tile(place), self.tile(other), strict=True))

    def as_grid(self, per_place: bytes | bytearray) -> Array:
        """A `[y, x]` view, margin included, of a byte for each place."""
        return np.frombuffer(per_place, np.uint8).reshape(-1, self.width)

    def _winning_starts(self, grid: Grid) -> Bools:
        """Where the player may start: off the gold, and in reach of enough of it and of an exit."""
        tiles, count = np.frombuffer(self.tiles, np.uint8), self.regions.max() + 1
        gold, exits = (np.bincount(self.regions[tiles == kind], minlength=count) for kind in (GOLD, EXIT))
        if not exits.any():
            raise UserError("has no exit", "Mark one or more with E", grid.file)
        # An exit counts only when it is moved onto, which takes a second tile.
        has_way_out = (exits > 0) & (np.bincount(self.regions) > 1)
        can_win = has_way_out & (gold >= self.gold_needed)
        if self.player_start is not None and not can_win[region := self.regions[self.player_start]]:
            lack = (
                f"only {gold[region]:,} of the {self.gold_needed:,} gold"
                if has_way_out[region]
                else "no exit"
            )
            cure = "Open a way through the walls, or move P"
            raise grid.fault(
                *self.tile(self.player_start), f"cannot be won: {lack} can be reached from P", cure
            )
        if not has_way_out.any():
            raise UserError("cannot be won: no exit can be reached", "Put floor beside an E", grid.file)
        if not can_win.any():
            reachable = f"only {gold[has_way_out].max():,} of the {self.gold_needed:,} needed"
            cause = f"cannot be won: too little gold, with {reachable} in reach of an exit"
            raise UserError(cause, "Open a way through the walls, or ask for less with win", grid.file)
        starts: Bools = can_win[self.regions] & (self.regions != NO_REGION) & (tiles != GOLD)
        return starts


_Header = tuple[int, str, int]  # its line, its value, and that value's column


def _split(lines: Sequence[str], file: Path | str) -> tuple[dict[str, _Header], list[tuple[int, str]]]:
    """The headers by their words, and the other lines with their numbers."""
    headers: dict[str, _Header] = {}
    rows: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if not (header := HEADER.match(line)):
            if rows or line.strip():
                rows.append((number, line))
        elif (word := header[1].casefold()) in headers:
            raise UserError(
                f"a second `{word}`", f"Keep this or the one on line {headers[word][0]}", file, number
            )
        else:
            headers[word] = number, line[header.end() :].rstrip(), header.end() + 1
    while rows and not rows[-1][1].strip():
        rows.pop()
    return headers, rows


def _gold_needed(win: _Header | None, on_map: int, grid: Grid) -> int:
    if win is None:
        return on_map
    line, value, column = win
    if not re.fullmatch(r"\+?[0-9]{1,100}", value):
        cause = f"`win` is not a number: {value[:20]!r} at column {column}"
        raise UserError(cause, "Give the gold that is needed in whole digits, as in win 2", grid.file, line)
    if int(value) > on_map:
        lack = f"{on_map:,} on the map and {int(value):,} needed"
        cause = f"cannot be won: too little gold, with {lack} at column {column}"
        raise UserError(cause, "Add more G, or ask for less", grid.file, line)
    return int(value)
