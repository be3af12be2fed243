"""Reads `dungeon.dat`: a grid of heights, then a grid of lights, crates and treasures."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.errors import UserError
from game.common.grid_file import Grid, parse_grid, read_numbered_lines
from game.crawl.dungeon import Dungeon

WALL, HEIGHTS, COLOURS, CRATE, TREASURE, NOTHING = "*", "0123456789", "123456", "c", "$", ".0"
MOST_THINGS = 10_000  # of each kind

Lines = Sequence[tuple[int, str]]


def read_dungeon(path: Path) -> Dungeon:
    """Raises `UserError`, with the line and column of the first fault."""
    return _parse(read_numbered_lines(path), path)


def dungeon_from_rows(rows: Sequence[str]) -> Dungeon:
    """The dungeon of these lines of a file."""
    return _parse(list(enumerate(rows, 1)), "the dungeon")


def _parse(numbered_lines: Lines, file: Path | str) -> Dungeon:
    lines = [(number, text) for number, line in numbered_lines if (text := line.rstrip())]
    split = _second_grid_start(lines)
    heights = parse_grid(lines[:split], WALL + HEIGHTS, file)
    if split == len(lines):
        cure = "Below the heights, draw the same walls again, with the lights, crates and treasures"
        raise UserError("the second grid is missing at column 1", cure, file, lines[-1][0] + 1)
    things = parse_grid(lines[split:], WALL + COLOURS + CRATE + TREASURE + NOTHING, file)
    walls = _agreed_walls(heights, things)
    ramps = heights.marks(" ")
    floors, slopes = _floor_planes(heights, walls, ramps)
    lights, crates, treasures = (_places(things, marks) for marks in (COLOURS, CRATE, TREASURE))
    colours = things.cells[lights[:, 1], lights[:, 0]].astype(int) - ord(COLOURS[0])
    rows = heights.rows + things.rows
    dungeon = Dungeon(rows, walls, ramps, floors, slopes, lights, colours, crates, treasures)
    if not dungeon.free.any():
        raise heights.fault(
            0, 0, "there is nowhere to stand in the grid", "Leave a floor with no crate on it"
        )
    return dungeon


def _second_grid_start(lines: Lines) -> int:
    """Halfway, in a sound file. In another it is a guess, so that the fault is named where its author sees it."""
    walls = [[character == WALL for character in text] for _, text in lines]
    half, is_odd = divmod(len(lines), 2)
    differing = sum(first != second for first, second in zip(walls[:half], walls[half:], strict=False))
    if not is_odd and differing == 0:
        return half
    gaps = [row for row in range(1, len(lines)) if lines[row][0] > lines[row - 1][0] + 1]
    if len(gaps) == 1:
        return gaps[0]
    seams = [row for row in range(3, len(lines) - 1) if all(walls[row - 1]) and all(walls[row])]
    if not is_odd and half > 2 and differing <= 1 + half // 8 and (all(walls[half - 1]) or all(walls[half])):
        return half
    return min(seams, key=lambda row: abs(row - half), default=len(lines))


def _agreed_walls(heights: Grid, things: Grid) -> Bools:
    for grid in (heights, things):
        gaps = ~grid.marks(WALL)
        gaps[1:-1, 1:-1] = False
        grid.refuse_any(
            gaps, "the ring of walls is broken", "Make the grid a rectangle, with * all round and no indent"
        )
    walls = heights.marks(WALL)
    if things.cells.shape != walls.shape:
        (rows, columns), (its_rows, its_columns) = walls.shape, things.cells.shape
        x, y = (min(columns, its_columns - 1), 0) if rows == its_rows else (0, min(rows, its_rows - 1))
        cause = f"the walls of the second grid ({its_columns} by {its_rows}) disagree with the first"
        raise things.fault(x, y, cause, f"Make both grids {columns} by {rows}")
    cure = "Put * in the same places in both"
    things.refuse_any(things.marks(WALL) != walls, "the walls of the two grids disagree", cure)
    return walls


def _floor_planes(grid: Grid, walls: Bools, ramps: Bools) -> tuple[Floats, Floats]:
    north, south, west, east = (np.roll(~walls, by, axis) for axis in (0, 1) for by in (1, -1))
    along_row, along_column = west & east & ~north & ~south, north & south & ~west & ~east
    if len(crooked := np.argwhere(ramps & ~along_row & ~along_column)):
        y, x = crooked[0]
        ways = sum(int(side[y, x]) for side in (north, south, west, east))
        cause = {2: "bends", 3: "lacks a wall on one side", 4: "has no walls"}.get(ways, "is a dead end")
        cure = "Run it straight between two walls from floor to floor, or put a digit there"
        raise grid.fault(x, y, f"the ramp {cause}", cure)
    floors, slopes = np.where(walls | ramps, 0.0, grid.cells - float(ord("0"))), np.zeros((*walls.shape, 2))
    _lay_ramps(ramps & along_row, floors, slopes[..., 0])
    _lay_ramps((ramps & along_column).T, floors.T, slopes[..., 1].T)
    return floors, slopes


def _lay_ramps(ramps: Bools, floors: Floats, slopes: Floats) -> None:
    """Fill in the ramps that run along rows."""
    columns = np.arange(ramps.shape[1])
    before = np.maximum.accumulate(np.where(ramps, 0, columns), axis=1)[ramps]
    after = np.minimum.accumulate(np.where(ramps, len(columns), columns)[:, ::-1], axis=1)[:, ::-1][ramps]
    row, column = np.nonzero(ramps)
    slopes[ramps] = (floors[row, after] - floors[row, before]) / (after - before - 1)
    floors[ramps] = floors[row, before] + slopes[ramps] * (column - before - 0.5)


def _places(grid: Grid, characters: str) -> Ints:
    places = np.argwhere(grid.marks(characters))[:, ::-1].copy()
    if len(places) > MOST_THINGS:
        x, y = places[MOST_THINGS]
        raise grid.fault(x, y, "one thing too many", f"Keep to {MOST_THINGS:,} lights, crates or treasures")
    return places
