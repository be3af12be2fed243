"""When each past self falls: a lane for each, with the present moment moving along them."""

import math
from functools import partial

from engine.core.kernels import kernel
from engine.scene.overlay import Shape
from engine.sim.tick import TICKS_PER_SECOND
from engine.ui.canvas import RIGHT, Box, Canvas
from engine.ui.sketch import Pen, Sketcher, box, mark
from engine.ui.theme import ASH, BONE, HINT, LABEL
from game.house.view.hud.layout import ALARM, GREEN, NOWHERE, PADDING, draw_panel, timeline_box
from game.house.view.hud.selves import (
    NOBODY_DUE,
    WARNING_TICKS,
    Selves,
    colour_of,
    draw_badge,
    draw_time_left,
    next_to_fall,
)
from game.house.wording import say

MOST_LANES = 4  # with more selves than that, all the oldest share the top one
HEADER, LANE, FOOT, BADGE = 36.0, 20.0, 8.0, 8.5  # canvas units
FORESIGHT = 90 * TICKS_PER_SECOND  # one long life must not squeeze the others
GRID_TICKS, MOST_GRID_LINES = 10 * TICKS_PER_SECOND, 12
CALM = HINT._replace(size=13, colour=ASH, tabular=True)
URGENT = CALM._replace(weight=700, colour=ALARM)
HEADING = LABEL._replace(capitals=True, tracking=0.08)


class Timeline:
    """It keeps one height from `MOST_LANES` selves up."""

    def __init__(self) -> None:
        self._sketcher = Sketcher()

    def draw(self, canvas: Canvas, selves: Selves, now: int, covered: float = 0.0) -> Box:
        """Draw it `now` ticks into a life, and return the box that it fills. With no selves there is none.

        It keeps out of a `covered` width on the leading side.
        """
        count, place = len(selves.ends), NOWHERE
        due = next_to_fall(selves, now, count)
        if count:
            place = timeline_box(canvas, HEADER + LANE * min(count, MOST_LANES) + FOOT, covered)
            seconds = 0 if due == NOBODY_DUE else math.ceil((selves.ends[due] - now) / TICKS_PER_SECOND)
            heading = (place, count, count > len(selves.routes), due, seconds)
            canvas.remember((_write_heading, heading), partial(_write_heading, canvas, *heading))
        self._sketcher.draw(canvas, _draw_lanes, selves, now, place)
        return place


def _write_heading(canvas: Canvas, place: Box, count: int, has_winner: bool, due: int, seconds: int) -> None:
    draw_panel(canvas, place)
    x, right, baseline = place[0] + PADDING, place[0] + place[2] - PADDING, place[1] + 21
    if has_winner:
        canvas.text(say("timeline.playback", count=count), x, baseline, HEADING, width=right - x)
        return
    news = (
        say("timeline.alone") if due == NOBODY_DUE else say("timeline.falls", life=due + 1, seconds=seconds)
    )
    style = URGENT if 0 < seconds * TICKS_PER_SECOND <= WARNING_TICKS else CALM
    room = right - x - canvas.text(news, right, baseline, style, RIGHT) - 8
    if canvas.measure(title := say("timeline.title", count=count), HEADING) * 0.85 < room:
        canvas.text(title, x, baseline, HEADING, width=room)


@kernel
def _draw_lanes(pen: Pen, selves: Selves, now: int, place: Box) -> None:
    count = len(selves.ends)
    if not count:
        return
    sharing = count - MOST_LANES + 1 if count > MOST_LANES else 0
    left, top = place[0] + PADDING, place[1] + HEADER
    length, height = place[2] - 2 * PADDING - BADGE, LANE * min(count, MOST_LANES)
    span = 1
    for end in selves.ends:
        span = max(span, min(end, now + FORESIGHT))
    present = left + length * min(now / span, 1.0)
    for tick in range(0, span, GRID_TICKS * (1 + span // (GRID_TICKS * MOST_GRID_LINES))):
        box(pen, (left + length * tick / span, top, 1.0, height), (BONE, 0.13), 0.0, 0.0)
    box(pen, (present - 1, top - 4, 2.0, height + 6), (BONE, 1.0), 1.0, 0.0)
    mark(pen, Shape.TRIANGLE, present, top - 5, 5.5, (BONE, 1.0), math.pi, 0.0)

    if sharing:
        box(pen, (left, top + LANE / 2 - 1, length, 2.0), (ASH, 0.35), 1.0, 0.0)
    for index in range(max(sharing - 200, 0), sharing):
        x = left + length * min(selves.ends[index] / span, 1.0)
        paint = (colour_of(index), 0.9 if selves.ends[index] > now else 0.25)
        box(pen, (x - 1, top + 4, 2.0, LANE - 8), paint, 1.0, 0.0)
    due = next_to_fall(selves, now, sharing)
    if due != NOBODY_DUE:
        _draw_end(pen, selves, due, now, left + length * min(selves.ends[due] / span, 1.0), top + LANE / 2)

    for index in range(sharing, count):
        x = left + length * min(selves.ends[index] / span, 1.0)
        y, lived = top + height - (count - index - 0.5) * LANE, min(present, x)
        box(pen, (left, y - 1, lived - left, 2.0), (colour_of(index), 0.4), 1.0, 0.0)
        box(pen, (lived, y - 3, x - lived, 6.0), (colour_of(index), 0.95), 1.0, 0.0)
        _draw_end(pen, selves, index, now, x, y)


@kernel
def _draw_end(pen: Pen, selves: Selves, index: int, now: int, x: float, y: float) -> None:
    """A self's badge, which is hollow once it has fallen. The winner's has an arrow out."""
    if index == len(selves.routes):
        mark(pen, Shape.CHEVRON, x + BADGE + 5, y, 6.0, (GREEN, 1.0), math.pi / 2, 0.0)
    is_up = selves.ends[index] > now or index == len(selves.routes)
    draw_time_left(pen, selves, index, now, x, y, BADGE - 1)
    draw_badge(pen, index, x, y, BADGE, is_up, 1.0 if is_up else 0.7)
