"""Small formulas over plain numbers. Python runs them as they stand, and kernels compile them in."""

import math

from numba.extending import register_jitable


@register_jitable
def smooth(share: float) -> float:
    """Rises from 0 to 1 as `share` does, starting and ending gently, and is level outside."""
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    return share * share * (3 - 2 * share)


@register_jitable
def short_turn(degrees: float) -> float:
    """The same turn the short way round, from -180 to 180."""
    return (degrees + 180) % 360 - 180


@register_jitable
def heading_toward(east: float, south: float) -> float:
    """A direction of any length, in degrees anticlockwise from east: -180 to 180."""
    return math.degrees(math.atan2(-south, east))


@register_jitable
def pitch_toward(east: float, up: float, south: float) -> float:
    """A direction of any length, in degrees above the horizon."""
    return math.degrees(math.atan2(up, math.hypot(east, south)))
