"""Draws what has been seen of a house as an architect would: tinted floors, furniture, and a line along each wall.

Only the tiles in view are read, and like tiles are merged into boxes, so a huge house costs what a large one does.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Bytes
from engine.core.kernels import kernel
from engine.ui.canvas import Box, Colour
from engine.ui.sketch import Pen, box
from game.house.plan.plan import EXIT, HALLWAY, OBSTACLE, STYLES, WALL, Plan

UNSEEN, MASONRY, FURNITURE, WAY_OUT, FIRST_FLOOR = range(5)
"""The inks. From `FIRST_FLOOR` on, each style has two: for its rooms, and its hallways."""

_WING_TINTS = {
    "parlour": (0.36, 0.27, 0.19),
    "library": (0.19, 0.31, 0.25),
    "kitchen": (0.33, 0.33, 0.29),
    "bedroom": (0.35, 0.22, 0.27),
    "gallery": (0.21, 0.27, 0.38),
    "cellar": (0.24, 0.24, 0.27),
}
_FLOORS = [tuple(shade * part for part in _WING_TINTS[style]) for style in STYLES for shade in (1.0, 0.78)]
INKS = np.array([(0, 0, 0), (0.16, 0.145, 0.145), (0.17, 0.15, 0.135), (0.2, 0.6, 0.32), *_FLOORS])
WALL_LINE, FURNITURE_LINE = (0.86, 0.82, 0.73), (0.5, 0.47, 0.42)
HOUSE_LINE = (0.27, 0.22, 0.16)
LINE_SHARE = 0.15  # of a tile


class Sheet(NamedTuple):
    """How tiles lie on an unmirrored canvas. For sharp lines, all are whole numbers of pixels."""

    window: Box  # outside which nothing is drawn
    x: float  # of the house's north-west corner
    y: float
    tile: float


def ink_tiles(plan: Plan) -> Bytes:
    """The ink of each tile, once it is seen."""
    styles = np.array([STYLES.index(floor) for floor in plan.floors], np.uint8)
    inks = (FIRST_FLOOR + 2 * styles[plan.regions] + (plan.tiles == HALLWAY)).astype(np.uint8)
    for tile, ink in ((WALL, MASONRY), (OBSTACLE, FURNITURE), (EXIT, WAY_OUT)):
        inks[plan.tiles == tile] = ink
    return inks


@kernel
def draw_floor_plan(pen: Pen, sheet: Sheet, inks: Bytes, seen: Bools) -> None:
    """Draw the `seen` tiles that are in the sheet's window."""
    left, top, width, height = sheet.window
    west, north = max(int((left - sheet.x) / sheet.tile), 0), max(int((top - sheet.y) / sheet.tile), 0)
    east = min(math.ceil((left + width - sheet.x) / sheet.tile), inks.shape[1])
    south = min(math.ceil((top + height - sheet.y) / sheet.tile), inks.shape[0])
    patch = np.empty((max(south - north, 0), max(east - west, 0)), np.uint8)
    for y in range(patch.shape[0]):
        for x in range(patch.shape[1]):
            patch[y, x] = inks[north + y, west + x] * seen[north + y, west + x]
    _outline_house(pen, sheet, inks.shape[1], inks.shape[0])
    sheet = Sheet(sheet.window, sheet.x + west * sheet.tile, sheet.y + north * sheet.tile, sheet.tile)
    _fill(pen, sheet, patch.copy())
    _line_walls(pen, sheet, patch, False)
    _line_walls(pen, sheet, patch, True)


@kernel
def _outline_house(pen: Pen, sheet: Sheet, east: int, south: int) -> None:
    """It shows how much is left to explore."""
    for side in ((0, 0, east, 0), (0, south, east, south), (0, 0, 0, south), (east, 0, east, south)):
        _draw_block(pen, sheet, side, _line_width(pen, 0.0), HOUSE_LINE, 0.0)


@kernel
def _fill(pen: Pen, sheet: Sheet, patch: Bytes) -> None:
    """Cover the patch with boxes, each as wide and then as tall as one ink goes. It is left blank."""
    rows, columns = patch.shape
    for north in range(rows):
        for west in range(columns):
            ink = patch[north, west]
            if ink == UNSEEN:
                continue
            east, south = west + 1, north + 1
            while east < columns and patch[north, east] == ink:
                east += 1
            while south < rows and _is_all(patch, south, west, east, ink):
                south += 1
            for y in range(north, south):
                for x in range(west, east):
                    patch[y, x] = UNSEEN
            block, colour = (west, north, east, south), (INKS[ink, 0], INKS[ink, 1], INKS[ink, 2])
            _draw_block(pen, sheet, block, 0.0, colour, 0.0)
            if ink == FURNITURE:
                _draw_block(pen, sheet, block, 0.0, FURNITURE_LINE, _line_width(pen, sheet.tile / 2))


@kernel
def _is_all(patch: Bytes, y: int, west: int, east: int, ink: int) -> bool:
    x = west
    while x < east and patch[y, x] == ink:
        x += 1
    return x == east


@kernel
def _line_walls(pen: Pen, sheet: Sheet, patch: Bytes, upright: bool) -> None:
    """A line wherever masonry meets anything else that is seen: those that run east, or those that run south."""
    lines, length = (patch.shape[1], patch.shape[0]) if upright else (patch.shape[0], patch.shape[1])
    width = _line_width(pen, sheet.tile)
    for line in range(1, lines):
        start = 0
        for along in range(length + 1):
            if along < length:
                before = patch[along, line - 1] if upright else patch[line - 1, along]
                after = patch[along, line] if upright else patch[line, along]
                if min(before, after) == MASONRY and before != after:
                    continue
            if start < along:
                block = (line, start, line, along) if upright else (start, line, along, line)
                _draw_block(pen, sheet, block, width, WALL_LINE, 0.0)
            start = along + 1


@kernel
def _line_width(pen: Pen, tile: float) -> float:
    return max(round(LINE_SHARE * tile * pen.scale), 1) / pen.scale


@kernel
def _draw_block(
    pen: Pen, sheet: Sheet, block: tuple[int, int, int, int], extra: float, colour: Colour, outline: float
) -> None:
    """The tiles within a block's west, north, east and south sides, and `extra` units more, cut to the window."""
    (window_x, window_y, width, height), tile = sheet.window, sheet.tile
    shift = round(extra * pen.scale) // 2 / pen.scale
    x, y = sheet.x - shift, sheet.y - shift
    left, right = max(x + block[0] * tile, window_x), min(x + block[2] * tile + extra, window_x + width)
    top, bottom = max(y + block[1] * tile, window_y), min(y + block[3] * tile + extra, window_y + height)
    if left < right and top < bottom:
        box(pen, (left, top, right - left, bottom - top), (colour, 1.0), 0.0, outline)
