"""Kernels for the distance from many points `[n, 3]` to one solid: negative inside. All in float64."""

import math

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel

TINY = 1e-12


@kernel(fastmath=True)
def within(points: Floats, low: Floats, high: Floats, margin: float) -> tuple[Ints, Floats]:
    """The rows of the points that lie within `margin` of a box, and a copy of those points."""
    rows = np.empty(len(points), np.int64)
    left, bottom, back = low[0] - margin, low[1] - margin, low[2] - margin
    right, top, front = high[0] + margin, high[1] + margin, high[2] + margin
    count = 0
    for row in range(len(points)):
        x, y, z = points[row, 0], points[row, 1], points[row, 2]
        rows[count] = row
        count += (bottom <= y) & (y <= top) & (left <= x) & (x <= right) & (back <= z) & (z <= front)
    chosen = np.empty((count, 3))
    for index in range(count):
        for axis in range(3):
            chosen[index, axis] = points[rows[index], axis]
    return rows[:count], chosen


@kernel(fastmath=True)
def merge(distances: Floats, rows: Ints, others: Floats, blend: float) -> None:
    """Lower `distances[rows]` to their smooth minimum with `others`, which fillets over `blend`."""
    for index in range(len(rows)):
        first, second = distances[rows[index]], others[index]
        overlap = max(blend - abs(first - second), 0.0)
        distances[rows[index]] = min(first, second) - overlap * overlap / (4 * blend + TINY)


@kernel(fastmath=True)
def to_tube(points: Floats, spine: Floats) -> Floats:
    """To a chain of tapered capsules through the rows (x, y, z, radius) of `spine`."""
    distances = np.full(len(points), 1e9)
    for link in range(len(spine) - 1):
        start_x, start_y, start_z, radius = spine[link, 0], spine[link, 1], spine[link, 2], spine[link, 3]
        run_x, run_y = spine[link + 1, 0] - start_x, spine[link + 1, 1] - start_y
        run_z, swell = spine[link + 1, 2] - start_z, spine[link + 1, 3] - radius
        per_square = 1 / (run_x**2 + run_y**2 + run_z**2 + TINY)
        # On a cone, the nearest ball lies toward the thick end from the foot of the perpendicular.
        lean = swell * per_square / math.sqrt(max(1 - swell * swell * per_square, 0.01))
        for row in range(len(points)):
            x, y, z = points[row, 0] - start_x, points[row, 1] - start_y, points[row, 2] - start_z
            foot = (x * run_x + y * run_y + z * run_z) * per_square
            aside = math.sqrt(max(x * x + y * y + z * z - foot * foot / per_square, 0.0))
            along = min(max(foot + lean * aside, 0.0), 1.0)
            gap = math.sqrt((x - run_x * along) ** 2 + (y - run_y * along) ** 2 + (z - run_z * along) ** 2)
            distances[row] = min(distances[row], gap - radius - swell * along)
    return distances


@kernel(fastmath=True)
def to_ellipsoid(points: Floats, radii: Floats) -> Floats:
    """To an ellipsoid at the origin, to first order."""
    distances = np.empty(len(points))
    for row in range(len(points)):
        level = slope = TINY
        for axis in range(3):
            level += (points[row, axis] / radii[axis]) ** 2
            slope += (points[row, axis] / radii[axis] ** 2) ** 2
        at_centre = level < 1e-6
        distances[row] = -radii.min() if at_centre else (level - math.sqrt(level)) / math.sqrt(slope)
    return distances


@kernel(fastmath=True)
def to_box(points: Floats, halves: Floats, rounding: float) -> Floats:
    """To a box at the origin with rounded edges."""
    distances = np.empty(len(points))
    for row in range(len(points)):
        outside, inside = 0.0, -1e9
        for axis in range(3):
            past = abs(points[row, axis]) - halves[axis] + rounding
            outside += max(past, 0.0) ** 2
            inside = max(inside, past)
        distances[row] = math.sqrt(outside) + min(inside, 0.0) - rounding
    return distances


@kernel(fastmath=True)
def to_loft(points: Floats, sections: Floats, squareness: float) -> Floats:
    """To a stack of evenly spaced ovals (y, half width, back z, front z), flat at both ends."""
    distances = np.empty(len(points))
    bottom, top = sections[0, 0], sections[-1, 0]
    spacing = (top - bottom) / (len(sections) - 1)
    for row in range(len(points)):
        height = points[row, 1]
        place = min(max((height - bottom) / spacing, 0.5), len(sections) - 1.501)
        lower = _to_oval(points[row, 0], points[row, 2], sections, place - 0.5, squareness)
        upper = _to_oval(points[row, 0], points[row, 2], sections, place + 0.5, squareness)
        side = (lower + upper) / 2 / math.sqrt(1 + ((upper - lower) / spacing) ** 2)
        end = max(bottom - height, height - top)
        distances[row] = math.hypot(side, end) if side > 0 and end > 0 else max(side, end)
    return distances


@kernel(fastmath=True)
def _to_oval(x: float, z: float, sections: Floats, place: float, squareness: float) -> float:
    row, share = int(place), place % 1
    width = sections[row, 1] * (1 - share) + sections[row + 1, 1] * share
    back = sections[row, 2] * (1 - share) + sections[row + 1, 2] * share
    depth = (sections[row, 3] * (1 - share) + sections[row + 1, 3] * share - back) / 2
    across, along = (x / width) ** 2 + TINY, ((z - back) / depth - 1) ** 2 + TINY
    round_level, square_level = math.sqrt(across + along), math.sqrt(math.sqrt(across**2 + along**2))
    level = round_level + (square_level - round_level) * squareness
    return (level - 1) * round_level / math.sqrt(across / width**2 + along / depth**2)


@kernel(fastmath=True)
def to_prism(points: Floats, outline: Floats, half_depth: float) -> Floats:
    """To a polygon `[k, 2]` in the xy plane, drawn out along z."""
    distances = np.empty(len(points))
    for row in range(len(points)):
        nearest, sign = 1e9, 1.0
        for corner in range(len(outline)):
            x, y = points[row, 0] - outline[corner, 0], points[row, 1] - outline[corner, 1]
            run_x = outline[corner - 1, 0] - outline[corner, 0]
            run_y = outline[corner - 1, 1] - outline[corner, 1]
            along = min(max((x * run_x + y * run_y) / (run_x**2 + run_y**2), 0.0), 1.0)
            nearest = min(nearest, (x - run_x * along) ** 2 + (y - run_y * along) ** 2)
            if (y < 0) != (y < run_y) and x < run_x * y / run_y:
                sign = -sign
        distances[row] = max(sign * math.sqrt(nearest), abs(points[row, 2]) - half_depth)
    return distances
