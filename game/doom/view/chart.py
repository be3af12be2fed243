"""A small map of all that has been seen, since the board shows only the tiles round the player."""

from functools import partial

import numpy as np

from engine.scene.overlay import Shape
from engine.ui.canvas import Canvas
from engine.ui.theme import AMBER, BONE, BRASS, INK
from game.doom.choices import SIGHT
from game.doom.rules.map import EXIT, GOLD, WALL
from game.doom.simulation import DoomSimulation
from game.doom.view.panel import DANGER, WAY_OUT

MOST_TILES = (31, 19)  # across and down; of a larger map it shows the part round the player
_TILE, _MARGIN, _PADDING, _WIDEST_SHARE = 9.0, 20.0, 8.0, 0.24
_STONE, _FLOOR = (0.17, 0.15, 0.14), (0.42, 0.44, 0.5)


def draw_chart(canvas: Canvas, simulation: DoomSimulation) -> None:
    """In the top corner that the panel leaves free, with north up."""
    logic = simulation.logic
    key = ("doom chart", logic.map.name, logic.seed, logic.player, logic.moves, logic.gold, logic.sees_bot)
    canvas.remember(key, partial(_draw, canvas, simulation))


def _draw(canvas: Canvas, simulation: DoomSimulation) -> None:
    logic, dungeon = simulation.logic, simulation.map
    seen, kinds = (
        dungeon.as_grid(each)[SIGHT:-SIGHT, SIGHT:-SIGHT] for each in (simulation.seen, logic.tiles)
    )
    size, player = np.array(seen.shape[::-1]), np.array(dungeon.tile(logic.player))
    span = np.minimum(size, MOST_TILES)
    first = np.clip(player - span // 2, 0, size - span)
    window = np.s_[first[1] : first[1] + span[1], first[0] : first[0] + span[0]]
    seen, kinds = seen[window] > 0, kinds[window]

    tile = max(int(min(_TILE, _WIDEST_SHARE * canvas.width / span[0]) * canvas.scale), 1) / canvas.scale
    width, height = (span * tile + 2 * _PADDING).tolist()
    frame = canvas.flipped((canvas.width - _MARGIN - width, _MARGIN, width, height))
    origin = np.round(np.add(frame[:2], _PADDING) * canvas.scale) / canvas.scale

    def corners(which: np.ndarray) -> np.ndarray:
        return origin + np.argwhere(seen & which)[:, ::-1] * tile

    def middle(place: int) -> list[float]:
        return list(origin + (dungeon.tile(place) - first + 0.5) * tile)

    with canvas.unmirrored():
        canvas.box(frame, INK, 0.8, rounding=5)
        canvas.box(frame, BRASS, 0.45, rounding=5, outline=1)
        for which, colour in ((kinds == WALL, _STONE), (kinds != WALL, _FLOOR)):
            canvas.boxes(np.pad(corners(which), ((0, 0), (0, 2)), constant_values=tile), colour)
        for kind, shape, light in ((GOLD, Shape.DIAMOND, AMBER), (EXIT, Shape.TRIANGLE, WAY_OUT)):
            canvas.marks(shape, corners(kinds == kind) + tile / 2, 0.6 * tile, light)
        x, y = middle(logic.player)
        canvas.mark(Shape.DISC, x, y, 0.7 * tile, INK)
        canvas.mark(Shape.DISC, x, y, 0.5 * tile, BONE)
        if logic.bot and logic.sees_bot:
            x, y = middle(logic.bot.place)
            canvas.mark(Shape.CROSS, x, y, 0.65 * tile, DANGER)
