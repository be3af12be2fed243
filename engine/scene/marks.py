"""Marks: glowing signs on the floor, which the shader draws with no texture. Kernels add them to a sheet.

Each is a strip between two edges. Strips that share an edge join into a ribbon with no gap or overlap.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats
from engine.core.kernels import kernel
from engine.core.row_buffer import RowBuffer
from engine.scene.scenery import Vector

# The shapes, as `shaders/mark.frag` numbers them, and what each makes of its values.
TRAIL = 0  # a line with arrowheads
WIRE = 1  # a line of beads: how fast they run; it is bolder if they do
LANE = 2  # a road that fills from its start: length, share filled
RING = 3  # radius, share of it that is drawn heavy
CROSS = 4  # a ring, crossed out
POINTER = 5  # radius: a ring with an arrowhead
FAN = 6  # a sector that fills from its tip: radius, share filled, half its angle in radians
CONTOURS = 7  # a tile of a field, lit where that is positive: its corners, north-west first, row by row

MARGIN = 0.12  # metres left round a shape for its glow
WIRE_HALF_WIDTH = MARGIN + 0.03
MARK_WIDTHS = (4, 4, 4, 4, 4)
MARK = np.dtype([("numbers", np.float32, sum(MARK_WIDTHS))])
NO_MARKS: Array = np.zeros(0, MARK)

MarkSheet = RowBuffer
"""Of `MARK` rows."""

Point = tuple[float, float]
Values = tuple[float, float, float, float]


class Edge(NamedTuple):
    """One end of a strip, on the floor plan."""

    x: float
    z: float
    across_x: float  # from there to the strip's side
    across_z: float
    along: float  # metres into the pattern
    strength: float  # 0 to 1


@kernel
def add_strip(sheet: MarkSheet, shape: int, start: Edge, end: Edge, light: Vector, values: Values) -> None:
    """Add a mark. A full sheet drops it, so add those that matter most first."""
    if sheet.used[0] < len(sheet.rows):
        numbers = sheet.rows[sheet.used[0]]["numbers"]
        measures = start.along, start.strength, end.along, end.strength
        for index, number in enumerate((*start[:4], *end[:4], *measures, *light, float(shape), *values)):
            numbers[index] = number
        sheet.used[0] += 1


@kernel
def add_stamp(
    sheet: MarkSheet, shape: int, pose: Vector, light: Vector, strength: float, values: Values
) -> None:
    """Add a round mark at a `pose` of x, z and heading. The first of its `values` is its radius."""
    (x, z, heading), half = pose, values[0] + MARGIN
    east, south = half * math.cos(math.radians(heading)), -half * math.sin(math.radians(heading))
    behind = 0.3 if shape == FAN else 1.0  # a fan needs no more of its square
    start = Edge(x - east * behind, z - south * behind, -south, east, -half * behind, strength)
    add_strip(sheet, shape, start, Edge(x + east, z + south, -south, east, half, strength), light, values)


@kernel
def add_line(
    sheet: MarkSheet, start: Point, end: Point, light: Vector, strength: float, speed: float
) -> None:
    """Add a straight `WIRE` between two points of the floor plan."""
    east, south = end[0] - start[0], end[1] - start[1]
    length = math.hypot(east, south)
    across_x, across_z = -south * WIRE_HALF_WIDTH / length, east * WIRE_HALF_WIDTH / length
    first = Edge(start[0], start[1], across_x, across_z, 0.0, strength)
    last = Edge(end[0], end[1], across_x, across_z, length, strength)
    add_strip(sheet, WIRE, first, last, light, (speed, 0.0, 0.0, 0.0))


@kernel
def bounds_of(marks: Array) -> Floats:
    """The cylinders round marks, as `Sight.sees` takes them."""
    cylinders = np.zeros((len(marks), 5), np.float32)
    for index, mark in enumerate(marks):
        x, z, across_x, across_z, end_x, end_z = mark["numbers"][:6]
        cylinders[index, 0], cylinders[index, 2] = (x + end_x) / 2, (z + end_z) / 2
        cylinders[index, 3] = math.hypot(end_x - x, end_z - z) / 2 + math.hypot(across_x, across_z)
    return cylinders
