"""The small map in the corner, and the large one with its legend. North is up on both, for every reader."""

import math
from functools import partial

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.ui.audience import audience
from engine.ui.canvas import RIGHT, Box, Canvas
from engine.ui.keycaps import WORD_GAP, draw_key
from engine.ui.sketch import Sketcher
from engine.ui.theme import BRASS, HINT, INK, TITLE
from game.house.plan import Plan
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.view.hud import map_signs
from game.house.view.hud.floor_plan import Sheet, draw_floor_plan, ink_tiles
from game.house.view.hud.layout import (
    AFTER_COLUMN,
    BELOW_STATUS,
    COLUMN,
    MARGIN,
    PADDING,
    draw_panel,
    minimap_box,
)
from game.house.view.hud.map_signs import LEGEND, draw_selves, draw_signs
from game.house.view.hud.selves import Selves
from game.house.wording import level_name, say

SMALL_TILE, LEAST_TILE, MOST_TILE = 7.0, 4.0, 22.0  # canvas units
SMALL_INSET, HEADER, LEGEND_ROW = 5.0, 44.0, 21.0
WIDEST = 1.7  # times the large map's height
EXTENT_STEP = 8  # tiles
MOST_BLOCKS = 30_000
NAME = TITLE._replace(size=21, tracking=0.03)


class Maps:
    """Those of one house. The large one fits all that is seen, or if that is too much, scrolls with the player."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation, self.plan = simulation, simulation.plan
        self._inks, self._exit = ink_tiles(self.plan), _exit_sign(self.plan)
        self._floor, self._sketcher = Sketcher(MOST_BLOCKS), Sketcher(2048)
        self._floor_shows: object = None
        self._bounds_version, self._bounds = -1, ((0, 0), (0, 0))

    def draw_small(self, canvas: Canvas, selves: Selves, positions: Floats) -> Box:
        """Draw the player's surroundings, and return the box that they fill."""
        x, y, width, height = place = minimap_box(canvas)
        canvas.remember(minimap_box, partial(draw_panel, canvas, place, 0.85))
        window = (x + SMALL_INSET, y + SMALL_INSET, width - 2 * SMALL_INSET, height - 2 * SMALL_INSET)
        sheet = _sheet(canvas, window, _whole(canvas, SMALL_TILE), *positions[PLAYER_ROW].tolist())
        self._draw(canvas, sheet, selves, positions, in_full=False)
        return place

    def draw_large(self, canvas: Canvas, selves: Selves, positions: Floats, bottom: float) -> None:
        """Draw the house beside the leading column and above `bottom`, and the legend in that column."""
        room = canvas.width - MARGIN - AFTER_COLUMN - 2 * PADDING
        height = bottom - MARGIN - HEADER - PADDING
        width = min(room, WIDEST * height)
        window = (max((canvas.width - width) / 2, AFTER_COLUMN + PADDING), MARGIN + HEADER, width, height)
        frame = (window, self._simulation.level, audience.prompt("map"))
        canvas.remember((_draw_mount, frame), partial(_draw_mount, canvas, *frame))
        canvas.remember(LEGEND, partial(self._draw_legend, canvas))

        if self._bounds_version != self._simulation.seen_version:
            self._bounds = (
                _extent(self._simulation.seen, 1),
                _extent(self._simulation.seen, 0),
            )
            self._bounds_version = self._simulation.seen_version
        (west, east), (north, south) = self._bounds
        tile = _whole(
            canvas, min(max(min(width / (east - west), height / (south - north)), LEAST_TILE), MOST_TILE)
        )
        x, y = positions[PLAYER_ROW].tolist()
        middle = _follow(x, west, east, width / tile), _follow(y, north, south, height / tile)
        self._draw(canvas, _sheet(canvas, window, tile, *middle), selves, positions, in_full=True)

    def _draw(self, canvas: Canvas, sheet: Sheet, selves: Selves, positions: Floats, in_full: bool) -> None:
        simulation = self._simulation
        facing = math.radians(90 - simulation.actors.heading[PLAYER_ROW])
        you = np.array([(map_signs.YOU, *positions[PLAYER_ROW].tolist(), facing)])
        with canvas.unmirrored():
            if self._floor_shows == (shows := (sheet, canvas.scale, simulation.seen_version)):
                self._floor.repeat(canvas)
            else:
                self._floor.draw(canvas, draw_floor_plan, sheet, self._inks, simulation.seen)
                self._floor_shows = shows
            self._sketcher.draw(canvas, draw_signs, sheet, self._landmarks())
            self._sketcher.draw(canvas, draw_selves, sheet, selves, simulation.life_ticks, positions, in_full)
            self._sketcher.draw(canvas, draw_signs, sheet, you)

    def _landmarks(self) -> Floats:
        """The signs of the exit, plates and relic, as far as they have been seen."""
        relic, seen, signs = self._simulation.relic, self._simulation.seen, [self._exit]
        if relic.place and not relic.is_taken:
            signs.append((map_signs.RELIC, *relic.place, 0.0))
            for (x, y), presser in zip(relic.plates.tolist(), relic.pressed_by.tolist(), strict=True):
                signs.append((map_signs.PLATE if presser < 0 else map_signs.PRESSED_PLATE, x, y, 0.0))
        return np.array([sign for sign in signs if seen[int(sign[2]), int(sign[1])]]).reshape(-1, 4)

    def _draw_legend(self, canvas: Canvas) -> None:
        draw_panel(canvas, (MARGIN, BELOW_STATUS, COLUMN, len(LEGEND) * LEGEND_ROW + 14), 0.85)
        middles = [BELOW_STATUS + 7 + (row + 0.5) * LEGEND_ROW for row in range(len(LEGEND))]
        for name, middle in zip(LEGEND, middles, strict=True):
            canvas.text(
                say(f"map.{name}"), MARGIN + 48, HINT.baseline(middle), HINT, width=COLUMN - 48 - PADDING
            )
        signs = np.array([(kind, MARGIN + 22, middle, math.pi / 2) for kind, middle in enumerate(middles)])
        self._sketcher.draw(
            canvas, draw_signs, Sheet((0.0, 0.0, canvas.width, canvas.height), 0.0, 0.0, 1.0), signs
        )


