"""The colour of each life, which its ghost, its trail and its entries on the HUD all share."""

import numpy as np

from engine.core.kernels import kernel

LIFE_COLOURS = (
    (0.3, 0.9, 1.0),  # sky
    (1.0, 1.0, 0.2),  # lemon
    (1.0, 0.45, 0.7),  # rose
    (0.45, 0.5, 1.0),  # indigo
    (1.0, 0.4, 0.0),  # orange
    (0.8, 1.0, 0.9),  # mint
)
"""Display colours. They differ in lightness too, and so stay apart with each kind of colour blindness."""

_LIGHTS = np.array(LIFE_COLOURS) ** 2.2


def life_colour(life: int) -> tuple[float, float, float]:
    """The display colour of a life, counted from 1. They repeat after six, so show the number too."""
    return LIFE_COLOURS[(life - 1) % len(LIFE_COLOURS)]


@kernel
def life_light(life: int, brightness: float) -> tuple[float, float, float]:
    """The same colour as linear light."""
    light = _LIGHTS[(life - 1) % len(_LIGHTS)]
    return light[0] * brightness, light[1] * brightness, light[2] * brightness
