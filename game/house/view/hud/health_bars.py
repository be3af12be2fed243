"""The health bars over zombies that are in a fight."""

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.canvas import Canvas
from engine.ui.sketch import Pen, Sketcher, box
from engine.ui.theme import BLOOD, INK
from game.house.rules.actors import PAST, Actors
from game.house.rules.events import HURT
from game.house.view.hud.stage import NEAREST, Stage, clear_of_panels, take, to_canvas, to_clip

# By kind: player, past, random, line, master.
HEIGHTS = (0.0, 0.0, 1.95, 2.25, 2.55)  # metres above the floor
WIDTHS = (0.0, 0.0, 56.0, 56.0, 110.0)  # canvas units

THICKNESS, BORDER, TOPMOST = 5.0, 1.5, 20.0  # canvas units
FIGHT_SECONDS, FADE_SECONDS = 3.0, 0.6
MOST_AVOIDED = 40  # boxes on the stage, which leaves room for the tags


class HealthBars:
    """Those of one life's actors. A bar shows for a few seconds after its zombie last struck or was struck."""

    def __init__(self, actors: Actors) -> None:
        self._actors, self._seconds_left, self._sketcher = actors, np.zeros(len(actors.kind)), Sketcher()

    def observe(self, events: Events) -> None:
        """Follow one tick."""
        _count_down(self._seconds_left, self._actors.attacking, events)

    def draw(self, canvas: Canvas, stage: Stage, positions: Floats, shown: Bools, but_for: int) -> None:
        """Put them over the `shown` actors, who are drawn at `positions`, `but_for` one row. Not for a mirror."""
        seconds_left = self._seconds_left
        self._sketcher.draw(canvas, _draw_bars, stage, self._actors, positions, shown, but_for, seconds_left)


@kernel
def _count_down(seconds_left: Floats, attacking: Bools, events: Events) -> None:
    for row in range(len(seconds_left)):
        seconds_left[row] = FIGHT_SECONDS if attacking[row] else seconds_left[row] - TICK
    for event in events:
        if event["kind"] == HURT:
            seconds_left[event["subject"]] = FIGHT_SECONDS


@kernel
def _draw_bars(
    pen: Pen,
    stage: Stage,
    actors: Actors,
    positions: Floats,
    shown: Bools,
    but_for: int,
    seconds_left: Floats,
) -> None:
    for row, kind in enumerate(actors.kind):
        if not (shown[row] and seconds_left[row] > 0 and kind > PAST and actors.health[row] > 0):
            continue
        clip = to_clip(stage, np.float64(positions[row, 0]), HEIGHTS[kind], np.float64(positions[row, 1]))
        if clip[2] > NEAREST and row != but_for:
            x, y = to_canvas(stage, clip)
            width, height = WIDTHS[kind] + 2 * BORDER, THICKNESS + 2 * BORDER
            x, opacity = x - width / 2, min(seconds_left[row] / FADE_SECONDS, 1.0)
            y = clear_of_panels(stage, (x, max(y, TOPMOST), width, height))
            left = WIDTHS[kind] * actors.health[row] / actors.full_health[row]
            box(pen, (x, y, width, height), (INK, 0.75 * opacity), height / 2, 0.0)
            box(pen, (x + BORDER, y + BORDER, left, THICKNESS), (BLOOD, opacity), THICKNESS / 2, 0.0)
            if stage.used[0] < MOST_AVOIDED:
                take(stage, (x, y, width, height))
