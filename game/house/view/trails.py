"""What each past self is about to do, drawn on the floor in its colour: its way, its next swing, and its fall."""

import math

import numpy as np

from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel
from engine.scene.marks import CROSS, FAN, MARGIN, TRAIL, Edge, MarkSheet, add_stamp, add_strip
from engine.scene.scenery import Vector
from engine.sim.tick import TICKS_PER_SECOND
from game.house.rules import HouseSimulation
from game.house.rules.combat import ARC
from game.house.view.life_colours import life_light

# In ticks.
FORESIGHT, STRIDE = 4 * TICKS_PER_SECOND, 6
FADES_IN, FADES_OUT = 12, 100  # at the self's feet, and at the far end
WARNING = TICKS_PER_SECOND  # before a swing
COUNTDOWN = 10 * TICKS_PER_SECOND  # before a fall

SHORTEST_STRIP, ARROW_SPAN, CROSS_RADIUS = 0.1, 0.1, 0.42  # metres
BRIGHTNESS = 1.8


def mark_trails(sheet: MarkSheet, simulation: HouseSimulation, positions: Floats, blend: float) -> None:
    """Add the marks of every past self that stands, for a frame in which actors are drawn at `positions`."""
    selves, now = simulation.past_selves, max(simulation.life_ticks - 2.0 + blend, 0.0)
    reach = float(simulation.settings.reach)
    _mark(sheet, selves.moments.buffer, selves.starts, positions[simulation.first_past :], now, reach)


@kernel
def _mark(
    sheet: MarkSheet, moments: Array, starts: Ints, positions: Floats, now: float, reach: float
) -> None:
    """`now` is an index into each track, with a fraction."""
    for past, position in enumerate(positions):
        track, light = moments[starts[past] : starts[past + 1]], life_light(past + 1, BRIGHTNESS)
        left = len(track) - 1 - now
        if left > 0:
            _mark_swing(sheet, track[math.ceil(now) :], position, reach, light)
            _mark_way(sheet, track, now, light)
            soonness = max(1 - left / COUNTDOWN, 0.0)
            values = CROSS_RADIUS, soonness, 0.0, 0.0
            add_stamp(sheet, CROSS, _pose(track[-1]), light, 0.55 + 0.45 * soonness, values)


@kernel
def _mark_swing(sheet: MarkSheet, coming: Array, position: Floats, reach: float, light: Vector) -> None:
    """The ground that its next swing will cover. The fan fills as that nears, and is full while it lasts."""
    for wait, moment in enumerate(coming[:WARNING]):
        if moment["attacking"]:
            pose = (
                _pose(moment)
                if wait
                else (np.float64(position[0]), np.float64(position[1]), moment["heading"])
            )
            nearness = 1 - wait / WARNING
            add_stamp(
                sheet, FAN, pose, light, min(4 * nearness, 1.0), (reach, nearness, math.radians(ARC / 2), 0.0)
            )
            return


@kernel
def _mark_way(sheet: MarkSheet, track: Array, now: float, light: Vector) -> None:
    """A ribbon through fixed ticks, so that its bends stay put. Its pattern is measured from the self."""
    first = (int(now) // STRIDE + 1) * STRIDE
    x, z = _smoothed(track, first)
    last_x, last_z = _smoothed(track, first - STRIDE)
    start = Edge(x, z, 0.0, 0.0, math.hypot(x - last_x, z - last_z) * (first - now) / STRIDE, 0.0)
    for tick in range(first + STRIDE, min(first + FORESIGHT, len(track) + STRIDE), STRIDE):
        x, z = _smoothed(track, tick)
        length = math.hypot(x - start.x, z - start.z)
        if length >= SHORTEST_STRIP:
            onward_x, onward_z = _smoothed(track, tick + STRIDE)
            east, south = onward_x - start.x, onward_z - start.z
            scale = (ARROW_SPAN + MARGIN) / (math.hypot(east, south) + 1e-9)
            strength = min((tick - now - 2 * STRIDE) / FADES_IN, (now + FORESIGHT - tick) / FADES_OUT, 1.0)
            end = Edge(x, z, -south * scale, east * scale, start.along + length, max(strength, 0.0))
            if start.across_x == start.across_z == 0:
                start = Edge(start.x, start.z, end.across_x, end.across_z, start.along, 0.0)
            add_strip(sheet, TRAIL, start, end, light, (0.0, 0.0, 0.0, 0.0))
            start = end


@kernel
def _smoothed(track: Array, tick: int) -> tuple[float, float]:
    """Where a self is about then. Keys turn it on the spot, and the mean rounds those corners."""
    x = z = 0.0
    for step in range(-2, 3):
        moment = track[min(max(tick + step * STRIDE, 0), len(track) - 1)]
        x, z = x + moment["x"] * (3 - abs(step)) / 9, z + moment["y"] * (3 - abs(step)) / 9
    return x, z


@kernel
def _pose(moment: Array) -> Vector:
    return np.float64(moment["x"]), np.float64(moment["y"]), float(moment["heading"])
