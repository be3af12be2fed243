"""The fields of the `people` table that a pose is made from. All zeros is somebody standing still."""

import math
from typing import Any

import numpy as np

from engine.core.kernels import kernel

EMPTY, ONE_HAND, TWO_HANDS, ON_SHOULDER, ON_HEAD = range(5)  # ways to carry

POSE_FIELDS: list[tuple[str, type]] = [
    ("id", np.uint32),  # 0 is an empty row
    ("body", np.uint16),  # a row of the roster
    *((name, np.float32) for name in ("x", "y", "z")),
    ("heading", np.float32),  # degrees anticlockwise from east
    *((name, np.float32) for name in ("vx", "vz")),  # as really moved
    ("stride", np.float32),  # 0 to 1, from one landing of the left foot to the next
    ("act", np.uint8),
    ("act_tick", np.int32),  # when it began
    *((name, np.float32) for name in ("act_x", "act_y", "act_z")),  # its target, or the degrees of a `TURN`
    ("act_joint", np.uint8),
    ("looking", np.uint8),
    *((name, np.float32) for name in ("look_x", "look_y", "look_z")),
    ("carry", np.uint8),
    ("load", np.float32),  # kilograms
    ("bulk", np.float32),  # the radius of what is carried
    *((name, np.float32) for name in ("fear", "hurt", "crouch")),  # 0 to 1; it is the right hand that hurts
]

Person = Any
"""A record with those fields."""

Body = Any
"""A record of `BODY`."""


@kernel
def yaw_of(person: Person) -> float:
    """The radians by which a model that faces +z is turned to the person's heading."""
    return math.radians(person.heading + 90.0)
