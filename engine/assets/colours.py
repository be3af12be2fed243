"""Turning the colours and exponents that files hold into a `Material`'s terms."""

import math

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats

Colour = tuple[float, float, float]
_SHARPEST_HIGHLIGHT = 1024  # the Phong exponent that counts as a gloss of 1


def from_display(values: ArrayLike) -> Floats:
    """sRGB values, 0 to 1, as linear ones."""
    display = np.maximum(values, 0)
    return np.where(display <= 0.04045, display / 12.92, ((display + 0.055) / 1.055) ** 2.4)


def as_colour(values: ArrayLike) -> Colour:
    """The first three values, or a grey if there is just one."""
    red, green, blue = np.resize(np.maximum(values, 0.0), 3).tolist()
    return red, green, blue


def gloss_of(phong_exponent: float) -> float:
    """0 for an exponent of 1 or less, rising evenly with each doubling."""
    return min(math.log(max(phong_exponent, 1.0), _SHARPEST_HIGHLIGHT), 1.0)
