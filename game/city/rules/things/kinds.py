"""The types of `objects.xml` as a table that kernels read, and the states that a thing can be in."""

from pathlib import Path

import numpy as np

from engine.core.arrays import Array
from engine.rules.definition import read_definition

RESTING, FLYING, HELD, INDOORS = range(4)  # the last has gone through a window, and is about to be lost

DEFINITION = read_definition(Path(__file__).with_name("objects.xml"))
NAMES = DEFINITION.type_names
"""A thing's `kind` indexes these. 0 is no thing."""

_NUMBERS = "width", "height", "depth", "mass", "hardness", "bounce", "worth", "powder", "swung", "hands"
_FLAGS = "shouldered", "lies", "burning", "cuts", "fixed", "solid", "bars", "hole"
KIND = np.dtype(
    [
        *((name, np.float64) for name in _NUMBERS),
        ("rise", np.float64),  # of its middle, over what it rests on
        ("rest", np.float64),  # its tumble then
        *((name, np.bool_) for name in _FLAGS),
    ],
    align=True,
)


def _kinds() -> Array:
    kinds = np.zeros(len(NAMES), KIND)
    for name in (*_NUMBERS, *_FLAGS):
        kinds[name] = DEFINITION.starting[name]
    kinds["rise"] = np.where(kinds["lies"], kinds["depth"], kinds["height"]) / 2
    kinds["rest"] = 90.0 * kinds["lies"]
    return kinds


KINDS = _kinds()
"""Kernels take it as an argument: a compiled copy would outlive an edit to the XML."""
LOOKS = [DEFINITION.looks[int(look)].name if look >= 0 else None for look in DEFINITION.starting["look"]]
"""The name of each kind's model. Those with none only gather what others have in common."""
