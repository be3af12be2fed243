"""The numbered selves of one life, and the badge by which each is known in the world, the timeline and the map."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel
from engine.sim.tick import TICKS_PER_SECOND
from engine.ui.canvas import Colour
from engine.ui.sketch import Pen, arc, box, numeral, numeral_width
from engine.ui.theme import BONE, INK
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.view.life_colours import LIFE_COLOURS

WARNING_TICKS = 5 * TICKS_PER_SECOND
ROUTE_POINTS, LEAST_STRIDE = 256, 15
NOBODY_DUE = -1


class Selves(NamedTuple):
    """Index 0 is life 1. In a playback the winning life follows the past ones."""

    rows: Ints  # in the table of actors
    ends: Ints  # the tick of a life on which each falls, or escapes
    routes: Floats  # [past self, point, 2]: where each is, every `stride` ticks, until it stays where it fell
    stride: int


def gather_selves(simulation: HouseSimulation) -> Selves:
    """Those of the present life."""
    past = simulation.past_selves
    rows, ends = simulation.first_past + np.arange(len(past), dtype=np.int64), past.falls_at.astype(np.int64)
    stride = max(int(ends.max(initial=0)) // (ROUTE_POINTS - 2) + 1, LEAST_STRIDE)
    moments = past.ahead(0, ROUTE_POINTS, stride)
    if simulation.playing_back and simulation.result:
        rows, ends = np.append(rows, PLAYER_ROW), np.append(ends, simulation.result.last_life_ticks)
    return Selves(rows, ends, np.stack((moments["x"], moments["y"]), axis=2).astype(np.float64), stride)


@kernel
def next_to_fall(selves: Selves, now: int, count: int) -> int:
    """The index of the one, among the first `count` that still stand, with the least time left; or `NOBODY_DUE`."""
    due = NOBODY_DUE
    for index in range(min(count, len(selves.routes))):
        if now < selves.ends[index] and (due == NOBODY_DUE or selves.ends[index] <= selves.ends[due]):
            due = index
    return due


@kernel
def colour_of(index: int) -> Colour:
    """The colour of a self."""
    return LIFE_COLOURS[index % len(LIFE_COLOURS)]


@kernel
def badge_reach(pen: Pen, index: int, radius: float) -> float:
    """Half the width of a badge, which a long number stretches."""
    return max(radius, numeral_width(pen, index + 1) / 2 + 2)


@kernel
def draw_badge(pen: Pen, index: int, x: float, y: float, radius: float, solid: bool, opacity: float) -> None:
    """A self's number on its colour, or if not `solid` in a ring of it."""
    colour, reach = colour_of(index), badge_reach(pen, index, radius)
    rim = (x - reach - 1, y - radius - 1, 2 * reach + 2, 2 * radius + 2)
    box(pen, rim, (INK, 0.9 * opacity), radius + 1, 0.0)
    box(pen, (x - reach, y - radius, 2 * reach, 2 * radius), (colour, opacity), radius, 0.0 if solid else 1.3)
    numeral(pen, index + 1, x, y, (INK if solid else BONE, opacity))


@kernel
def draw_time_left(pen: Pen, selves: Selves, index: int, now: int, x: float, y: float, radius: float) -> None:
    """A ring round a badge, which runs out over a past self's last seconds."""
    share = (selves.ends[index] - now) / WARNING_TICKS
    if 0 < share <= 1 and index < len(selves.routes):
        radius = badge_reach(pen, index, radius)
        arc(pen, x, y, radius + 5, 4.5, 0.0, math.tau, (INK, 0.7))
        arc(pen, x, y, radius + 4, 2.5, 0.0, math.tau * share, (BONE, 1.0))
