"""The selves' numbers over their heads, and the marker of a lesson's goal.

What is behind a wall is hollow, and what is out of view waits at the edge with a pointer. Each tag slides aside
until it is clear of the panels and of the tags before it, and is left out if it cannot be. The latest lives go first.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.scene.overlay import Shape
from engine.scene.scene import Camera
from engine.ui.canvas import Box, Canvas, Colour
from engine.ui.sketch import NUMERALS, Pen, Sketcher, mark
from engine.ui.theme import INK
from game.house.plan.plan import Point
from game.house.view.hud.layout import GOLD
from game.house.view.hud.projection import NEAREST, to_canvas, to_clip
from game.house.view.hud.selves import Selves, colour_of, draw_badge, draw_time_left

MOST_TAGS, MOST_AT_EDGE = 10, 4
HEAD_HEIGHT, GOAL_HEIGHT = 2.02, 0.75  # metres
RADIUS, ROOM, EDGE_ROOM, INSET = (
    11.0,
    13.0,
    19.0,
    24.0,
)  # canvas units; ROOM is kept clear round a tag's centre
SLIDE_STEP, LONGEST_SLIDE, LONGEST_EDGE_SLIDE = 2.0, 56.0, 300.0
TAG_NUMERALS = NUMERALS._replace(size=14)
NO_GOAL = (math.nan, math.nan)
_MOST_PANELS = 12


class _Stage(NamedTuple):
    world_to_clip: Floats
    size: tuple[float, float]  # of the canvas
    bounds: Box  # the part of it in which the world can be seen
    taken: Floats  # [n, 4] boxes: the panels, and then the tags so far


class Tags:
    """Draw them after the panels, unmirrored."""

    def __init__(self) -> None:
        self._sketcher, self._taken = Sketcher(), np.zeros((_MOST_PANELS + MOST_TAGS + 1, 4))
        self._stage = (0.0, 0.0, 0.0, 0.0), [(0.0, 0.0, 0.0, 0.0)]

    def keep_within(self, canvas: Canvas, bounds: Box, panels: list[Box]) -> None:
        """Say where tags may go, in the boxes of a layout that may be mirrored."""
        self._stage = canvas.flipped(bounds), panels
        self._taken[: len(panels)] = [canvas.flipped(panel) for panel in panels]

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        selves: Selves,
        now: int,
        positions: Floats,
        shown: Bools,
        goal: Point = NO_GOAL,
    ) -> None:
        """Tag the selves that stand `now` ticks into a life, and the `goal`."""
        bounds, panels = self._stage
        stage = _Stage(camera.world_to_clip, (canvas.width, canvas.height), bounds, self._taken)
        arguments = (stage, len(panels), selves, now, positions, shown, goal)
        self._sketcher.draw(canvas, _draw_tags, *arguments, numerals=TAG_NUMERALS)


@kernel
def _draw_tags(
    pen: Pen,
    stage: _Stage,
    taken: int,
    selves: Selves,
    now: int,
    positions: Floats,
    shown: Bools,
    goal: Point,
) -> None:
    if not math.isnan(goal[0]):
        x, y, pointing = _aim(stage, goal[0], GOAL_HEIGHT, goal[1])
        x, y = _claim(stage, taken, x, y, pointing)
        if not math.isnan(x):
            taken += 1
            mark(pen, Shape.DIAMOND, x, y, RADIUS + 2, (INK, 0.8), 0.0, 0.0)
            mark(pen, Shape.DIAMOND, x, y, RADIUS, (GOLD, 1.0), 0.0, 2.0)
            mark(pen, Shape.DIAMOND, x, y, 4.0, (GOLD, 1.0), 0.0, 0.0)
            _draw_pointer(pen, x, y, math.pi if math.isnan(pointing) else pointing, GOLD)
    full, at_edge = taken + MOST_TAGS, 0
    for index in range(len(selves.rows) - 1, -1, -1):
        row = selves.rows[index]
        if now >= selves.ends[index] or taken == full:
            continue
        x, y, pointing = _aim(
            stage, np.float64(positions[row, 0]), HEAD_HEIGHT, np.float64(positions[row, 1])
        )
        in_view = math.isnan(pointing)
        if not in_view and at_edge == MOST_AT_EDGE:
            continue
        x, y = _claim(stage, taken, x, y, pointing)
        if not math.isnan(x):
            taken, at_edge, solid = taken + 1, at_edge + (not in_view), in_view and shown[row]
            draw_time_left(pen, selves, index, now, x, y, RADIUS)
            draw_badge(pen, index, x, y, RADIUS, solid, 1.0 if solid else 0.75)
            if not in_view:
                _draw_pointer(pen, x, y, pointing, colour_of(index))


@kernel
def _aim(stage: _Stage, tile_x: float, height: float, tile_y: float) -> tuple[float, float, float]:
    """Where a point's tag would like to be, and the angle of its pointer: NaN for a point in view."""
    clip = to_clip(stage.world_to_clip, tile_x, height, tile_y)
    left, top, width, tall = stage.bounds
    reach_x, reach_y = width / 2 - INSET, tall / 2 - INSET
    middle_x, middle_y = left + width / 2, top + tall / 2
    if clip[2] > NEAREST:
        x, y = to_canvas(clip, stage.size)
        if abs(x - middle_x) <= reach_x and y <= middle_y + reach_y:
            return x, max(y, top + INSET), math.nan
        across, down = x - middle_x, max(y - middle_y, 0.0)
    else:  # as on a plan with the camera facing up, so that what is right behind is at the bottom
        across, down = clip[0], NEAREST - clip[2] + 1e-6
    stretch = 1 / max(abs(across) / reach_x, abs(down) / reach_y)
    return middle_x + across * stretch, middle_y + down * stretch, math.atan2(across, -down)


@kernel
def _claim(stage: _Stage, taken: int, x: float, y: float, pointing: float) -> tuple[float, float]:
    """Take the nearest free place: inward from the edge, or else up, or else down. NaN if there is none."""
    in_view = math.isnan(pointing)
    room, longest = (ROOM, LONGEST_SLIDE) if in_view else (EDGE_ROOM, LONGEST_EDGE_SLIDE)
    across, down = (0.0, -1.0) if in_view else (-math.sin(pointing), math.cos(pointing))
    for sense in (1.0, -1.0):
        for step in range(int(longest / SLIDE_STEP)):
            at_x, at_y = x + across * sense * step * SLIDE_STEP, y + down * sense * step * SLIDE_STEP
            if at_y >= room and (in_view or sense > 0) and _is_free(stage.taken, taken, at_x, at_y, room):
                place = stage.taken[taken]
                place[0], place[1], place[2], place[3] = at_x - room, at_y - room, 2 * room, 2 * room
                return at_x, at_y
    return math.nan, math.nan


@kernel
def _is_free(boxes: Floats, count: int, x: float, y: float, room: float) -> bool:
    for row in range(count - 1, -1, -1):
        left, top, width, height = boxes[row, 0], boxes[row, 1], boxes[row, 2], boxes[row, 3]
        if height and left - room < x < left + width + room and top - room < y < top + height + room:
            return False
    return True


@kernel
def _draw_pointer(pen: Pen, x: float, y: float, angle: float, colour: Colour) -> None:
    x, y = x + (RADIUS + 6) * math.sin(angle), y - (RADIUS + 6) * math.cos(angle)
    mark(pen, Shape.TRIANGLE, x, y, 7.0, (INK, 0.7), angle, 0.0)
    mark(pen, Shape.TRIANGLE, x, y, 5.0, (colour, 1.0), angle, 0.0)
