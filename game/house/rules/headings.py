"""Between headings, in degrees anticlockwise from east, and directions in tiles, whose y runs south."""

import math

from engine.core.formulas import heading_toward
from engine.core.kernels import kernel


@kernel
def wrapped(degrees: float) -> float:
    """The same heading in [0, 360)."""
    return degrees % 360.0 % 360.0  # once would round a tiny negative angle up to 360


@kernel
def direction_of(heading: float) -> tuple[float, float]:
    """The unit vector along a heading."""
    angle = math.radians(heading)
    return math.cos(angle), -math.sin(angle)


@kernel
def heading_of(dx: float, dy: float) -> float:
    """The heading of a vector of any length."""
    return wrapped(heading_toward(dx, dy))
