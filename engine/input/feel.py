"""How the mouse and sticks answer to the player's hand."""

import math
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from engine.input.names import LEFT_STICK, RIGHT_STICK, TRIGGERS

FULL_LEAN = 0.95  # counts as all the way, because worn sticks stop short of 1

_Sensitivity = Annotated[float, Meta(ge=0.1, le=5.0)]


class Feel(Struct, frozen=True, forbid_unknown_fields=True):
    """The player's choices, which msgspec can store and check. Inversion applies to all looking."""

    mouse_sensitivity: _Sensitivity = 1.0
    stick_sensitivity: _Sensitivity = 1.0
    invert_x: bool = False
    invert_y: bool = False
    dead_zone: Annotated[float, Meta(ge=0.0, le=0.6)] = 0.2  # the share of a stick's travel that does nothing


def past_dead_zone(leans: Mapping[str, float], dead_zone: float) -> dict[str, float]:
    """The leans, rescaled to start from 0 at the dead zone's edge. It is round, so a stick keeps its direction."""
    live: dict[str, float] = {}
    for names in (LEFT_STICK, RIGHT_STICK, TRIGGERS[:1], TRIGGERS[1:]):
        amounts = [leans.get(name, 0.0) for name in names]
        if (length := math.hypot(*amounts)) > dead_zone:
            scale = min((length - dead_zone) / (FULL_LEAN - dead_zone), 1.0) / length
            live |= {name: amount * scale for name, amount in zip(names, amounts, strict=True)}
    return live


def look_curve(right: float, down: float) -> tuple[float, float]:
    """Square the length and keep the direction: a small lean aims finely, and a full one turns at full speed."""
    scale = min(math.hypot(right, down), 1.0)
    return right * scale, down * scale
