"""Reads an area's folder, and refuses whatever could not be built or walked."""

from pathlib import Path

import numpy as np

from engine.core.arrays import Bools
from engine.core.errors import UserError
from engine.nav import NavGrid
from game.city.plan.areas.area import FIELD, GATE, GROUNDS, LETTERS, STAIRS, WALLS, Area, Mark, rectangles
from game.city.plan.areas.files import HEIGHTS, LEGEND, MAP, file_in
from game.city.plan.areas.legend import AreaFile
from game.city.plan.areas.relief import corner_heights, spread, tile_levels
from game.city.plan.kinds import Ground
from game.city.plan.survey import STREET
from game.common.grid_file import Grid, parse_grid, read_numbered_lines

LONGEST_SIDE, LONGEST_PROP = 128, 4
GATE_WIDTH = STREET[1] - STREET[0]
MOST = {
    "building": 150,
    "tree": 300,
    "prop": 200,
    "stall": 20,
    "object": 120,
    "place": 100,
    "sign": 24,
    "person": 60,
}
SYMBOLS = "".join((*GROUNDS, STAIRS, *WALLS))
WALKED_OVER = ("object", "place", "person")
DRAWN_AS_RECTANGLES = ("building", "prop", "stall")


def read_area(folder: Path) -> Area:
    """Raises `UserError` with the file, the line and the cause of the first fault."""
    title, gate, legend = AreaFile(file_in(folder, LEGEND)).read()
    drawn, heights_file = _read_grid(file_in(folder, MAP)), file_in(folder, HEIGHTS)
    strangers = drawn.marks(LETTERS) & ~drawn.marks("".join(legend))
    drawn.refuse_any(strangers, "a letter that is not in the legend", f"Say what it is in {LEGEND}")
    _check_gate(drawn)
    _check_counts(drawn, legend)

    def tiles_of(*kinds: str) -> Bools:
        return drawn.marks("".join(letter for letter, mark in legend.items() if mark.kind in kinds))

    is_ground, standing = drawn.marks("".join(GROUNDS)), drawn.marks(LETTERS) & ~tiles_of("building")
    levels = tile_levels(drawn, _read_grid(heights_file) if heights_file.exists() else None)
    levels, on_ground = spread(levels, is_ground, standing)
    heights, stairs = corner_heights(drawn, levels, on_ground)
    _check_reach(drawn, is_ground | drawn.marks(STAIRS) | tiles_of(*WALKED_OVER))
    grounds = np.full(256, Ground.GRASS, np.uint8)
    grounds[[*map(ord, GROUNDS), ord(STAIRS)]] = [*GROUNDS.values(), Ground.PAVING]
    ground, _ = spread(grounds[drawn.cells], is_ground, standing)
    return Area(title, gate, legend, drawn.cells, ground, stairs, heights, folder)


def _read_grid(path: Path) -> Grid:
    return parse_grid(read_numbered_lines(path), SYMBOLS + LETTERS, path, LONGEST_SIDE)


def _check_gate(drawn: Grid) -> None:
    gate, cure = drawn.marks(GATE), f"Draw {GATE * GATE_WIDTH} once, in the top row"
    if not gate.any():
        raise UserError("has no gate", cure, drawn.file)
    top_row = np.arange(len(gate))[:, np.newaxis] == 0
    drawn.refuse_any(gate & ~top_row, "a gate below the top row", cure)
    columns = np.flatnonzero(gate[0])
    if len(columns) != GATE_WIDTH or np.ptp(columns) != GATE_WIDTH - 1:
        raise drawn.fault(columns[0], 0, f"the gate is not {GATE_WIDTH} tiles in a row", cure)
    drawn.refuse_any(
        top_row & ~drawn.marks(GATE + FIELD + "".join(WALLS)),
        "the top row touches the city wall",
        "Keep it to the gate, walls and spaces",
    )


def _check_counts(drawn: Grid, legend: dict[str, Mark]) -> None:
    counts = dict.fromkeys(MOST, 0)
    for letter, mark in legend.items():
        tiles = drawn.marks(letter)
        rects = rectangles(tiles) if mark.kind in DRAWN_AS_RECTANGLES else []
        counts[mark.kind] += len(rects) or int(tiles.sum())
        if counts[mark.kind] > MOST[mark.kind]:
            row, column = np.argwhere(tiles)[-1]
            raise drawn.fault(column, row, f"one {mark.kind} too many", f"Keep to {MOST[mark.kind]}")
        for rect in rects if mark.kind != "building" and mark.name != "fence" else ():
            if max(rect.length(0), rect.length(1)) > LONGEST_PROP:
                cure = f"Keep each to {LONGEST_PROP} tiles either way, with a gap between them"
                raise drawn.fault(rect.west, rect.north, f"too large a {mark.kind}", cure)


def _check_reach(drawn: Grid, walkable: Bools) -> None:
    distances = NavGrid(walkable).distances((int(drawn.marks(GATE)[0].argmax()), 0))
    drawn.refuse_any(
        walkable & np.isinf(distances),
        "nobody can walk here from the gate",
        "Open a way to it, or draw it with spaces, as fields",
    )
