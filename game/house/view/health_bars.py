"""The health bars over zombies that are in a fight."""

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.scene.scene import Camera
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.canvas import Canvas
from engine.ui.theme import BLOOD, INK
from game.house.rules import HouseSimulation
from game.house.rules.actors import PAST, Actors
from game.house.rules.events import HURT

# By kind: player, past, random, line, master.
HEIGHTS = (0.0, 0.0, 1.95, 2.25, 2.55)  # metres above the floor
WIDTHS = (0, 0, 56, 56, 110)  # canvas units

THICKNESS, BORDER, TOPMOST = 5, 1.5, 20  # canvas units
FIGHT_SECONDS, FADE_SECONDS = 3.0, 0.6
MOST_BARS = 256
NEAREST = 0.3  # metres in front of the camera
_TROUGH, _FILL, _OPACITY = slice(0, 4), slice(4, 8), 8


class HealthBars:
    """A bar shows for a few seconds after its zombie last struck or was struck."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation, self._bars = simulation, np.empty((MOST_BARS, _OPACITY + 1))

    def observe(self, events: Events) -> None:
        """Follow one tick."""
        actors = self._simulation.actors
        if self._simulation.life_ticks == 0:
            self._seconds_left = np.zeros(len(actors.kind))
        _count_down(self._seconds_left, actors.attacking, events)

    def draw(self, canvas: Canvas, camera: Camera, positions: Floats, shown: Bools) -> None:
        """Put them over the `shown` actors, who are drawn at `positions`."""
        actors, size = self._simulation.actors, (canvas.width, canvas.height)
        count = _place_bars(
            actors, positions, shown, self._seconds_left, camera.world_to_clip, size, self._bars
        )
        if len(bars := self._bars[:count]):
            canvas.boxes(bars[:, _TROUGH], INK, 0.75 * bars[:, _OPACITY], rounding=THICKNESS / 2 + BORDER)
            canvas.boxes(bars[:, _FILL], BLOOD, bars[:, _OPACITY], rounding=THICKNESS / 2)


@kernel
def _count_down(seconds_left: Floats, attacking: Bools, events: Events) -> None:
    for row in range(len(seconds_left)):
        seconds_left[row] = FIGHT_SECONDS if attacking[row] else seconds_left[row] - TICK
    for event in events:
        if event["kind"] == HURT:
            seconds_left[event["subject"]] = FIGHT_SECONDS


@kernel
def _place_bars(
    actors: Actors,
    positions: Floats,
    shown: Bools,
    seconds_left: Floats,
    world_to_clip: Floats,
    canvas_size: tuple[float, float],
    bars: Floats,
) -> int:
    """Fill a row of `bars` for each standing zombie that is in a fight and in front of the camera."""
    count = 0
    for row, kind in enumerate(actors.kind):
        if not (shown[row] and seconds_left[row] > 0 and kind > PAST and actors.health[row] > 0):
            continue
        top = (np.float64(positions[row, 0]), HEIGHTS[kind], np.float64(positions[row, 1]))
        depth = _project(world_to_clip[3], top)
        if depth > NEAREST and count < len(bars):
            width, bar = WIDTHS[kind], bars[count]
            x = (1 + _project(world_to_clip[0], top) / depth) * canvas_size[0] / 2 - width / 2
            y = max((1 - _project(world_to_clip[1], top) / depth) * canvas_size[1] / 2, TOPMOST)
            bar[0], bar[1], bar[2], bar[3] = (
                x - BORDER,
                y - BORDER,
                width + 2 * BORDER,
                THICKNESS + 2 * BORDER,
            )
            bar[4], bar[5], bar[6], bar[7] = (
                x,
                y,
                width * actors.health[row] / actors.full_health[row],
                THICKNESS,
            )
            bar[_OPACITY] = min(seconds_left[row] / FADE_SECONDS, 1)
            count += 1
    return count


@kernel
def _project(matrix_row: Floats, point: tuple[float, float, float]) -> float:
    return matrix_row[0] * point[0] + matrix_row[1] * point[1] + matrix_row[2] * point[2] + matrix_row[3]
