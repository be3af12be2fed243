"""The selves' numbers over their heads, and the marker of a lesson's goal.

What is behind a wall is hollow, and what is out of view waits at the edge with a pointer. Each tag slides aside
until it is clear of all that is on the stage, and is left out if it cannot be. The latest lives go first.
"""

import math

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.nav.sight import clear_line
from engine.scene.overlay import Shape
from engine.ui.canvas import Colour
from engine.ui.sketch import NUMERALS, Pen, mark
from engine.ui.theme import INK
from game.house.plan.plan import Point
from game.house.view.hud.layout import GOLD
from game.house.view.hud.selves import Selves, colour_of, draw_badge, draw_time_left
from game.house.view.hud.stage import NEAREST, Stage, clear_of_panels, in_the_way, take, to_canvas, to_clip

MOST_TAGS, MOST_AT_EDGE = 10, 4
HEAD_HEIGHT, GOAL_HEIGHT, OVER_WALLS = 2.02, 0.75, 3.2  # metres
RADIUS, ROOM, EDGE_ROOM, INSET = (
    11.0,
    14.0,
    20.0,
    24.0,
)  # canvas units; ROOM is kept clear round a tag's centre
LONGEST_SLIDE, LONGEST_EDGE_SLIDE = 60.0, 280.0
TAG_NUMERALS = NUMERALS._replace(size=14)
NO_GOAL = (math.nan, math.nan)


@kernel
def draw_tags(
    pen: Pen,
    stage: Stage,
    selves: Selves,
    now: int,
    positions: Floats,
    eye: Floats,
    see_through: Bools,
    goal: Point,
) -> None:
    """Tag the `goal`, and the selves that stand `now` ticks into a life. Not for a mirror."""
    if not math.isnan(goal[0]):
        _draw_goal(pen, stage, goal)
    drawn = at_edge = 0
    for index in range(len(selves.rows) - 1, -1, -1):
        if now >= selves.ends[index] or drawn == MOST_TAGS:
            continue
        east, south = (
            np.float64(positions[selves.rows[index], 0]),
            np.float64(positions[selves.rows[index], 1]),
        )
        x, y, pointing = _aim(stage, east, HEAD_HEIGHT, south)
        in_view = math.isnan(pointing)
        if not in_view and at_edge == MOST_AT_EDGE:
            continue
        x, y = _claim(stage, x, y, pointing)
        if not math.isnan(x):
            drawn, at_edge = drawn + 1, at_edge + (not in_view)
            solid = in_view and (eye[1] > OVER_WALLS or clear_line(see_through, eye[0], eye[2], east, south))
            draw_time_left(pen, selves, index, now, x, y, RADIUS)
            draw_badge(pen, index, x, y, RADIUS, solid, 1.0 if solid else 0.8)
            if not in_view:
                _draw_pointer(pen, x, y, pointing, colour_of(index))


@kernel
def _draw_goal(pen: Pen, stage: Stage, goal: Point) -> None:
    x, y, pointing = _aim(stage, goal[0], GOAL_HEIGHT, goal[1])
    x, y = _claim(stage, x, y, pointing)
    if not math.isnan(x):
        mark(pen, Shape.DIAMOND, x, y, RADIUS + 4, (INK, 0.8), 0.0, 0.0)
        mark(pen, Shape.DIAMOND, x, y, RADIUS + 2, (GOLD, 1.0), 0.0, 2.2)
        mark(pen, Shape.DIAMOND, x, y, 5.0, (GOLD, 1.0), 0.0, 0.0)
        _draw_pointer(pen, x, y, math.pi if math.isnan(pointing) else pointing, GOLD)


@kernel
def _aim(stage: Stage, east: float, height: float, south: float) -> tuple[float, float, float]:
    """Where a point's tag would like to be, and the angle of its pointer: NaN for a point in view."""
    clip = to_clip(stage, east, height, south)
    left, top, width, tall = stage.bounds
    reach_x, reach_y = width / 2 - INSET, tall / 2 - INSET
    middle_x, middle_y = left + width / 2, top + tall / 2
    if clip[2] > NEAREST:
        x, y = to_canvas(stage, clip)
        if abs(x - middle_x) <= reach_x and y <= middle_y + reach_y:
            return x, max(y, top + INSET), math.nan
        across, down = x - middle_x, max(y - middle_y, 0.0)
    else:  # as on a plan with the camera facing up, so that what is right behind is at the bottom
        across, down = clip[0], NEAREST - clip[2] + 1e-6
    stretch = 1 / max(abs(across) / reach_x, abs(down) / reach_y)
    return middle_x + across * stretch, middle_y + down * stretch, math.atan2(across, -down)


@kernel
def _claim(stage: Stage, x: float, y: float, pointing: float) -> tuple[float, float]:
    """Take the nearest free place: inward from the edge, or else up, or else down. NaN if there is none."""
    if math.isnan(pointing):
        y = clear_of_panels(stage, (x - ROOM, y - ROOM, 2 * ROOM, 2 * ROOM)) + ROOM
        above = _slide(stage, x, y, 0.0, ROOM, LONGEST_SLIDE)
        return _slide(stage, x, y, math.pi, ROOM, LONGEST_SLIDE / 2) if math.isnan(above[0]) else above
    return _slide(stage, x, y, pointing + math.pi, EDGE_ROOM, LONGEST_EDGE_SLIDE)


@kernel
def _slide(
    stage: Stage, x: float, y: float, angle: float, room: float, longest: float
) -> tuple[float, float]:
    """Jump past one box after another, in the direction of `angle`."""
    across, down, slid, taken = math.sin(angle), -math.cos(angle), 0.0, stage.taken
    while slid <= longest and y >= room:
        place = (x - room, y - room, 2 * room, 2 * room)
        other = in_the_way(taken, stage.used[0], place)
        if other < 0:
            take(stage, place)
            return x, y
        past_side = _way_out(x, across, taken[other, 0] - room, taken[other, 2] + 2 * room)
        jump = min(past_side, _way_out(y, down, taken[other, 1] - room, taken[other, 3] + 2 * room)) + 0.01
        x, y, slid = x + across * jump, y + down * jump, slid + jump
    return math.nan, math.nan


@kernel
def _way_out(at: float, speed: float, start: float, length: float) -> float:
    """How long it takes to leave a stretch of one axis."""
    return ((start + length if speed > 0 else start) - at) / speed if abs(speed) > 1e-9 else math.inf


@kernel
def _draw_pointer(pen: Pen, x: float, y: float, angle: float, colour: Colour) -> None:
    x, y = x + (RADIUS + 7) * math.sin(angle), y - (RADIUS + 7) * math.cos(angle)
    mark(pen, Shape.TRIANGLE, x, y, 7.0, (INK, 0.7), angle, 0.0)
    mark(pen, Shape.TRIANGLE, x, y, 5.0, (colour, 1.0), angle, 0.0)
