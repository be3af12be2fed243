"""The map: what has been seen, with north up and higher floors paler, and every treasure that is left."""

import math
from functools import partial

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.scene.overlay import Shape
from engine.ui.canvas import Canvas
from engine.ui.theme import AMBER, BONE, BRASS, HINT, INK, WOOD
from game.common.seen import LOOK_TICKS, look_around
from game.crawl.rules import CrawlSimulation
from game.crawl.view.lamps import HUES
from game.crawl.wording import say

MOST_CELLS = (45, 33)  # across and down; of a larger dungeon it shows the part round the viewer
LARGEST_CELL, TOP, BOTTOM, SIDE = 44.0, 84.0, 64.0, 28.0  # canvas units
LOWEST, HIGHEST, MASONRY = np.array((0.16, 0.22, 0.3)), np.array((0.52, 0.5, 0.42)), (0.12, 0.1, 0.1)
LEGEND = {
    "you": (Shape.ARROW, BONE),
    "treasure": (Shape.STAR, AMBER),
    "lamp": (Shape.DISC, (0.9, 0.35, 0.3)),
    "crate": (Shape.CROSS, BRASS),
    "uphill": (Shape.CHEVRON, BONE),
}


class Chart:
    """What has been seen is no part of the rules, so a reset leaves it."""

    def __init__(self, simulation: CrawlSimulation) -> None:
        self._simulation, self._dungeon = simulation, simulation.dungeon
        self._clear, self.seen = ~self._dungeon.walls, np.zeros_like(self._dungeon.walls)
        self._sightings = 0

    def look(self, at_once: bool) -> None:
        """Add what is in sight, every few ticks."""
        state = self._simulation.state
        if at_once or state.ticks % LOOK_TICKS == 0:
            self._sightings += look_around(self._clear, float(state.x), float(state.y), self.seen)

    def packed(self) -> bytes:
        """What has been seen, with a bit for each cell."""
        return np.packbits(self.seen).tobytes()

    def recall(self, packed: bytes) -> None:
        """Add what another chart of this dungeon has seen."""
        bits = np.frombuffer(packed.ljust(self.seen.size, b"\0"), np.uint8)
        self.seen |= np.unpackbits(bits, count=self.seen.size).view(bool).reshape(self.seen.shape)
        self._sightings += 1

    def draw(self, canvas: Canvas) -> None:
        """Fill the canvas."""
        state, size = self._simulation.state, np.array(self.seen.shape[::-1])
        span = np.minimum(size, MOST_CELLS)
        first = np.clip((int(state.x), int(state.y)) - span // 2, 0, size - span)
        room = np.array((canvas.width - 2 * SIDE, canvas.height - TOP - BOTTOM))
        cell = max(math.floor(min(*room / span, LARGEST_CELL) * canvas.scale), 1) / canvas.scale
        origin = (
            np.round(((SIDE, TOP) + (room - span * cell) / 2) * canvas.scale) / canvas.scale - first * cell
        )
        canvas.fill(INK, 0.86)
        with canvas.unmirrored():
            key = (self, self._sightings, *first.tolist(), tuple(state.dark), len(state.taken))
            canvas.remember(key, partial(self._draw_cells, canvas, first, span, origin, cell))
            x, y = (origin + np.multiply((state.x, state.y), cell)).tolist()
            canvas.mark(Shape.DISC, x, y, 0.62 * cell, INK, 0.8)
            canvas.mark(Shape.ARROW, x, y, 0.5 * cell, BONE, angle=math.radians(90 - state.heading))
        _draw_legend(canvas)

    def _draw_cells(self, canvas: Canvas, first: Ints, span: Ints, origin: Floats, cell: float) -> None:
        dungeon, state, shown = self._dungeon, self._simulation.state, np.zeros_like(self.seen)
        window = np.s_[first[1] : first[1] + span[1], first[0] : first[0] + span[0]]
        shown[window] = self.seen[window]
        canvas.box((*(origin + first * cell - 6), *(span * cell + 12)), BRASS, 0.6, rounding=4, outline=1)

        def centres(cells: Ints) -> Floats:
            return origin + (cells + 0.5) * cell

        def cells_of(which: Bools) -> Ints:
            return np.argwhere(which & shown)[:, ::-1]

        def squares(cells: Ints, side: float) -> Floats:
            return np.column_stack((centres(cells) - side / 2, np.full((len(cells), 2), side)))

        floors, heights = cells_of(self._clear), dungeon.floors[self._clear & shown, None]
        canvas.boxes(squares(cells_of(dungeon.walls), cell), MASONRY)
        canvas.boxes(
            squares(floors, cell), LOWEST + (HIGHEST - LOWEST) * heights / max(dungeon.floors.max(), 1)
        )
        sloping = np.abs(dungeon.slopes).sum(axis=2) > 0
        east, south = dungeon.slopes[sloping & shown].T
        canvas.marks(
            Shape.CHEVRON, centres(cells_of(sloping)), 0.26 * cell, BONE, 0.7, np.arctan2(east, -south)
        )
        crates = cells_of(self._clear & ~dungeon.free)
        canvas.boxes(squares(crates, 0.8 * cell), WOOD)
        canvas.marks(Shape.CROSS, centres(crates), 0.34 * cell, BRASS)

        lights, is_lit = shown[dungeon.lights[:, 1], dungeon.lights[:, 0]], np.ones(len(dungeon.lights), bool)
        is_lit[state.dark] = False
        canvas.marks(Shape.DISC, centres(dungeon.lights[lights]), 0.33 * cell, INK)
        for which, outline in ((lights & is_lit, 0.0), (lights & ~is_lit, 1.5)):
            colours = HUES[dungeon.light_colours[which]] ** 0.45
            canvas.marks(Shape.DISC, centres(dungeon.lights[which]), 0.26 * cell, colours, outline=outline)

        left = np.delete(dungeon.treasures, state.taken, axis=0)
        stars = centres(np.unique(np.clip(left, first, first + span - 1), axis=0))  # far ones lie on the rim
        canvas.marks(Shape.STAR, stars, 0.56 * cell, INK)
        canvas.marks(Shape.STAR, stars, 0.42 * cell, AMBER)


def _draw_legend(canvas: Canvas) -> None:
    words, middle = [say(f"map.{name}") for name in LEGEND], canvas.height - BOTTOM / 2
    x = (canvas.width - sum(canvas.measure(word, HINT) + 44 for word in words) + 22) / 2
    for word, (shape, colour) in zip(words, LEGEND.values(), strict=True):
        canvas.mark(shape, x + 8, middle, 8, colour)
        x += canvas.text(word, x + 22, HINT.baseline(middle), HINT) + 44