def _draw_mount(canvas: Canvas, window: Box, level: int, key: str) -> None:
    x, y, width, height = window
    mount = (x - PADDING, y - HEADER, width + 2 * PADDING, height + HEADER + PADDING)
    canvas.wash(mount, INK, 0.94, 0.94)  # with no graphics card, a panel of this size would slow the game
    canvas.box((*mount[:3], 1), BRASS, 0.5)
    canvas.gradient((x, y - 6, width, 1), BRASS, 0.7, 0.1)
    middle = y - HEADER / 2 - 2
    right = (
        x + width - canvas.text(say("map.close"), x + width, HINT.baseline(middle), HINT, RIGHT) - WORD_GAP
    )
    right -= draw_key(canvas, key, right, middle, RIGHT) + WORD_GAP
    canvas.text(level_name(level), x, NAME.baseline(middle), NAME, width=right - x)


def _exit_sign(plan: Plan) -> tuple[int, float, float, float]:
    """It points out through the nearest side of the house."""
    (x, y), (rows, columns) = plan.exit, plan.tiles.shape
    to_sides = [y, columns - 1 - x, rows - 1 - y, x]
    return map_signs.EXIT, x + 0.5, y + 0.5, to_sides.index(min(to_sides)) * math.pi / 2


def _extent(seen: Bools, axis: int) -> tuple[int, int]:
    """Where the seen tiles start and end along one axis, rounded outward so that the view seldom changes."""
    lines = np.flatnonzero(seen.any(axis=1 - axis))
    first, end = (int(lines[0]), int(lines[-1]) + 1) if len(lines) else (0, 1)
    return first - first % EXTENT_STEP - 1, min(end + -end % EXTENT_STEP, seen.shape[axis]) + 1


def _follow(player: float, first: int, end: int, in_view: float) -> float:
    """The middle of the view along one axis, in tiles."""
    if end - first <= in_view:
        return (first + end) / 2
    return min(max(player, first + in_view / 2), end - in_view / 2)


def _whole(canvas: Canvas, length: float) -> float:
    """Rounded down to whole pixels, of which it has at least one."""
    return max(int(length * canvas.scale), 1) / canvas.scale


def _sheet(canvas: Canvas, window: Box, tile: float, x: float, y: float) -> Sheet:
    """The sheet that has the point (x, y) of the house at the middle of a layout's `window`."""
    left, top, width, height = canvas.flipped(window)
    sides = (left, top, width, height, left + width / 2 - x * tile, top + height / 2 - y * tile)
    left, top, width, height, x, y = (round(side * canvas.scale) / canvas.scale for side in sides)
    return Sheet((left, top, width, height), x, y, tile)
